// Package cases defines the test cases of the project own-containers. Those of milestone 4 are in
// internal/harness/projectcase/exact.go.
package cases

import (
	"slices"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/projectcase"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/project"
	"example.com/broadphase/reference/scene"
)

// leavesRows are the fixed cases of Leaves, in exampleWorld. Rows with the same name form one case.
var leavesRows = []struct {
	name                        string
	box                         geom.AABB
	expectedFirst, expectedLast [2]int
}{
	{"1. Leaves: boxes inside a leaf, on a border and beyond the world", geom.Box(9, 0, 6.5, 11, 1, 7.5), [2]int{2, 3}, [2]int{2, 3}},
	{"1. Leaves: boxes inside a leaf, on a border and beyond the world", geom.Box(3, 0, -9, 4, 1, 1), [2]int{0, 0}, [2]int{1, 0}},
	{"1. Leaves: boxes inside a leaf, on a border and beyond the world", geom.Box(-70, 5, 30, 64, 9, 900), [2]int{0, 15}, [2]int{15, 15}},
	{"1. Leaves: boxes inside a leaf, on a border and beyond the world", geom.Box(8, 0, 2, 8, 0, 2), [2]int{2, 1}, [2]int{2, 1}},
	// These coordinates overflow an int, so they must be clamped before the conversion.
	{"1. Leaves: boxes inside a leaf, on a border and beyond the world", geom.Box(1, 0, -1e30, 1e30, 1, 5), [2]int{0, 0}, [2]int{15, 2}},
	{"1. Leaves: boxes inside a leaf, on a border and beyond the world", geom.Box(-1e30, 0, 1e20, 5, 1, 1e30), [2]int{0, 15}, [2]int{1, 15}},
}

// mendRows are the fixed cases of Mend. Each box is written as its {Min, Max} in x, and its id is its
// index.
var mendRows = []struct {
	name        string
	intervals   [][2]float32
	expectedIDs []int
}{
	{"2. Mend: lists in any order are sorted, and equal starts keep their order", [][2]float32{{12, 15}, {10, 13}, {6, 11}, {2, 6}, {4, 7}, {1, 5}}, []int{5, 3, 4, 2, 1, 0}},
	{"2. Mend: lists in any order are sorted, and equal starts keep their order", [][2]float32{{3, 9}, {3, 4}, {-1, 20}, {3, 6}}, []int{2, 0, 1, 3}},
	{"2. Mend: lists in any order are sorted, and equal starts keep their order", [][2]float32{{1, 2}}, []int{0}},
	{"2. Mend: lists in any order are sorted, and equal starts keep their order", nil, nil},
}

// sweepRows are the fixed cases of Sweep, in the notation of mendRows.
var sweepRows = []struct {
	name      string
	intervals [][2]float32
	expected  projectcase.Pairs
}{
	{
		name:      "3. Sweep: boxes that meet in x are tested once, and no others",
		intervals: [][2]float32{{1, 5}, {2, 6}, {4, 7}, {6, 11}, {10, 13}, {12, 15}},
		expected:  projectcase.Pairs{{0, 1}, {0, 2}, {1, 2}, {1, 3}, {2, 3}, {3, 4}, {4, 5}},
	},
	{
		name:      "3. Sweep: boxes that meet in x are tested once, and no others",
		intervals: [][2]float32{{0, 9}, {1, 1}, {1, 1}, {9, 10}},
		expected:  projectcase.Pairs{{0, 1}, {0, 2}, {0, 3}, {1, 2}},
	},
	{name: "3. Sweep: boxes that meet in x are tested once, and no others", intervals: nil, expected: projectcase.Pairs{}},
}

// exampleWorld has leaves with an extent of 4 units in x and 2 units in z.
var exampleWorld = geom.Box(0, 0, 0, 64, 1, 32)

type (
	leavesFunc = func(box, world geom.AABB) (first, last [2]int)
	sortFunc   = func([]*project.Item)
	sweepFunc  = func([]*project.Item, func(a, b int))
)

