// Package cases defines the test cases of the exercise detach-leaf.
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
	leaf     int32
	expected string
}{
	{"a remaining leaf becomes the root", treecase.Row(0, 3, 6, 9, 12),
		"#0(#2[D E] #3[A B C])", 3, "#0[D E]"},
	{"a remaining leaf becomes the root", treecase.Row(0, 3, 6, 9, 12),
		"#0(#2[D E] #3[A B C])", 2, "#0[A B C]"},
	{"a remaining inner node becomes the root", sixCubes,
		"#0(#2[F] #3(#4[D E] #5[A B C]))", 2, "#0(#4[D E] #5[A B C])"},
	{"a remaining leaf moves up, below the root", sixCubes,
		"#0(#2[F] #3(#4[D E] #5[A B C]))", 4, "#0(#2[F] #3[A B C])"},
	{"a leaf at the edge of the scene takes its space with it", sixCubes,
		"#0(#2[F] #3(#4[D E] #5[A B C]))", 5, "#0(#2[F] #3[D E])"},
	{"a remaining inner node moves up, below the root", treecase.Row(0, 12, 14, 16, 18, 20, 50),
		"#0(#2[G] #3(#4(#6[E F] #7[B C D]) #5[A]))", 5, "#0(#2[G] #3(#6[E F] #7[B C D]))"},
}

var sixCubes = treecase.Row(0, 3, 6, 9, 12, 30)

type detachFunc = func(t *aabbtree.Tree, leaf int32)

// Table returns the fixed cases, then the random case.
func Table(detach detachFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			checkDetach(t, detach, treecase.MustParseTree(row.tree, row.boxes), row.leaf, treecase.MustParseTree(row.expected, row.boxes))
		})
	}
	return append(cases, harness.Case{Name: "every leaf of random trees", Run: func(t *harness.T) {
		treecase.RandomIn(t, harness.AllPlaces(), func(tree *aabbtree.Tree, _ harness.Place) {
			leaves, _ := treecase.Nodes(tree)
			for _, leaf := range leaves {
				compareWithReference(t, detach, tree, leaf)
			}
		})
		treecase.Large(t, func(tree *aabbtree.Tree, last int) { compareWithReference(t, detach, tree, tree.LeafOf[last]) })
	}})
}

func checkDetach(t *harness.T, detach detachFunc, tree *aabbtree.Tree, leaf int32, expected *aabbtree.Tree) {
	picture := treecase.Call(t, tree, "Detach(t, %d)", leaf)
	actual := tree.Copy()
	detach(actual, leaf)
	treecase.Same(t, picture, actual, expected)
}

// compareWithReference expects the result of removing every object of leaf. It skips the root, which
// cannot be detached.
func compareWithReference(t *harness.T, detach detachFunc, tree *aabbtree.Tree, leaf int32) {
	if leaf == aabbtree.Root {
		return
	}
	expected := tree.Copy()
	for _, index := range tree.Block(leaf).List() {
		treecase.Must(expected.Remove(int(index)))
	}
	checkDetach(t, detach, tree, leaf, expected)
}
