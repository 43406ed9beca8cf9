// Package cases defines the test cases of the exercise refit-ancestors.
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
	object   int
	newBox   geom.AABB
	expected map[int32]geom.AABB // the new box of each node that changes
}{
	{
		name:  "a root that is a leaf follows its object",
		boxes: treecase.Row(0, 4), tree: "#0[A B]",
		object: 1, newBox: geom.Box(7, 0, 0, 9, 2, 2),
		expected: map[int32]geom.AABB{0: geom.Box(0, 0, -1, 9, 2, 2)},
	},
	{ // A point at the origin is a valid box.
		name:  "a root that is a leaf follows its object",
		boxes: []geom.AABB{geom.Box(0, 0, 0, 0, 0, 0), geom.Box(5, 0, -1, 7, 2, 1)}, tree: "#0[A B]",
		object: 1, newBox: geom.Box(6, 0, -1, 8, 2, 1),
		expected: map[int32]geom.AABB{0: geom.Box(0, 0, -1, 8, 2, 1)},
	},
	{
		name:  "growth reaches the root",
		boxes: sixCubes, tree: "#0(#2[F] #3(#4[D E] #5[A B C]))",
		object: 0, newBox: geom.Box(-5, 0, -1, -3, 2, 1),
		expected: map[int32]geom.AABB{5: geom.Box(-5, 0, -1, 8, 2, 2), 3: geom.Box(-5, 0, -1, 14, 2, 2), 0: geom.Box(-5, 0, -1, 32, 2, 2)},
	},
	{ // The centre of every box stays the same.
		name:  "growth reaches the root",
		boxes: sixCubes, tree: "#0(#2[F] #3(#4[D E] #5[A B C]))",
		object: 0, newBox: geom.Box(0, -1, -1, 2, 3, 1),
		expected: map[int32]geom.AABB{5: geom.Box(0, -1, -1, 8, 3, 2), 3: geom.Box(0, -1, -1, 14, 3, 2), 0: geom.Box(0, -1, -1, 32, 3, 2)},
	},
	{
		name:  "shrinking reaches the root",
		boxes: sixCubes, tree: "#0(#2[F] #3(#4[D E] #5[A B C]))",
		object: 0, newBox: geom.Box(4, 0, -1, 6, 2, 1),
		expected: map[int32]geom.AABB{5: geom.Box(3, 0, -1, 8, 2, 2), 3: geom.Box(3, 0, -1, 14, 2, 2), 0: geom.Box(3, 0, -1, 32, 2, 2)},
	},
	{
		name:  "a parent still covers its other child",
		boxes: sixCubes, tree: "#0(#2[F] #3(#4[D E] #5[A B C]))",
		object: 4, newBox: geom.Box(14, 0, -1, 16, 2, 1),
		expected: map[int32]geom.AABB{4: geom.Box(9, 0, -1, 16, 2, 2), 3: geom.Box(0, 0, -1, 16, 2, 2)},
	},
	{ // The leaf moves and keeps its volume.
		name:  "a parent still covers its other child",
		boxes: sixCubes, tree: "#0(#2[F] #3(#4[D E] #5[A B C]))",
		object: 5, newBox: geom.Box(40, 0, 0, 42, 2, 2),
		expected: map[int32]geom.AABB{2: geom.Box(40, 0, 0, 42, 2, 2), 0: geom.Box(0, 0, -1, 42, 2, 2)},
	},
}

var sixCubes = treecase.Row(0, 3, 6, 9, 12, 30)

type refitFunc = func(t *aabbtree.Tree, leaf int32)

// Table returns the fixed cases, then the random case and the budget case.
func Table(refit refitFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			tree := treecase.MustParseTree(row.tree, row.boxes)
			tree.Boxes[row.object] = row.newBox
			expected := tree.Copy()
			for n, box := range row.expected {
				expected.Nodes[n].Box = box
			}
			checkRefit(t, refit, tree, row.object, expected)
		})
	}
	return append(cases, harness.Case{Name: "random moves in random trees", Run: func(t *harness.T) {
		treecase.RandomIn(t, harness.AllPlaces(), func(tree *aabbtree.Tree, transform harness.Place) {
			rng := t.Rand()
			for object := range tree.Boxes {
				compareWithReference(t, refit, tree, object, transform.Step(harness.SmallBox(rng, 5).Min))
				if object < 9 { // along one axis, so that coplanar boxes can stay coplanar
					var step geom.Vec3
					step[object%3] = 70
					compareWithReference(t, refit, tree, object, transform.Step(step))
				}
			}
		})
		treecase.Large(t, func(tree *aabbtree.Tree, last int) { compareWithReference(t, refit, tree, last, geom.V(0, 99, 0)) })
	}}, harness.Case{Name: "a change deep in a tall tree is mended cheaply", Run: func(t *harness.T) {
		tree := treecase.Grown(treecase.MakeSpacedBoxRow(1200, 3), nil)
		for _, object := range []int{1194, 1195, 1196} { // some of these moves change the leaf's box
			treecase.Cheap(t, 300, "stop at the first box that does not change", func() {
				compareWithReference(t, refit, tree, object, geom.V(-1, 0, 0))
			})
		}
	}})
}

// checkRefit refits the leaf of object, whose new box is already in tree.Boxes.
func checkRefit(t *harness.T, refit refitFunc, tree *aabbtree.Tree, object int, expected *aabbtree.Tree) {
	leaf := tree.LeafOf[object]
	picture := treecase.Call(t, tree, "after object %d moved to %v, Refit(t, %d)", object, tree.Boxes[object], leaf)
	actual := tree.Copy()
	refit(actual, leaf)
	treecase.Same(t, picture, actual, expected)
}

// compareWithReference moves object by displacement in a copy of tree, and checks the refit.
func compareWithReference(t *harness.T, refit refitFunc, tree *aabbtree.Tree, object int, displacement geom.Vec3) {
	tree = tree.Copy()
	tree.Boxes[object] = tree.Boxes[object].Translate(displacement)
	expected := tree.Copy()
	expected.Refit(tree.LeafOf[object])
	checkRefit(t, refit, tree, object, expected)
}
