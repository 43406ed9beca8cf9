// Package cases defines the test cases of the exercise cell-sort.
package cases

import (
	"cmp"
	"slices"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/aliascase"
)

// rows are the fixed cases. Rows with the same name form one case.
var rows = []struct {
	name                         string
	home                         []int
	cellCount                    int
	expectedOrder, expectedStart []int
}{
	{"one box in each cell", []int{2, 0, 1}, 3, []int{1, 2, 0}, []int{0, 1, 2, 3}},
	{"boxes that share a cell keep their order", []int{2, 0, 2, 3, 0}, 4, []int{1, 4, 0, 2, 3}, []int{0, 2, 2, 4, 5}},
	{"boxes that share a cell keep their order", []int{1, 1, 1}, 4, []int{0, 1, 2}, []int{0, 0, 3, 3, 3}},
	{"the first, the last or all cells may be empty", []int{3, 1}, 5, []int{1, 0}, []int{0, 0, 1, 1, 2, 2}},
	{"the first, the last or all cells may be empty", nil, 5, nil, []int{0, 0, 0, 0, 0, 0}},
	{"random boxes are sorted", []int{0, 0, 0}, 1, []int{0, 1, 2}, []int{0, 3}},
}

type sortFunc = func(home []int, cells int) (order, start []int)

// Table returns the fixed cases, then the random case and the budget cases.
func Table(sortByCell sortFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			checkSort(t, sortByCell, row.home, row.cellCount, row.expectedOrder, row.expectedStart)
		})
	}
	cases = harness.AppendRow(cases, "random boxes are sorted", func(t *harness.T) {
		harness.Shrink(t, generateHomes(t, 60, 12), func(home []int) { compareWithStableSort(t, sortByCell, home, 12) })
		harness.Shorten(t, generateHomes(t, 2*harness.Crowd, 2), func(home []int) { compareWithStableSort(t, sortByCell, home, 2) })
		compareWithStableSort(t, sortByCell, []int{1<<16 + 1, 2, 1}, 1<<16+2) // cell indices overflow 16 bits
	})
	return append(cases,
		harness.Case{Name: "crowded cells are sorted within the budget", Run: func(t *harness.T) { checkBudget(t, sortByCell, 4000, 100) }},
		harness.Case{Name: "sparse cells are sorted within the budget", Run: func(t *harness.T) { checkBudget(t, sortByCell, 2000, 3000) }})
}

func checkSort(t *harness.T, sortByCell sortFunc, home []int, cellCount int, expectedOrder, expectedStart []int) {
	t.Call("SortByCell(%v, %d)", home, cellCount)
	checkSlice := func(name string, actual, expected []int) {
		if slices.Equal(actual, expected) {
			return
		}
		for i := range min(len(actual), len(expected)) {
			if actual[i] != expected[i] {
				t.Failf("has %s = %v, expected %v\n%s[%d] is %d, expected %d", name, actual, expected, name, i, actual[i], expected[i])
			}
		}
		t.Failf("has %s = %v, expected %v\nlen(%s) is %d, expected %d", name, actual, expected, name, len(actual), len(expected))
	}
	t.Show(harness.Picture{})
	argument := slices.Clone(home)
	order, start := sortByCell(argument, cellCount)
	order = aliascase.Track(t, "slice order", order)
	start = aliascase.Track(t, "slice start", start)
	if max(len(home), cellCount) < 64 {
		t.Show(harness.Picture{Rows: []harness.Row{
			harness.RowOf("home", home),
			harness.RowOf("got order", order), harness.RowOf("expected order", expectedOrder),
			harness.RowOf("got start", start), harness.RowOf("expected start", expectedStart),
		}})
	}
	checkSlice("order", order, expectedOrder)
	checkSlice("start", start, expectedStart)
	if !slices.Equal(argument, home) {
		t.Failf("changed home to %v, expected no change", argument)
	}
}

// compareWithStableSort computes the expected slices with a comparison sort.
func compareWithStableSort(t *harness.T, sortByCell sortFunc, home []int, cellCount int) {
	order := make([]int, len(home))
	for id := range order {
		order[id] = id
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(home[a], home[b]) })
	start := make([]int, cellCount+1)
	for cell := range start {
		start[cell], _ = slices.BinarySearchFunc(order, cell, func(id, cell int) int { return cmp.Compare(home[id], cell) })
	}
	checkSort(t, sortByCell, home, cellCount, order, start)
}

// checkBudget tests a small input first, so that a wrong result has a readable message.
func checkBudget(t *harness.T, sortByCell sortFunc, boxCount, cellCount int) {
	const statementsPerItem = 8
	harness.Shrink(t, generateHomes(t, 30, 8), func(home []int) { compareWithStableSort(t, sortByCell, home, 8) })
	cost := t.Cost(func() { compareWithStableSort(t, sortByCell, generateHomes(t, boxCount, cellCount), cellCount) })
	t.Call("SortByCell on %d boxes in %d cells", boxCount, cellCount)
	harness.WithinBudget(t, cost, statementsPerItem, boxCount+cellCount, "box or cell")
}

func generateHomes(t *harness.T, boxCount, cellCount int) []int {
	rng := t.Rand()
	home := make([]int, boxCount)
	for id := range home {
		home[id] = rng.IntN(cellCount)
	}
	return home
}
