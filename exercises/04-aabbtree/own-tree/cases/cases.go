// Package cases defines the test cases of the project own-tree. Those of milestone 5 are in
// internal/harness/projectcase/exact.go.
package cases

import (
	"cmp"
	"slices"

	"example.com/broadphase/exercises/04-aabbtree/own-tree/given"
	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/projectcase"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/project"
	"example.com/broadphase/reference/scene"
)

// searchRows are the fixed cases of Search. A tree is written by the ids of its leaves, which are
// indices into scene.Letters. Two children may be in either order. Rows with the same name form one
// case.
var searchRows = []struct {
	name     string
	tree     string
	expected []geom.Pair
}{
	{"1. Search: it finds each pair once, and skips what is apart", "((0 (1 2)) (3 (4 5)))", []geom.Pair{{A: 0, B: 1}, {A: 2, B: 3}, {A: 3, B: 4}}},
	{"1. Search: it finds each pair once, and skips what is apart", "((0 3) (4 (1 2)))", []geom.Pair{{A: 0, B: 1}, {A: 2, B: 3}, {A: 3, B: 4}}},
	{"1. Search: it finds each pair once, and skips what is apart", "(0 1)", []geom.Pair{{A: 0, B: 1}}},
	{"1. Search: it finds each pair once, and skips what is apart", "0", nil},
	{"1. Search: it finds each pair once, and skips what is apart", "nil", nil},
}

// insertRows are the fixed cases of Insert.
var insertRows = []editRow{
	{"2. Insert: the lettered boxes go in one by one", "nil", 0, "0"},
	{"2. Insert: the lettered boxes go in one by one", "0", 1, "(0 1)"},
	{"2. Insert: the lettered boxes go in one by one", "(0 1)", 2, "(0 (1 2))"},
	{"2. Insert: the lettered boxes go in one by one", "(0 (1 2))", 3, "(0 (1 (2 3)))"},
	{"2. Insert: the lettered boxes go in one by one", "((0 1) (2 3))", 4, "((0 1) (2 (3 4)))"},
	{"2. Insert: the lettered boxes go in one by one", "((0 1) (2 (3 4)))", 5, "((0 1) (2 (3 (4 5))))"},
	{"2. Insert: the lettered boxes go in one by one", "((1 2) (3 4))", 0, "((2 (0 1)) (3 4))"},
}

// detachRows are the fixed cases of Detach.
var detachRows = []editRow{
	{"3. Detach: any leaf can go, cheaply, and the boxes above it shrink", "(0 (1 (2 3)))", 1, "(0 (2 3))"},
	{"3. Detach: any leaf can go, cheaply, and the boxes above it shrink", "(0 (1 (2 3)))", 3, "(0 (1 2))"},
	{"3. Detach: any leaf can go, cheaply, and the boxes above it shrink", "(0 (1 (2 3)))", 0, "(1 (2 3))"},
	{"3. Detach: any leaf can go, cheaply, and the boxes above it shrink", "(0 1)", 1, "0"},
	{"3. Detach: any leaf can go, cheaply, and the boxes above it shrink", "0", 0, "nil"},
}

// buildRows are the fixed cases of Build. Midpoint and median splits may differ, so a row lists every
// correct tree.
var buildRows = []struct {
	name    string
	leafIDs []int
	allowed []string
}{
	{"4. Build: lettered boxes, and equal ones, make a sound tree", nil, []string{"nil"}},
	{"4. Build: lettered boxes, and equal ones, make a sound tree", []int{0}, []string{"0"}},
	{"4. Build: lettered boxes, and equal ones, make a sound tree", []int{0, 1}, []string{"(0 1)"}},
	{"4. Build: lettered boxes, and equal ones, make a sound tree", []int{0, 1, 2}, []string{"(2 (0 1))", "(0 (1 2))"}},
	{"4. Build: lettered boxes, and equal ones, make a sound tree", []int{0, 5, 1}, []string{"(5 (0 1))", "(0 (1 5))"}},
}

// An editRow stores a tree, the id of the leaf to insert or detach, and the resulting tree.
type editRow struct {
	name     string
	tree     string
	leafID   int
	expected string
}

type (
	searchFunc = func(root *given.Node, test func(a, b int))
	editFunc   = func(root, leaf *given.Node) *given.Node
	buildFunc  = func(leaves []*given.Node) *given.Node
)

const (
	longRowLength = 1024 // the leaf count of the tree in the budget cases
	maxEditCost   = 600
	chainLength   = 140 // the leaf count of a tree that is deeper than a small fixed stack
)

// Table returns the cases, in milestone order.
func Table(search searchFunc, insert, detach editFunc, build buildFunc, newStructure project.Maker) []harness.Case {
	return slices.Concat(listSearchCases(search), listInsertCases(insert), listDetachCases(detach), listBuildCases(build),
		projectcase.Exact(5, newStructure), listBudgetCases(search, insert, build, newStructure))
}

