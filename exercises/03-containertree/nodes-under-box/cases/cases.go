// Package cases defines the test cases of the exercise nodes-under-box.
package cases

import (
	"slices"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/aliascase"
	"example.com/broadphase/reference/containertree"
	"example.com/broadphase/reference/geom"
)

// rows are the fixed cases. Rows with the same name form one case. A leafRangeQuery
// is {firstRow, firstColumn, lastRow, lastColumn, depth}. The leaves of a tree of depth 2 are:
//
//	row 3:  15 16 19 20
//	row 2:  13 14 17 18
//	row 1:   7  8 11 12
//	row 0:   5  6  9 10
var rows = []struct {
	name     string
	query    leafRangeQuery
	expected []int // the expected elements, in any order
}{
	{"one leaf and its ancestors", leafRangeQuery{2, 1, 2, 1, 2}, []int{0, 3, 14}},
	{"two leaves with different parents", leafRangeQuery{0, 1, 0, 2, 2}, []int{0, 1, 2, 6, 9}},
	{"four leaves with one parent", leafRangeQuery{2, 2, 3, 3, 2}, []int{0, 4, 17, 18, 19, 20}},
	{"the middle of the world", leafRangeQuery{7, 7, 8, 8, 4}, []int{0, 1, 2, 3, 4, 8, 11, 14, 17, 36, 47, 58, 69, 148, 191, 234, 277}},
	{"the whole of a small tree", leafRangeQuery{0, 0, 0, 0, 0}, []int{0}},
	{"the whole of a small tree", leafRangeQuery{0, 0, 3, 3, 2}, []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20}},
}

// A leafRangeQuery stores the arguments of Nodes.
type leafRangeQuery struct{ firstRow, firstColumn, lastRow, lastColumn, depth int }

type nodesFunc = func(firstRow, firstColumn, lastRow, lastColumn, depth int) []int

// Table returns the fixed cases, then the random case and the budget case.
func Table(answer nodesFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkNodes(t, answer, newLayout(row.query.depth), row.query, row.expected) })
	}
	cases = harness.AppendRow(cases, "random rectangles", func(t *harness.T) {
		rng := t.Rand()
		for i := range 60 {
			row, column := rng.IntN(12), rng.IntN(12)
			compareWithReference(t, answer, leafRangeQuery{row, column, row + rng.IntN(1+i/12), column + rng.IntN(1+i/12), 4})
		}
		for depth := range containertree.MaxTreeDepth + 1 { // long rectangles that end in the last leaf
			last := 1<<depth - 1
			compareWithReference(t, answer, leafRangeQuery{max(0, last-rng.IntN(3)), max(0, last-rng.IntN(40)), last, last, depth})
		}
		compareWithReference(t, answer, leafRangeQuery{3, 1, 24, 18, 5})
	})
	return harness.AppendRow(cases, "a small box in a tree of 87,381 nodes takes little work", func(t *harness.T) {
		checkCost := func(q leafRangeQuery, maxStatements int) {
			if cost := t.Cost(func() { compareWithReference(t, answer, q) }); cost > maxStatements {
				t.Failf("is right, but ran %d statements, expected at most %d", cost, maxStatements)
			}
		}
		checkCost(leafRangeQuery{127, 127, 128, 128, 8}, 5000) // 33 nodes
		checkCost(leafRangeQuery{0, 127, 255, 128, 8}, 300000) // two whole columns, 1,021 nodes
	})
}

// newLayout returns the layout of a tree whose TreeDepth is depth, with leaves of 1 m.
func newLayout(depth int) *containertree.Layout {
	layout, err := containertree.NewLayout(containertree.Config{ContainerLength: 1, TreeDepth: depth})
	if err != nil {
		panic(err)
	}
	return layout
}

// buildBox returns a box that covers exactly the leaves of q.
func buildBox(q leafRangeQuery) geom.AABB {
	return geom.Box(float32(q.firstColumn)+0.2, 0, float32(q.firstRow)+0.2, float32(q.lastColumn)+0.8, 1, float32(q.lastRow)+0.8)
}

func compareWithReference(t *harness.T, answer nodesFunc, q leafRangeQuery) {
	layout := newLayout(q.depth)
	checkNodes(t, answer, layout, q, layout.CalculateNodeNumbers(buildBox(q), nil))
}

// checkNodes compares the result with expected, ignoring the order. layout is used only for the picture.
func checkNodes(t *harness.T, answer nodesFunc, layout *containertree.Layout, q leafRangeQuery, expected []int) {
	picture := harness.Picture{Boxes: []geom.AABB{buildBox(q)}}
	for _, node := range expected {
		square := layout.GetNodeBoundingBox(node)
		square.Min[geom.Y], square.Max[geom.Y] = 0, 1
		picture.Regions = append(picture.Regions, square)
	}
	t.Call("Nodes(%d, %d, %d, %d, %d), sorted,", q.firstRow, q.firstColumn, q.lastRow, q.lastColumn, q.depth)
	t.Show(picture)
	actual := aliascase.Track(t, "nodes", answer(q.firstRow, q.firstColumn, q.lastRow, q.lastColumn, q.depth))
	harness.EqualSlices(t, slices.Sorted(slices.Values(actual)), slices.Sorted(slices.Values(expected)))
}
