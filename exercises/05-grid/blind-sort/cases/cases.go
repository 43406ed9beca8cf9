// Package cases defines the test cases of the exercise blind-sort.
package cases

import (
	"slices"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/bitonic"
)

// rows are the fixed cases. Rows with the same name form one case. Sort cannot read the keys, so a row
// records its calls of order once, and applies them to random permutations of n keys.
var rows = []struct {
	name         string
	n            int
	maxCallCount int
}{
	{"2 keys are sorted within the allowance of calls", 2, 1},
	{"4 keys are sorted within the allowance of calls", 4, 6},
	{"8 keys are sorted within the allowance of calls", 8, 24},
	{"16 keys are sorted within the allowance of calls", 16, 80},
	{"256 keys are sorted within the allowance of calls, and so are from 1 to 1,024", 256, 4608},
	{"256 keys are sorted within the allowance of calls, and so are from 1 to 1,024", 1, 0},
	{"256 keys are sorted within the allowance of calls, and so are from 1 to 1,024", 32, 240},
	{"256 keys are sorted within the allowance of calls, and so are from 1 to 1,024", 64, 672},
	{"256 keys are sorted within the allowance of calls, and so are from 1 to 1,024", 128, 1792},
	{"256 keys are sorted within the allowance of calls, and so are from 1 to 1,024", 512, 11520},
	{"256 keys are sorted within the allowance of calls, and so are from 1 to 1,024", 1024, 28160},
}

// Table returns the fixed cases, then an exhaustive case that uses the zero-one principle.
func Table(sort func(n int, order func(low, high int))) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			network := recordNetwork(t, sort, row.n, row.maxCallCount)
			rng := t.Rand()
			for range min(300, 5000/row.n) {
				checkNetwork(t, network, rng.Perm(row.n))
			}
		})
	}
	return append(cases, harness.Case{Name: "every sequence of eight zeros and ones is sorted", Run: func(t *harness.T) {
		const n, maxCallCount = 8, 24
		network := recordNetwork(t, sort, n, maxCallCount)
		for word := range 1 << n {
			keys := make([]int, n)
			for i := range keys {
				keys[i] = word >> i & 1
			}
			checkNetwork(t, network, keys)
		}
	}})
}

// recordNetwork returns the calls of order that sort makes for n keys.
func recordNetwork(t *harness.T, sort func(int, func(int, int)), n, maxCallCount int) (network []bitonic.Comparator) {
	t.Call("Sort(%d, order)", n)
	sort(n, func(low, high int) {
		if min(low, high) < 0 || max(low, high) >= n {
			t.Failf("called order(%d, %d), but the wires are 0 to %d", low, high, n-1)
		}
		network = append(network, bitonic.Comparator{Low: low, High: high})
		if len(network) > maxCallCount {
			t.Failf("called order more than %d times", maxCallCount)
		}
	})
	return network
}

// checkNetwork asserts that network sorts keys.
func checkNetwork(t *harness.T, network []bitonic.Comparator, keys []int) {
	t.Call("after Sort(%d, order) on %v, the keys", len(keys), keys)
	t.Show(harness.Picture{Rows: []harness.Row{harness.RowOf("before", keys)}})
	actual := slices.Clone(keys)
	for _, c := range network {
		actual[c.Low], actual[c.High] = min(actual[c.Low], actual[c.High]), max(actual[c.Low], actual[c.High])
	}
	harness.EqualSlices(t, actual, slices.Sorted(slices.Values(keys)))
}