func listSearchCases(search searchFunc) (cases []harness.Case) {
	for _, row := range searchRows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkSearch(t, search, parseTree(row.tree), row.expected) })
	}
	cases = harness.AppendRow(cases, "1. Search: it finds each pair once, and skips what is apart", func(t *harness.T) {
		check := func(tree testTree) { checkSearch(t, search, tree, brute.Pairs(projectcase.BoxesOf(tree.items))) }
		forEachRandomScene(t, func(items []project.Item, _ harness.Place) { check(newBalancedTree(items)) })
		forEachExtremeScene(t, func(items []project.Item) { check(newBalancedTree(items)) })
		harness.Shrink(t, projectcase.GenerateCollidingItems(t.Rand()), func(items []project.Item) { check(newBalancedTree(items)) })
		for side := range 2 {
			check(newChain(generateLongRow(t)[:chainLength], side))
		}
		harness.WithinBudget(t, t.Cost(func() { check(newBalancedTree(generateLongRow(t))) }), 300, longRowLength, "leaf")
	})
	cases[0].CPU = harness.CrowdCPU
	return cases
}

func listInsertCases(insert editFunc) (cases []harness.Case) {
	for _, row := range insertRows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			checkInsert(t, insert, parseTree(row.tree), getLetteredItem(row.leafID), []treeText{normalizeTree(row.expected)})
		})
	}
	return append(cases, harness.Case{Name: "2. Insert: random boxes go beside the right leaf, cheaply", Run: func(t *harness.T) {
		check := func(tree testTree, item project.Item, unit float64) {
			checkInsert(t, insert, tree, item, listInsertResults(tree.root, item, unit))
		}
		forEachRandomScene(t, func(items []project.Item, transform harness.Place) {
			last := len(items) - 1
			for first := range min(len(items), 30) {
				check(newBalancedTree(items[first:last]), items[last], transform.Unit)
			}
		})
		items := generateLongRow(t)
		check(newChain(items[1:chainLength], 0), items[0], 1)
		harness.WithinBudget(t, t.Cost(func() { check(newBalancedTree(items[1:]), items[0], 1) }), maxEditCost, 1, "call")
	}})
}

func listDetachCases(detach editFunc) (cases []harness.Case) {
	for _, row := range detachRows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			checkDetach(t, detach, parseTree(row.tree), row.leafID, normalizeTree(row.expected))
		})
	}
	return harness.AppendRow(cases, "3. Detach: any leaf can go, cheaply, and the boxes above it shrink", func(t *harness.T) {
		check := func(tree testTree, index int) {
			id := tree.items[index].ID
			checkDetach(t, detach, tree, id, formatEditedTree(tree.root, id, ""))
		}
		checkEachLeaf := func(items []project.Item) {
			for index := range min(len(items), 30) {
				check(newBalancedTree(items), index)
			}
		}
		forEachRandomScene(t, func(items []project.Item, _ harness.Place) { checkEachLeaf(items) })
		forEachExtremeScene(t, checkEachLeaf)
		check(newChain(generateLongRow(t)[:chainLength], 0), 0)
		harness.WithinBudget(t, t.Cost(func() { check(newBalancedTree(generateLongRow(t)), 700) }), maxEditCost, 1, "call")
	})
}

func listBuildCases(build buildFunc) (cases []harness.Case) {
	for _, row := range buildRows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkBuildRow(t, build, row.leafIDs, row.allowed) })
	}
	cases = harness.AppendRow(cases, "4. Build: lettered boxes, and equal ones, make a sound tree", func(t *harness.T) {
		check := func(items []project.Item) { checkBuild(t, build, items, true) }
		harness.Shorten(t, projectcase.Numbered(scene.Letters()...), check)
		harness.Shorten(t, projectcase.Numbered(slices.Repeat(scene.Letters()[:1], harness.Crowd)...), check)
	})
	return append(cases, harness.Case{Name: "4. Build: random boxes are divided across their widest spread", Run: func(t *harness.T) {
		forEachRandomScene(t, func(items []project.Item, transform harness.Place) { checkBuild(t, build, items, transform.Exact) })
		forEachExtremeScene(t, func(items []project.Item) { checkBuild(t, build, items, false) })
		harness.Shorten(t, generateGeometricRow(t), func(items []project.Item) { checkBuild(t, build, items, true) })
	}})
}

func listBudgetCases(search searchFunc, insert editFunc, build buildFunc, newStructure project.Maker) (cases []harness.Case) {
	for _, budget := range []projectcase.Budget{
		{Scene: "an even crowd", Kind: scene.Uniform},
		{Scene: "a crowd of mixed sizes", Kind: scene.Mixed},
		{Scene: "a world of far islands", Kind: scene.Islands},
		{Scene: "a tower that arrives storey by storey", Kind: scene.Tower, Alter: sortByHeight},
	} {
		budget.Boxes, budget.Tests, budget.Statements = 3000, 20, 1000
		budget.ListMilestones = func(_ geom.AABB, items []project.Item) []projectcase.Milestone {
			return listMilestones(search, insert, build, items)
		}
		budget.ShrinksWorldSizedBox = len(cases)%2 == 1
		cases = append(cases, budget.Case(6, newStructure))
	}
	return cases
}

func sortByHeight(boxes []geom.AABB) {
	slices.SortStableFunc(boxes, func(a, b geom.AABB) int { return cmp.Compare(a.Min[geom.Y], b.Min[geom.Y]) })
}
