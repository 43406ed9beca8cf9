// Package cases defines the test cases of the exercise break-a-network.
package cases

import (
	"slices"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/aliascase"
)

// rows are the fixed cases. Rows with the same name form one case. If isSortingNetwork is true, Break
// must return nil. Otherwise it may return any n keys that the network does not sort.
var rows = []struct {
	name             string
	n                int
	network          [][2]int
	isSortingNetwork bool
}{
	{"two wires need their one comparator", 2, [][2]int{}, false},
	{"two wires need their one comparator", 2, [][2]int{{0, 1}}, true},
	{"three wires need all of three comparators", 3, [][2]int{{1, 2}, {0, 1}}, false},
	{"three wires need all of three comparators", 3, [][2]int{{0, 1}, {0, 1}}, false},
	{"three wires need all of three comparators", 3, [][2]int{{0, 1}, {1, 2}}, false},
	{"three wires need all of three comparators", 3, [][2]int{{0, 1}, {1, 2}, {0, 1}}, true},
	{"comparators may point downwards", 4, [][2]int{{3, 2}, {0, 2}, {1, 3}, {0, 1}, {2, 3}}, false},
	{"comparators may point downwards", 4, [][2]int{{0, 1}, {0, 2}, {1, 3}, {0, 1}, {2, 3}}, false},
	{"comparators may point downwards", 4, [][2]int{{0, 1}, {3, 2}, {0, 2}, {1, 3}, {0, 1}}, false},
	{"comparators may point downwards", 4, [][2]int{{0, 1}, {3, 2}, {0, 2}, {1, 3}, {0, 1}, {2, 3}}, true},
	{"comparators may point downwards", 2, [][2]int{{0, 1}, {1, 0}}, false},
}

// Table returns the fixed cases, then those with generated networks.
func Table(breakNetwork func(n int, network [][2]int) []int) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkBreak(t, breakNetwork, row.n, row.network, row.isSortingNetwork) })
	}
	// checkDeletions checks a sorting network without the comparator at each of indices,
	// and then the complete network.
	checkDeletions := func(t *harness.T, n int, network [][2]int, indices ...int) {
		for _, i := range indices {
			checkBreak(t, breakNetwork, n, slices.Delete(slices.Clone(network), i, i+1), false)
		}
		checkBreak(t, breakNetwork, n, network, true)
	}
	return append(cases,
		harness.Case{Name: "twelve wires are judged in time", Run: func(t *harness.T) {
			checkDeletions(t, 12, buildInsertionSort(listWires(12)), 0, 65)
		}},
		harness.Case{Name: "one missing comparator is noticed wherever it is", Run: func(t *harness.T) {
			checkDeletions(t, 12, buildInsertionSort(listWires(12)), 55+t.Rand().IntN(11))
			checkDeletions(t, 12, buildBubbleSort(12), 10, 65)
			for n := 4; n < 10; n++ {
				network := buildInsertionSort(listWires(n))
				checkDeletions(t, n, network, len(network)-1)
				checkDeletions(t, n, mirrorNetwork(n, network), len(network)-1)
			}
			checkDeletions(t, 12, mirrorNetwork(12, buildInsertionSort(listWires(12))), 65)
			checkDeletions(t, 1, nil)
			for _, counterexample := range []string{"0101", "0110100", "011010011010"} {
				checkBreak(t, breakNetwork, len(counterexample), buildSingleFailureNetwork(counterexample), false)
			}
		}})
}

func checkBreak(t *harness.T, breakNetwork func(int, [][2]int) []int, n int, network [][2]int, isSortingNetwork bool) {
	t.Call("Break(%d, %v)", n, network)
	t.Show(harness.Picture{Rows: []harness.Row{harness.RowOf("network", network)}})
	keys := aliascase.Track(t, "keys", breakNetwork(n, slices.Clone(network)))
	if isSortingNetwork {
		if keys != nil {
			t.Failf("= %#v, expected nil: this network sorts every input", keys)
		}
		return
	}
	if len(keys) != n {
		t.Failf("returned %d keys, expected %d: this network fails on some input", len(keys), n)
	}
	output := slices.Clone(keys)
	for _, c := range network {
		if output[c[0]] > output[c[1]] {
			output[c[0]], output[c[1]] = output[c[1]], output[c[0]]
		}
	}
	t.Show(harness.Picture{Rows: []harness.Row{harness.RowOf("your keys", keys), harness.RowOf("afterwards", output)}})
	if slices.IsSorted(output) {
		t.Failf("= %v, but the network sorts those keys", keys)
	}
}

// listWires returns the wires 0 to n-1, except those in excluded.
func listWires(n int, excluded ...int) (wires []int) {
	for wire := range n {
		if !slices.Contains(excluded, wire) {
			wires = append(wires, wire)
		}
	}
	return wires
}

// buildInsertionSort returns the insertion sort network on wires.
func buildInsertionSort(wires []int) (network [][2]int) {
	for last := range wires {
		for i := last; i > 0; i-- {
			network = append(network, [2]int{wires[i-1], wires[i]})
		}
	}
	return network
}

// buildBubbleSort returns the bubble sort network on n wires.
func buildBubbleSort(n int) (network [][2]int) {
	for end := n; end > 1; end-- {
		for i := 1; i < end; i++ {
			network = append(network, [2]int{i - 1, i})
		}
	}
	return network
}

// mirrorNetwork reverses the order of the n wires and the direction of each comparator.
func mirrorNetwork(n int, network [][2]int) (mirrored [][2]int) {
	for _, c := range network {
		mirrored = append(mirrored, [2]int{n - 1 - c[1], n - 1 - c[0]})
	}
	return mirrored
}

// buildSingleFailureNetwork returns a network that sorts every sequence of zeros and ones except
// counterexample, which must be unsorted.
//
// It sorts the wires of the zeros and those of the ones separately. Only for counterexample is the
// maximum of the first group then less than the minimum of the second. The remaining comparators sort
// all other inputs without comparing those two keys.
func buildSingleFailureNetwork(counterexample string) [][2]int {
	var zeros, ones []int
	for wire, digit := range counterexample {
		if digit == '0' {
			zeros = append(zeros, wire)
		} else {
			ones = append(ones, wire)
		}
	}
	n, k := len(counterexample), len(zeros)
	network := slices.Concat(buildInsertionSort(zeros), buildInsertionSort(ones))
	wires := slices.Concat(zeros[:k-1], ones[:1], zeros[k-1:], ones[1:]) // in the order of the output
	for _, c := range slices.Concat(buildInsertionSort(listWires(n, k)), buildInsertionSort(listWires(n, k-1))) {
		low, high := c[0], c[1]
		// Relabel the wires so that each comparator is ascending. The output order becomes 0 to
		// n-1.
		wires[low], wires[high] = min(wires[low], wires[high]), max(wires[low], wires[high])
		network = append(network, [2]int{wires[low], wires[high]})
	}
	return network
}
