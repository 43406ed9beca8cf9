// Package cases defines the test cases of the project own-grid. Those of milestone 4 are in
// internal/harness/projectcase/exact.go.
package cases

import (
	"slices"

	"example.com/broadphase/exercises/05-grid/own-grid/given"
	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/projectcase"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/project"
	"example.com/broadphase/reference/scene"
)

// fillRows are the fixed cases of Fill. A box's id is its index. Rows with the same name form one case.
var fillRows = []struct {
	name     string
	boxes    []geom.AABB
	edge     float32
	expected []given.Entry // the expected elements, in any order
}{
	{
		name:  "1. Fill: the lettered boxes get their entries",
		boxes: []geom.AABB{boxA, boxB}, edge: 4,
		expected: []given.Entry{
			{ID: 0, Cell: cell{0, 0, 0}, First: cell{0, 0, 0}},
			{ID: 0, Cell: cell{0, 0, 1}, First: cell{0, 0, 0}},
			{ID: 0, Cell: cell{1, 0, 0}, First: cell{0, 0, 0}},
			{ID: 0, Cell: cell{1, 0, 1}, First: cell{0, 0, 0}},
			{ID: 1, Cell: cell{1, 0, 0}, First: cell{1, 0, 0}},
			{ID: 1, Cell: cell{1, 0, 1}, First: cell{1, 0, 0}},
		},
	},
	{
		name:  "1. Fill: the lettered boxes get their entries",
		boxes: []geom.AABB{geom.Box(1, -1, 1, 1, 4, 1)}, edge: 4, // longer than a cell, and below the origin
		expected: []given.Entry{
			{ID: 0, Cell: cell{0, -1, 0}, First: cell{0, -1, 0}},
			{ID: 0, Cell: cell{0, 0, 0}, First: cell{0, -1, 0}},
			{ID: 0, Cell: cell{0, 1, 0}, First: cell{0, -1, 0}},
		},
	},
	{
		name:  "1. Fill: the lettered boxes get their entries",
		boxes: []geom.AABB{geom.Box(4e9, -4e9, -1e-9, 4e9, -4e9, 0)}, edge: 4, // a billion cells from the origin
		expected: []given.Entry{
			{ID: 0, Cell: cell{1e9, -1e9, -1}, First: cell{1e9, -1e9, -1}},
			{ID: 0, Cell: cell{1e9, -1e9, 0}, First: cell{1e9, -1e9, -1}},
		},
	},
	{name: "1. Fill: the lettered boxes get their entries", boxes: nil, edge: 4, expected: nil},
}

// sortRows are the fixed cases of Sort: the key on each wire before and after the sort.
var sortRows = []struct {
	name           string
	keys, expected []int
}{
	{"2. Sort: it sorts 1, 2, 4, 8 and more keys", []int{7}, []int{7}},
	{"2. Sort: it sorts 1, 2, 4, 8 and more keys", []int{7, 3}, []int{3, 7}},
	{"2. Sort: it sorts 1, 2, 4, 8 and more keys", []int{4, 9, 1, 4}, []int{1, 4, 4, 9}},
	{"2. Sort: it sorts any number of keys", nil, nil},
	{"2. Sort: it sorts any number of keys", []int{3, 2, 1}, []int{1, 2, 3}},
	{"2. Sort: it sorts any number of keys", []int{5, 8, 2, 6, 1}, []int{1, 2, 5, 6, 8}},
}

// scanRows are the fixed cases of Scan. The boxes are only for the picture, with a cell size of 4.
var scanRows = []struct {
	name     string
	boxes    []geom.AABB
	entries  []given.Entry
	expected projectcase.Pairs
}{
	{
		name:  "3. Scan: lettered boxes that share a cell are tested once",
		boxes: []geom.AABB{boxA, boxB, geom.Box(1, 1, 6, 2, 2, 7)},
		entries: []given.Entry{
			{ID: 0, Cell: cell{0, 0, 0}, First: cell{0, 0, 0}},
			{ID: 2, Cell: cell{0, 0, 1}, First: cell{0, 0, 1}},
			{ID: 0, Cell: cell{0, 0, 1}, First: cell{0, 0, 0}},
			{ID: 0, Cell: cell{1, 0, 0}, First: cell{0, 0, 0}},
			{ID: 1, Cell: cell{1, 0, 0}, First: cell{1, 0, 0}},
			{ID: 1, Cell: cell{1, 0, 1}, First: cell{1, 0, 0}},
			{ID: 0, Cell: cell{1, 0, 1}, First: cell{0, 0, 0}},
		},
		expected: projectcase.Pairs{{0, 1}, {0, 2}},
	},
	{name: "3. Scan: lettered boxes that share a cell are tested once", entries: nil, expected: projectcase.Pairs{}},
}

