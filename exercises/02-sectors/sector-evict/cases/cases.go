// Package cases defines the test cases of the exercise sector-evict.
package cases

import (
	"slices"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/sectorcase"
	"example.com/broadphase/reference/sectors"
)

// rows are the fixed cases. Each slice lists ObjectIDs, and a list runs from head to tail.
var rows = []struct {
	name                    string
	list, leaving, expected []int
}{
	{"a node in the middle leaves", []int{0, 1, 2}, []int{1}, []int{0, 2}},
	{"the head leaves", []int{0, 1, 2}, []int{0}, []int{1, 2}},
	{"the tail leaves", []int{0, 1, 2}, []int{2}, []int{0, 1}},
	{"two neighbours leave", []int{0, 1, 2, 3}, []int{1, 2}, []int{0, 3}},
	{"every node leaves", []int{0, 1, 2}, []int{0, 1, 2}, []int{}},
	{"every node leaves", []int{4}, []int{4}, []int{}},
	{"random lists, some of them empty", []int{}, []int{}, []int{}},
	{"random lists, some of them empty", []int{2, 0, 1}, []int{}, []int{2, 0, 1}},
}

type evictFunc = func(g *sectors.CameraAlignedCollisionGrid, k int, leaves func(id int) bool)

// Table returns the fixed cases, then the random case.
func Table(evict evictFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkEvict(t, evict, 5, row.list, row.leaving, row.expected) })
	}
	return harness.AppendRow(cases, "random lists, some of them empty", func(t *harness.T) {
		rng := t.Rand()
		// newRandomCheck selects about half of ids for eviction, and returns a check for any
		// sublist of ids.
		newRandomCheck := func(k int, ids []int) func(list []int) {
			isLeaving := map[int]bool{}
			for _, id := range ids {
				isLeaving[id] = rng.IntN(2) == 0
			}
			return func(list []int) {
				leaving := slices.DeleteFunc(slices.Clone(list), func(id int) bool { return !isLeaving[id] })
				expected := slices.DeleteFunc(slices.Clone(list), func(id int) bool { return isLeaving[id] })
				checkEvict(t, evict, k, list, leaving, expected)
			}
		}
		for length := range 40 {
			ids := rng.Perm(length)
			harness.Shrink(t, ids, newRandomCheck(length%sectors.NumCollisionAreas, ids))
		}
		ids := harness.IDs(rng, 2*harness.Crowd)
		harness.Shorten(t, ids, newRandomCheck(0, ids))
	})
}

// checkEvict calls evict on a grid whose list k is list. Another list contains one object for which
// leaves is true, and must not change.
func checkEvict(t *harness.T, evict evictFunc, k int, list, leaving, expected []int) {
	const otherID = 999
	otherK := (k + 1) % sectors.NumCollisionAreas
	var g sectors.CameraAlignedCollisionGrid
	nodes := sectorcase.Nodes{}
	g.UpdateCollisionList(nodes.GetNode(otherID), otherK)
	for _, id := range list {
		g.UpdateCollisionList(nodes.GetNode(id), k)
	}
	inputRow := harness.RowOf(harness.LabelGiven, list)
	t.Call("Evict(g, %d, %v leave), with list %d holding %v,", k, leaving, k, list)
	t.Show(harness.Picture{Rows: []harness.Row{inputRow}})
	isQueried := map[int]bool{}
	evict(&g, k, func(id int) bool {
		if isQueried[id] {
			t.Failf("called leaves(%d) twice, expected once", id)
		}
		isQueried[id] = true
		return id == otherID || slices.Contains(leaving, id)
	})

	var expectedLists sectorcase.Lists
	expectedLists[k] = expected
	expectedLists[otherK] = []int{otherID}
	nodes.CheckGrid(t, &g, expectedLists, inputRow)
	for _, id := range leaving {
		if next := nodes[id].Next; next != nil {
			t.Failf("removed object %d, but its Next is %v, expected nil", id, next)
		}
	}
}
