// Package cases defines the test cases of the exercise is-bitonic.
package cases

import (
	"math"
	"slices"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/bitonic"
)

// rows are the fixed cases. Rows with the same name form one case.
var rows = []struct {
	name     string
	keys     []uint64
	expected bool
}{
	{"one hill is bitonic, and two are not", []uint64{1, 4, 6, 3}, true},
	{"one hill is bitonic, and two are not", []uint64{1, 5, 2, 6, 3}, false},
	{"one valley is bitonic, and two are not", []uint64{7, 3, 1, 5}, true},
	{"one valley is bitonic, and two are not", []uint64{7, 1, 6, 2, 8}, false},
	{"the ends must join up into a single hill", []uint64{4, 6, 1, 3}, true},
	{"the ends must join up into a single hill", []uint64{1, 4, 2, 3}, false},
	{"a level step is neither a rise nor a fall", []uint64{1, 2, 2, 3, 1, 1, 0}, true},
	{"a level step is neither a rise nor a fall", []uint64{1, 2, 2, 1, 1, 2}, false},
	{"a level step is neither a rise nor a fall", []uint64{0, 0, math.MaxUint64, math.MaxUint64, 0}, true},
	{"a sequence need not turn, and must not zigzag", []uint64{1, 2, 3}, true},
	{"a sequence need not turn, and must not zigzag", []uint64{2, 2, 2}, true},
	{"a sequence need not turn, and must not zigzag", []uint64{2, 1}, true},
	{"a sequence need not turn, and must not zigzag", []uint64{5}, true},
	{"a sequence need not turn, and must not zigzag", []uint64{}, true},
	{"a sequence need not turn, and must not zigzag", []uint64{0, 1, 0, 1}, false},
	{"a sequence need not turn, and must not zigzag", []uint64{0, 1 << 63, 0, 1 << 63, 0, 1 << 63}, false},
}

// Table returns the fixed cases, then the random one.
func Table(isBitonic func(keys []uint64) bool) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkIsBitonic(t, isBitonic, row.keys, row.expected) })
	}
	return append(cases, harness.Case{Name: "random sequences agree with the reference", Run: func(t *harness.T) {
		checkKeys := func(keys []uint64) { checkIsBitonic(t, isBitonic, keys, bitonic.IsBitonic(keys)) }
		rng := t.Rand()
		for i := range 600 {
			keys := make([]uint64, 3+i/100)
			for k := range keys {
				keys[k] = rng.Uint64N(5)
			}
			checkKeys(keys)
		}
		for i := range 400 {
			checkKeys(harness.Keys(rng, 4+i/200))
		}
		var unimodal, alternating []uint64
		for i := range uint64(harness.Crowd) {
			unimodal = append(unimodal, min(i, harness.Crowd-i))
			alternating = append(alternating, i%2)
		}
		rotated := slices.Concat(unimodal[100:], unimodal[:100])
		harness.Shorten(t, slices.Concat(rotated, []uint64{0, 999}), checkKeys)
		checkKeys(rotated)
		checkKeys(alternating[:256])
	}})
}

func checkIsBitonic(t *harness.T, isBitonic func([]uint64) bool, keys []uint64, expected bool) {
	t.Call("IsBitonic(%v)", keys)
	t.Show(harness.Picture{Rows: []harness.Row{harness.RowOf("keys", keys)}})
	argument := slices.Clone(keys)
	harness.Equal(t, isBitonic(argument), expected)
	if !slices.Equal(argument, keys) {
		t.Failf("changed keys to %v, expected the slice to be unchanged", argument)
	}
}