// The example boxes A and B.
var (
	boxA = geom.Box(1, 0, 1, 5, 2, 4)
	boxB = geom.Box(4, 1, 3, 7, 3, 6)
)

type (
	cell = [3]int

	fillFunc = func([]project.Item, float32) []given.Entry
	sortFunc = func(n int, order func(low, high int))
	scanFunc = func([]given.Entry, func(a, b int))
)

// Table returns the cases, in milestone order.
func Table(fill fillFunc, sort sortFunc, scan scanFunc, newStructure project.Maker) []harness.Case {
	return slices.Concat(listFillCases(fill), listSortCases(sort), listScanCases(scan),
		projectcase.Exact(4, newStructure), listBudgetCases(fill, scan, newStructure))
}

func listFillCases(fill fillFunc) (cases []harness.Case) {
	for _, row := range fillRows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			checkFill(t, fill, projectcase.Numbered(row.boxes...), row.edge, row.expected)
		})
	}
	check := func(t *harness.T, s latticeScene) { checkFill(t, fill, s.items, s.cellSize, s.entries) }
	cases = harness.AppendRow(cases, "1. Fill: the lettered boxes get their entries", func(t *harness.T) { checkLetteredScene(t, check) })
	return append(cases, harness.Case{Name: "1. Fill: so do random boxes, in cells of any size, and a crowd", Run: func(t *harness.T) { forEachRandomScene(t, check) }})
}

func listSortCases(sort sortFunc) (cases []harness.Case) {
	for _, row := range sortRows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkSort(t, sort, row.keys, row.expected) })
	}
	cases = harness.AppendRow(cases, "2. Sort: it sorts 1, 2, 4, 8 and more keys", func(t *harness.T) { checkRandomKeys(t, sort, 1, 2, 4, 8, 16, 64, 512) })
	return harness.AppendRow(cases, "2. Sort: it sorts any number of keys", func(t *harness.T) {
		for n := range 11 {
			checkBinaryKeys(t, sort, n)
		}
		for n := range 66 {
			checkRandomKeys(t, sort, n)
		}
		checkRandomKeys(t, sort, harness.Crowd, 1025, 4097)
	})
}

func listScanCases(scan scanFunc) (cases []harness.Case) {
	for _, row := range scanRows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			checkScan(t, scan, projectcase.Numbered(row.boxes...), 4, row.entries, row.expected.Contains)
		})
	}
	check := func(t *harness.T, s latticeScene) {
		entries := harness.Shuffled(t.Rand(), s.entries)
		slices.SortStableFunc(entries, given.Compare)
		checkScan(t, scan, s.items, s.cellSize, entries, func(i, j int) bool { return geom.Overlap(s.cellRanges[i], s.cellRanges[j]) })
	}
	cases = harness.AppendRow(cases, "3. Scan: lettered boxes that share a cell are tested once", func(t *harness.T) { checkLetteredScene(t, check) })
	return append(cases, harness.Case{Name: "3. Scan: so are random boxes, and a crowd", CPU: harness.CrowdCPU, Run: func(t *harness.T) { forEachRandomScene(t, check) }})
}

func listBudgetCases(fill fillFunc, scan scanFunc, newStructure project.Maker) (cases []harness.Case) {
	for _, budget := range []projectcase.Budget{
		{Scene: "an even crowd", Kind: scene.Uniform},
		{Scene: "a game level below the origin", Kind: scene.Level, Shift: geom.V(-900, -700, -5000)},
		{Scene: "a world of far islands", Kind: scene.Islands},
		{Scene: "a cloud of points", Kind: scene.Uniform, Alter: truncateToPoints},
	} {
		budget.Boxes, budget.Tests, budget.Statements = 4000, 20, 1900
		budget.ListMilestones = func(_ geom.AABB, items []project.Item) []projectcase.Milestone {
			return listMilestones(fill, scan, items)
		}
		budget.ShrinksWorldSizedBox = len(cases)%2 == 1
		cases = append(cases, budget.Case(5, newStructure))
	}
	return cases
}

// truncateToPoints replaces each of boxes by a point with integer coordinates, so that
// some points are equal.
func truncateToPoints(boxes []geom.AABB) {
	for i, box := range boxes {
		point := geom.V(float32(int(box.Min[0])), float32(int(box.Min[1])), float32(int(box.Min[2])))
		boxes[i] = geom.AABB{Min: point, Max: point}
	}
}
