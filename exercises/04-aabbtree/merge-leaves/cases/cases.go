// Package cases defines the test cases of the exercise merge-leaves.
package cases

import (
	"slices"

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
	spot     int32
	objects  string
	expected string
}{
	{"one and one make a leaf of two", treecase.Row(0, 4),
		"#0[A]", 0, "[B]", "#0[A B]"},
	{"one and one make a leaf of two", treecase.Row(0, 4),
		"#0[B]", 0, "[A]", "#0[A B]"},
	{"two and two just fit", treecase.Row(0, 3, 6, 9),
		"#0[A B]", 0, "[C D]", "#0[A B C D]"},
	{"two and three become siblings", treecase.Row(0, 3, 6, 9, 12),
		"#0[A B]", 0, "[C D E]", "#0(#2[A B] #3[C D E])"},
	{"two and three become siblings", treecase.Row(0, 3, 6, 9, 12),
		"#0[D E]", 0, "[C A B]", "#0(#2[D E] #3[A B C])"},
	{"a merge below the root widens its ancestors", treecase.Row(0, 3, 6, 9, 12, 30, -4),
		"#0(#2[F] #3(#4[D E] #5[A B C]))", 5, "[G]",
		"#0(#2[F] #3(#4[D E] #5[A B C G]))"},
	{"a new pair of leaves widens its ancestors", treecase.Row(0, 3, 6, 9, 12, 30, -4, -7, -10, -13),
		"#0(#2[F] #3(#4[D E] #5[A B C]))", 5, "[G H I J]",
		"#0(#2[F] #3(#4[D E] #5(#6[A B C] #7[G H I J])))"},
	// The nodes 2 and 3 are in the free list, so NewPair returns them.
	{"a new pair of leaves widens its ancestors", treecase.Row(0, 3, 6, 9, 30, -4),
		"#0(#4[E] #5[A B C D])", 5, "[F]",
		"#0(#4[E] #5(#2[A B C D] #3[F]))"},
}

type mergeFunc = func(t *aabbtree.Tree, spot int32, objects aabbtree.Indices)

// Table returns the fixed cases, then the random case.
func Table(merge mergeFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			tree, expected := treecase.MustParseTree(row.tree, row.boxes), treecase.MustParseTree(row.expected, row.boxes)
			checkMerge(t, merge, tree, row.spot, treecase.MustParseObjects(row.objects, len(row.boxes)), expected)
		})
	}
	return append(cases, harness.Case{Name: "every leaf of random trees", Run: func(t *harness.T) {
		treecase.RandomIn(t, harness.AllPlaces(), func(tree *aabbtree.Tree, transform harness.Place) {
			rng := t.Rand()
			leaves, _ := treecase.Nodes(tree)
			for _, leaf := range leaves {
				compareWithReference(t, merge, tree, leaf, transform.Boxes(harness.SmallBoxes(rng, 1+rng.IntN(aabbtree.LeafSize), 12)))
			}
		})
		treecase.Large(t, func(tree *aabbtree.Tree, last int) {
			compareWithReference(t, merge, tree, tree.LeafOf[last], treecase.Row(9000))
			compareWithReference(t, merge, tree, tree.LeafOf[last], treecase.Row(-9000, 0, 3, 9000))
		})
	}})
}

func checkMerge(t *harness.T, merge mergeFunc, tree *aabbtree.Tree, spot int32, objects aabbtree.Indices, expected *aabbtree.Tree) {
	picture := treecase.Call(t, tree, "Merge(t, %d, %s)", spot, treecase.Spell(objects.List()))
	actual := tree.Copy()
	actual.Nodes, actual.Blocks = slices.Clip(actual.Nodes), slices.Clip(actual.Blocks) // a pool that grows is reallocated
	merge(actual, spot, objects)
	treecase.Same(t, picture, actual, expected)
}

// compareWithReference merges a new object for each of newBoxes into a copy of tree.
func compareWithReference(t *harness.T, merge mergeFunc, tree *aabbtree.Tree, spot int32, newBoxes []geom.AABB) {
	tree = tree.Copy()
	var objects aabbtree.Indices
	for _, box := range newBoxes {
		objects.Add(int32(len(tree.Boxes)))
		treecase.Must(tree.Admit(len(tree.Boxes), box))
	}
	expected := tree.Copy()
	expected.Merge(spot, objects)
	checkMerge(t, merge, tree, spot, objects, expected)
}