const longListLength = 2000 // the length of the list in the budget cases

// Table returns the cases, in milestone order.
func Table(leaves leavesFunc, sortList sortFunc, sweep sweepFunc, newStructure project.Maker) []harness.Case {
	return slices.Concat(listLeavesCases(leaves), listMendCases(sortList), listSweepCases(sweep),
		projectcase.Exact(4, newStructure), listBudgetCases(leaves, sortList, sweep, newStructure))
}

func listLeavesCases(leaves leavesFunc) (cases []harness.Case) {
	for _, row := range leavesRows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			checkLeaves(t, leaves, row.box, exampleWorld, row.expectedFirst, row.expectedLast)
		})
	}
	return append(cases, harness.Case{Name: "1. Leaves: random boxes, in worlds of any size and place", Run: func(t *harness.T) {
		checkRandomLeaves(t, leaves)
		checkTransformedLeaves(t, leaves)
	}})
}

func listMendCases(sortList sortFunc) (cases []harness.Case) {
	for _, row := range mendRows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkMend(t, sortList, convertIntervals(row.intervals), row.expectedIDs) })
	}
	cases = harness.AppendRow(cases, "2. Mend: lists in any order are sorted, and equal starts keep their order", func(t *harness.T) {
		forEachRandomList(t, func(items []project.Item) { checkMend(t, sortList, items, listSortedIDs(items)) })
	})
	return append(cases, harness.Case{Name: "2. Mend: a nearly sorted list costs at most 20 statements an item", Run: func(t *harness.T) {
		items, rng := generateLongRow(t), t.Rand()
		for i := 0; i+2 < longListLength; i += 3 + rng.IntN(6) {
			items[i], items[i+2] = items[i+2], items[i]
		}
		items = append(items[1:], items[0]) // one item must move through the whole list
		harness.WithinBudget(t, t.Cost(func() { checkMend(t, sortList, items, listSortedIDs(items)) }), 20, longListLength, "list item")
	}})
}

func listSweepCases(sweep sweepFunc) (cases []harness.Case) {
	for _, row := range sweepRows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkSweep(t, sweep, convertIntervals(row.intervals), row.expected.Contains) })
	}
	checkSorted := func(t *harness.T, items []project.Item) {
		checkSweep(t, sweep, items, func(i, j int) bool { return items[j].Box.Min[geom.X] <= items[i].Box.Max[geom.X] })
	}
	cases = harness.AppendRow(cases, "3. Sweep: boxes that meet in x are tested once, and no others", func(t *harness.T) {
		forEachRandomList(t, func(items []project.Item) { checkSorted(t, sortByStart(items)) })
	})
	cases[0].CPU = harness.CrowdCPU
	return append(cases, harness.Case{Name: "3. Sweep: a long row costs at most 40 statements an item", Run: func(t *harness.T) {
		harness.WithinBudget(t, t.Cost(func() { checkSorted(t, generateLongRow(t)) }), 40, longListLength, "list item")
	}})
}

func listBudgetCases(leaves leavesFunc, sortList sortFunc, sweep sweepFunc, newStructure project.Maker) (cases []harness.Case) {
	for _, budget := range []projectcase.Budget{
		{Scene: "a cube of boxes", Kind: scene.Uniform, Tests: 100, Statements: 1400},
		{Scene: "a cube that is mostly at rest", Kind: scene.Sleepy, Shift: geom.V(-300, -300, -300), Tests: 100, Statements: 1400},
		{Scene: "a game level", Kind: scene.Level, Tests: 18, Statements: 700},
		{Scene: "a level far from the origin", Kind: scene.Level, Shift: geom.V(-900, 700, 5000), Tests: 18, Statements: 700},
	} {
		budget.Boxes = 3000
		budget.ListMilestones = func(world geom.AABB, items []project.Item) []projectcase.Milestone {
			return listMilestones(leaves, sortList, sweep, world, items)
		}
		budget.ShrinksWorldSizedBox = len(cases)%2 == 1
		cases = append(cases, budget.Case(5, newStructure))
	}
	return cases
}
