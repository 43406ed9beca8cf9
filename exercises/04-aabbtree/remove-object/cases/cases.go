// Package cases defines the test cases of the exercise remove-object.
package cases

import (
	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/treecase"
	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/geom"
)

// rows are the fixed cases. Rows with the same name form one case.
//
// In "#0(#2[A B] #3[C])", node 0 has the children 2 and 3, and leaf 2 stores the objects A and B,
// whose boxes are boxes[0] and boxes[1]. treecase.Row returns a cube of size 2 at each x.
var rows = []struct {
	name     string
	boxes    []geom.AABB
	tree     string
	index    int32
	expected string
}{
	{"an object leaves the middle of a block", treecase.Row(0, 3, 6, 9),
		"#0[A B C D]", 1, "#0[A C D]"},
	{"an object leaves the edge of the scene", sixCubes,
		"#0(#2[F] #3(#4[D E] #5[A B C]))", 0, "#0(#2[F] #3(#4[D E] #5[B C]))"},
	{"an object leaves the edge of the scene", treecase.Row(0, 3, 6, 9),
		"#0[A B C D]", 3, "#0[A B C]"},
	{"a leaf's last object takes the leaf with it", sixCubes,
		"#0(#2[F] #3(#4[D E] #5[A B C]))", 5, "#0(#4[D E] #5[A B C])"},
	{"a leaf's last object takes the leaf with it", treecase.Row(0, 3),
		"#0(#2[B] #3[A])", 0, "#0[B]"},
	{"the tree's last object empties it", treecase.Row(5),
		"#0[A]", 0, "an empty tree"},
	{"the tree's last object empties it", sixCubes,
		"#0[C]", 2, "an empty tree"},
}

var sixCubes = treecase.Row(0, 3, 6, 9, 12, 30)

type removeFunc = func(t *aabbtree.Tree, index int32)

// Table returns the fixed cases, then the random case.
func Table(remove removeFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			checkRemove(t, remove, treecase.MustParseTree(row.tree, row.boxes), row.index, treecase.MustParseTree(row.expected, row.boxes))
		})
	}
	return append(cases, harness.Case{Name: "random trees are emptied one object at a time", Run: func(t *harness.T) {
		treecase.RandomIn(t, harness.AllPlaces(), func(tree *aabbtree.Tree, _ harness.Place) {
			for _, index := range t.Rand().Perm(len(tree.Boxes)) {
				tree = compareWithReference(t, remove, tree, index)
			}
		})
		treecase.Large(t, func(tree *aabbtree.Tree, last int) { compareWithReference(t, remove, tree, last) })
	}})
}

func checkRemove(t *harness.T, remove removeFunc, tree *aabbtree.Tree, index int32, expected *aabbtree.Tree) {
	picture := treecase.Call(t, tree, "Remove(t, %d)", index)
	actual := tree.Copy()
	remove(actual, index)
	treecase.Same(t, picture, actual, expected)
}

// compareWithReference checks the removal of index, and returns the expected tree.
func compareWithReference(t *harness.T, remove removeFunc, tree *aabbtree.Tree, index int) *aabbtree.Tree {
	expected := tree.Copy()
	treecase.Must(expected.Remove(index))
	checkRemove(t, remove, tree, int32(index), expected)
	return expected
}
