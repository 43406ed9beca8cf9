// Package cases defines the test cases of the exercise shaker-sort.
package cases

import (
	"container/list"
	"math"
	"slices"

	"example.com/broadphase/internal/harness"
)

// rows are the fixed cases. Rows with the same name form one case.
var rows = []struct {
	name           string
	keys, expected []int
	maxCalls       int // the maximum number of calls of less: n + t − 1
}{
	{"two neighbours change places", []int{1, 3, 2, 4}, []int{1, 2, 3, 4}, 4},
	{"one element travels back several places", []int{1, 3, 4, 5, 2, 6}, []int{1, 2, 3, 4, 5, 6}, 8},
	{"one element travels to the front", []int{2, 3, 4, 1}, []int{1, 2, 3, 4}, 6},
	{"a list in reverse order", []int{5, 4, 3, 2, 1}, []int{1, 2, 3, 4, 5}, 14},
	{"lists of none, one and two", []int{}, []int{}, 0},
	{"lists of none, one and two", []int{1}, []int{1}, 0},
	{"lists of none, one and two", []int{1, 2}, []int{1, 2}, 1},
	{"lists of none, one and two", []int{2, 1}, []int{1, 2}, 2},
	{"a list with equal elements", []int{1, 2, 2, 3, 2}, []int{1, 2, 2, 2, 3}, 5},
	{"a list with equal elements", []int{1, 2, 1}, []int{1, 1, 2}, 3},
	{"a list with equal elements", []int{7, 7, 7}, []int{7, 7, 7}, 2},
}

// An opaqueKey is the value of a list element. Its type is unexported, so that an answer can
// compare elements only by calling less.
type opaqueKey int

type sortFunc = func(l *list.List, less func(a, b *list.Element) bool)

// Table returns the fixed cases, then the random case.
func Table(answer sortFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkSort(t, answer, row.keys, row.expected, row.maxCalls) })
	}
	return harness.AppendRow(cases, "random lists, most of them nearly sorted", func(t *harness.T) {
		checkKeys := func(keys []int) {
			checkSort(t, answer, keys, slices.Sorted(slices.Values(keys)), max(len(keys)-1, 0)+countInversions(keys))
		}
		rng := t.Rand()
		keys := make([]int, 100)
		for i := range keys {
			keys[i] = i + rng.IntN(6)
		}
		harness.Shrink(t, keys, checkKeys)
		keys = make([]int, harness.Crowd)
		for i := range keys {
			keys[i] = i/2 - 50
		}
		keys[0], keys[len(keys)-1] = math.MaxInt, math.MinInt // both must move to the opposite end
		harness.Shorten(t, keys, checkKeys)
		harness.Shrink(t, rng.Perm(50), checkKeys)
	})
}

// countInversions returns the number of pairs of keys that are out of order.
func countInversions(keys []int) (count int) {
	for i, key := range keys {
		for _, earlierKey := range keys[:i] {
			if earlierKey > key {
				count++
			}
		}
	}
	return count
}

// checkSort sorts a list of keys, and checks the order, the stability and the number of comparisons.
func checkSort(t *harness.T, answer sortFunc, keys, expected []int, maxCalls int) {
	t.Call("Sort(%v)", keys)
	t.Show(harness.Picture{Rows: []harness.Row{harness.RowOf(harness.LabelGiven, keys)}})
	l, inputIndices := list.New(), map[*list.Element]int{}
	for i, key := range keys {
		inputIndices[l.PushBack(opaqueKey(key))] = i
	}
	getInputIndex := func(e *list.Element) int {
		i, ok := inputIndices[e]
		switch {
		case e == nil:
			t.Failf("passed nil to less, expected an element of the list")
		case !ok:
			t.Failf("used a new element with Value %v: move the list's own elements", e.Value)
		case e.Value != opaqueKey(keys[i]):
			t.Failf("changed an element's Value from %d to %v: move the elements instead", keys[i], e.Value)
		}
		return i
	}
	callCount := 0
	answer(l, func(a, b *list.Element) bool {
		callCount++
		return keys[getInputIndex(a)] < keys[getInputIndex(b)]
	})
	var actual, permutation []int
	for e := l.Front(); e != nil; e = e.Next() {
		i := getInputIndex(e)
		actual, permutation = append(actual, keys[i]), append(permutation, i)
	}
	harness.EqualSlices(t, actual, expected)
	for i := 1; i < len(actual); i++ {
		if actual[i] == actual[i-1] && permutation[i] < permutation[i-1] {
			t.Failf("exchanged the equal elements at indices %d and %d, expected them in their original order", permutation[i], permutation[i-1])
		}
	}
	if callCount > maxCalls {
		t.Failf("called less %d times, expected at most n + t − 1 = %d", callCount, maxCalls)
	}
}
