// Package cases defines the test cases of the exercise refit-all.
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
	name               string
	tree               string
	oldBoxes, newBoxes []geom.AABB
	expected           map[int32]geom.AABB // the new box of each node that changes
}{
	{name: "an empty tree, then a root that is a leaf", tree: "an empty tree"},
	{
		name:     "an empty tree, then a root that is a leaf",
		tree:     "#0[A B]",
		oldBoxes: treecase.Row(0, 5),
		newBoxes: treecase.Row(3, 9),
		expected: map[int32]geom.AABB{0: geom.Box(3, 0, -1, 11, 2, 2)},
	},
	{ // A point at the origin is a valid box.
		name:     "an empty tree, then a root that is a leaf",
		tree:     "#0[A B]",
		oldBoxes: treecase.Row(0, 5),
		newBoxes: []geom.AABB{geom.Box(0, 0, 0, 0, 0, 0), geom.Box(5, 0, -1, 7, 2, 1)},
		expected: map[int32]geom.AABB{0: geom.Box(0, 0, -1, 7, 2, 1)},
	},
	{
		name:     "a built tree of three levels",
		tree:     "#0(#2[F] #3(#4[D E] #5[A B C]))",
		oldBoxes: treecase.Row(0, 3, 6, 9, 12, 30),
		newBoxes: treecase.Row(4, 5, 9, 10, 17, 33),
		expected: map[int32]geom.AABB{
			5: geom.Box(4, 0, -1, 11, 2, 2),
			4: geom.Box(10, 0, -1, 19, 2, 2),
			3: geom.Box(4, 0, -1, 19, 2, 2),
			2: geom.Box(33, 0, 0, 35, 2, 2),
			0: geom.Box(4, 0, -1, 35, 2, 2),
		},
	},
	{ // Only C moves, and it stays inside its leaf. The root does not change.
		name:     "a built tree of three levels",
		tree:     "#0(#2[F] #3(#4[D E] #5[A B C]))",
		oldBoxes: treecase.Row(0, 3, 6, 9, 12, 30),
		newBoxes: treecase.Row(0, 3, 4, 9, 12, 30),
		expected: map[int32]geom.AABB{5: geom.Box(0, 0, -1, 6, 2, 2)},
	},
	{ // The boxes are points on a line, so every volume and area stays 0.
		name:     "a built tree of three levels",
		tree:     "#0(#2[A] #3(#4[B] #5[C]))",
		oldBoxes: []geom.AABB{geom.Box(0, 0, 0, 0, 0, 0), geom.Box(5, 0, 0, 5, 0, 0), geom.Box(9, 0, 0, 9, 0, 0)},
		newBoxes: []geom.AABB{geom.Box(0, 0, 0, 0, 0, 0), geom.Box(5, 0, 0, 5, 0, 0), geom.Box(7, 0, 0, 7, 0, 0)},
		expected: map[int32]geom.AABB{5: geom.Box(7, 0, 0, 7, 0, 0), 3: geom.Box(5, 0, 0, 7, 0, 0), 0: geom.Box(0, 0, 0, 7, 0, 0)},
	},
	{ // The children of node 7 precede it in the pool, the nodes 4 and 5 are free, and D was removed.
		name:     "trees whose pools have been reused",
		tree:     "#0(#6[C] #7(#2[B] #3[A]))",
		oldBoxes: treecase.Row(0, 3, 9, 50),
		newBoxes: treecase.Row(-4, 3, 9, 60),
		expected: map[int32]geom.AABB{3: geom.Box(-4, 0, -1, -2, 2, 1), 7: geom.Box(-4, 0, -1, 5, 2, 2), 0: geom.Box(-4, 0, -1, 11, 2, 2)},
	},
}

type refitAllFunc = func(t *aabbtree.Tree)

// Table returns the fixed cases, then the random case and the budget case.
func Table(refitAll refitAllFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			tree := treecase.MustParseTree(row.tree, row.oldBoxes)
			copy(tree.Boxes, row.newBoxes)
			expected := tree.Copy()
			for n, box := range row.expected {
				expected.Nodes[n].Box = box
			}
			checkRefitAll(t, refitAll, tree, expected)
		})
	}
	identity := harness.Place{Unit: 1}
	cases = harness.AppendRow(cases, "trees whose pools have been reused", func(t *harness.T) {
		treecase.RandomIn(t, harness.AllPlaces(), func(tree *aabbtree.Tree, transform harness.Place) {
			for i, box := range slices.Backward(slices.Clone(tree.Boxes)) {
				treecase.Must(tree.Update(i, box.Translate(transform.Step(geom.V(30, 0, 0)))))
			}
			compareWithReference(t, refitAll, tree, transform)
		})
		treecase.Large(t, func(tree *aabbtree.Tree, _ int) { compareWithReference(t, refitAll, tree, identity) })
	})
	return append(cases, harness.Case{Name: "a tall tree is refitted in one pass", Run: func(t *harness.T) {
		tree := treecase.Grown(slices.Repeat(treecase.Row(0), 600), nil)
		treecase.Cheap(t, 60*len(tree.Nodes), "compute each box once", func() { compareWithReference(t, refitAll, tree, identity) })
	}})
}

func checkRefitAll(t *harness.T, refitAll refitAllFunc, tree, expected *aabbtree.Tree) {
	picture := treecase.Call(t, tree, "RefitAll(t)")
	actual := tree.Copy()
	refitAll(actual)
	treecase.Same(t, picture, actual, expected)
}

// compareWithReference moves every object of tree by a random displacement, scaled by transform. It
// expects the result of a refit from each leaf.
func compareWithReference(t *harness.T, refitAll refitAllFunc, tree *aabbtree.Tree, transform harness.Place) {
	rng := t.Rand()
	for i, box := range tree.Boxes {
		tree.Boxes[i] = box.Translate(transform.Step(harness.SmallBox(rng, 2).Min.Add(geom.V(3, 0, 0))))
	}
	expected := tree.Copy()
	leaves, _ := treecase.Nodes(expected)
	for _, leaf := range leaves {
		expected.Refit(leaf)
	}
	checkRefitAll(t, refitAll, tree, expected)
}
