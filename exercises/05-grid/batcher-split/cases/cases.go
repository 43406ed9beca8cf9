// Package cases defines the test cases of the exercise batcher-split.
package cases

import (
	"slices"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/bitonic"
)

// rows are the fixed cases. Rows with the same name form one case.
var rows = []struct {
	name     string
	keys     []uint64
	up       bool
	expected []uint64 // keys after the call
}{
	{"two keys are put in order", []uint64{5, 2}, true, []uint64{2, 5}},
	{"two keys are put in order", []uint64{2, 5}, false, []uint64{5, 2}},
	{"a hill splits into low keys and high keys", []uint64{1, 4, 6, 8, 7, 5, 3, 2}, true, []uint64{1, 4, 3, 2, 7, 5, 6, 8}},
	{"downwards, the high keys come first", []uint64{1, 4, 6, 8, 7, 5, 3, 2}, false, []uint64{7, 5, 6, 8, 1, 4, 3, 2}},
	{"a half may have an odd length, and keys may repeat", []uint64{7, 3, 1, 1, 3, 9}, true, []uint64{1, 3, 1, 7, 3, 9}},
}

// Table returns the fixed cases, then the random case.
func Table(split func(keys []uint64, up bool)) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkSplit(t, split, row.keys, row.up, row.expected) })
	}
	return append(cases, harness.Case{Name: "random keys, both ways", Run: func(t *harness.T) {
		checkKeys := func(keys []uint64, up bool) {
			first, second := bitonic.Split(slices.Clone(keys))
			if !up {
				first, second = second, first
			}
			checkSplit(t, split, keys, up, slices.Concat(first, second))
		}
		rng := t.Rand()
		for i := range 200 {
			keys := make([]uint64, 2*(i/20))
			for k := range keys {
				keys[k] = rng.Uint64N(20)
			}
			checkKeys(keys, i%2 == 0)
		}
		for i := range 200 {
			checkKeys(harness.Keys(rng, 2+2*(i/100)), i%2 == 0)
		}
		checkKeys(harness.Keys(rng, 2*harness.Crowd), true)
		checkKeys(harness.Keys(rng, 2*harness.Crowd), false)
	}})
}

func checkSplit(t *harness.T, split func([]uint64, bool), keys []uint64, up bool, expected []uint64) {
	t.Call("after Split(%v, %v), keys", keys, up)
	t.Show(harness.Picture{Rows: []harness.Row{harness.RowOf("before", keys)}})
	actual := slices.Clone(keys)
	split(actual, up)
	harness.EqualSlices(t, actual, expected)
}
