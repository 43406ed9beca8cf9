// Package cases defines the test cases of the exercise tree-query.
package cases

import (
	"slices"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/aliascase"
	"example.com/broadphase/internal/harness/treecase"
	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// rows are the fixed cases. Rows with the same name form one case.
//
// In "#0(#2[A B] #3[C])", node 0 has the children 2 and 3, and leaf 2 stores the objects A and B,
// whose boxes are boxes[0] and boxes[1].
var rows = []struct {
	name     string
	boxes    []geom.AABB
	tree     string
	box      geom.AABB
	expected []int32 // the expected elements, in any order
}{
	{"a leaf's other objects are not hits", sixBoxes, "#0(#2[D E F] #3[A B C])", geom.Box(2, 0, 2, 3, 1, 3), []int32{0}},
	// B overlaps the box, but was removed from the tree.
	{"a leaf's other objects are not hits", sixBoxes, "#0[A C]", geom.Box(4, 1, 3, 5, 2, 4), []int32{0}},
	{"a box can meet both children", sixBoxes, "#0(#2[D E F] #3[A B C])", geom.Box(3, 0, 3, 14, 5, 10), []int32{0, 1, 2, 3, 4, 5}},
	// The box overlaps both children, and none of their objects.
	{"a box can meet both children", sixBoxes, "#0(#2[D E F] #3[A B C])", geom.Box(7, 2, 7, 8, 3, 8), nil},
	{"touching counts", sixBoxes, "#0(#2[D E F] #3[A B C])", geom.Box(15, 5, 6, 17, 7, 8), []int32{5}},
	{"touching counts", sixBoxes, "#0(#2[D E F] #3[A B C])", geom.Box(1, 0, 1, 1, 0, 1), []int32{0}},
	{"touching counts", sixBoxes, "#0(#2[D E F] #3[A B C])", geom.Box(15.001, 5, 6, 17, 7, 8), nil},
	{"touching counts", sixBoxes, "#0(#2[D E F] #3[A B C])", geom.Box(15, 5, 6, 1e30, 1e30, 1e30), []int32{5}},
	{"touching counts", sixBoxes, "#0(#2[D E F] #3[A B C])", geom.Box(-1e30, -1e30, -1e30, 1, 0, 1), []int32{0}},
	{"an empty tree, then a root that is a leaf", nil, "an empty tree", geom.Box(2, 0, 2, 3, 1, 3), nil},
	{"an empty tree, then a root that is a leaf", sixBoxes, "an empty tree", geom.Box(2, 0, 2, 3, 1, 3), nil},
	{"an empty tree, then a root that is a leaf", sixBoxes, "#0[A B]", geom.Box(2, 0, 2, 3, 1, 3), []int32{0}},
}

var sixBoxes = []geom.AABB{
	geom.Box(1, 0, 1, 5, 2, 4),    // A
	geom.Box(4, 1, 3, 7, 3, 6),    // B
	geom.Box(2, 0, 8, 6, 2, 11),   // C
	geom.Box(6, 0, 9, 11, 1, 12),  // D
	geom.Box(10, 0, 5, 13, 2, 10), // E
	geom.Box(12, 4, 2, 15, 5, 6),  // F
}

type queryFunc = func(t *aabbtree.Tree, box geom.AABB) []int32

// Table returns the fixed cases, then the random case and the budget case.
func Table(query queryFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			checkQuery(t, query, treecase.MustParseTree(row.tree, row.boxes), row.box, row.expected)
		})
	}
	return append(cases, harness.Case{Name: "random trees agree with brute force", Run: func(t *harness.T) {
		treecase.RandomIn(t, harness.AllPlaces(), func(tree *aabbtree.Tree, _ harness.Place) {
			for _, box := range tree.Boxes {
				compareWithBruteForce(t, query, tree, box)
			}
		})
		treecase.Large(t, func(tree *aabbtree.Tree, last int) {
			compareWithBruteForce(t, query, tree, tree.Boxes[last])
			compareWithBruteForce(t, query, tree, tree.Nodes[aabbtree.Root].Box)
		})
	}}, harness.Case{Name: "a small box among 5,000 is found cheaply", Run: func(t *harness.T) {
		tree := treecase.Built(scene.Boxes(scene.Uniform, 5000, 1))
		treecase.Cheap(t, 1500, "skip the nodes that the box misses", func() { compareWithBruteForce(t, query, tree, tree.Boxes[0]) })
	}})
}

// checkQuery compares the result of query for box with expected, which must be sorted.
func checkQuery(t *harness.T, query queryFunc, tree *aabbtree.Tree, box geom.AABB, expected []int32) {
	picture := treecase.Call(t, tree, "Query(t, %v)", box)
	picture.Regions = []geom.AABB{box}
	t.Show(picture)
	treeCopy := tree.Copy()
	harness.EqualSlices(t, slices.Sorted(slices.Values(aliascase.Track(t, "indices", query(treeCopy, box)))), expected)
	treecase.Same(t, picture, treeCopy, tree) // filtering a block's List in place would corrupt the tree
}

func compareWithBruteForce(t *harness.T, query queryFunc, tree *aabbtree.Tree, box geom.AABB) {
	var expected []int32
	for i, objectBox := range tree.Boxes {
		if geom.Overlap(objectBox, box) {
			expected = append(expected, int32(i))
		}
	}
	checkQuery(t, query, tree, box, expected)
}
