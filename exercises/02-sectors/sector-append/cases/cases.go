// Package cases defines the test cases of the exercise sector-append.
package cases

import (
	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/sectorcase"
	"example.com/broadphase/reference/sectors"
)

// rows are the fixed cases. Object i is appended to the list sectorByID[i], for i = 0,
// 1, 2 and so on. lists{5: {0, 1}} denotes that list 5 is object 0 → object 1, and that
// the other lists are empty.
var rows = []struct {
	name       string
	sectorByID []int
	expected   lists
}{
	{"one node makes a list", []int{5}, lists{5: {0}}},
	{"two nodes make a list", []int{5, 5}, lists{5: {0, 1}}},
	{"four nodes make a list, in order", []int{2, 2, 2, 2}, lists{2: {0, 1, 2, 3}}},
	{"lists do not disturb each other", []int{0, 7, 0, 3, 7, 0}, lists{0: {0, 2, 5}, 3: {3}, 7: {1, 4}}},
}

type (
	lists      = sectorcase.Lists
	appendFunc = func(g *sectors.CameraAlignedCollisionGrid, o *sectors.CollisionObject, k int)
)

// Table returns the fixed cases, then the random case and the budget case.
func Table(appendNode appendFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			ids := make([]int, len(row.sectorByID))
			for i := range ids {
				ids[i] = i
			}
			g, nodes := checkAppends(t, appendNode, ids, row.sectorByID)
			nodes.CheckGrid(t, g, row.expected)
		})
	}
	return append(cases,
		harness.Case{Name: "random appends", Run: func(t *harness.T) {
			rng := t.Rand()
			listIndices := make([]int, 60)
			for i := range listIndices {
				listIndices[i] = rng.IntN(sectors.NumCollisionAreas)
			}
			ids := rng.Perm(len(listIndices))
			harness.Shrink(t, listIndices, func(listIndices []int) { checkAppends(t, appendNode, ids, listIndices) })
		}},
		harness.Case{Name: "a long list is built at 20 statements a node", Run: func(t *harness.T) {
			const nodeCount = harness.Crowd
			cost := t.Cost(func() { checkAppends(t, appendNode, harness.IDs(t.Rand(), nodeCount), make([]int, nodeCount)) })
			t.Call("Append, called %d times for one list,", nodeCount)
			harness.WithinBudget(t, cost, 20, nodeCount, "call")
		}})
}

// checkAppends appends object ids[i] to list listIndices[i] of a new grid, and checks the grid after
// each call.
func checkAppends(t *harness.T, appendNode appendFunc, ids, listIndices []int) (*sectors.CameraAlignedCollisionGrid, sectorcase.Nodes) {
	g := new(sectors.CameraAlignedCollisionGrid)
	nodes := sectorcase.Nodes{}
	var expected lists
	for i, k := range listIndices {
		t.Call("Append(g, object %d, %d), with list %d holding %v,", ids[i], k, k, expected[k])
		appendNode(g, nodes.GetNode(ids[i]), k)
		expected[k] = append(expected[k], ids[i])
		nodes.CheckGrid(t, g, expected)
	}
	return g, nodes
}
