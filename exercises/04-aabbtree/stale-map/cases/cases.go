// Package cases defines the test cases of the exercise stale-map.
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
	name           string
	boxes          []geom.AABB
	tree           string
	n              int32
	expectedResult bool
	expectedTree   string
}{
	{"two small leaves fold into the root", treecase.Row(0, 3, 9),
		"#0(#2[C] #3[A B])", 0, true, "#0[A B C]"},
	{"two small leaves fold into the root", treecase.Row(0, 3, 9),
		"#0(#2[C] #3[A B])", 2, false, "#0(#2[C] #3[A B])"},
	{"four objects just fit", treecase.Row(3, 6, 9, 12),
		"#0(#2[C D] #3[A B])", 0, true, "#0[A B C D]"},
	{"four objects just fit", treecase.Row(0, 3, 6, 9, 12),
		"#0(#2[D E] #3[A B C])", 0, false, "#0(#2[D E] #3[A B C])"},
	{"a node below the root folds, and no other", treecase.Row(0, 6, 9, 12, 30),
		"#0(#2[E] #3(#4[C D] #5[A B]))", 3, true, "#0(#2[E] #3[A B C D])"},
	{"a node below the root folds, and no other", treecase.Row(0, 6, 9, 12, 30),
		"#0(#2[E] #3(#4[C D] #5[A B]))", 0, false, "#0(#2[E] #3(#4[C D] #5[A B]))"},
	{"a node below the root folds, and no other", treecase.Row(0, 6, 9, 12, 30),
		"#0(#2[E] #3(#4[C D] #5[A B]))", 5, false, "#0(#2[E] #3(#4[C D] #5[A B]))"},
}

type foldFunc = func(t *aabbtree.Tree, n int32) bool

// Table returns the fixed cases, then the random case. Every case folds at least one node.
func Table(fold foldFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			tree, expectedTree := treecase.MustParseTree(row.tree, row.boxes), treecase.MustParseTree(row.expectedTree, row.boxes)
			checkFold(t, fold, tree, row.n, row.expectedResult, expectedTree)
		})
	}
	return append(cases, harness.Case{Name: "random trees that have lost half their objects", Run: func(t *harness.T) {
		treecase.RandomIn(t, harness.AllPlaces(), func(tree *aabbtree.Tree, _ harness.Place) {
			remainingCount := (len(tree.Boxes) + 1) / 2
			for index := remainingCount; index < len(tree.Boxes); index++ {
				treecase.Must(tree.Remove(index))
			}
			tree.Boxes, tree.LeafOf = tree.Boxes[:remainingCount], tree.LeafOf[:remainingCount]
			tree.Walk(func(n int32, _ int) { compareWithReference(t, fold, tree, n) })
		})
		treecase.Large(t, func(tree *aabbtree.Tree, last int) {
			for index := 0; index < last; index += 2 {
				treecase.Must(tree.Remove(index))
			}
			if n := tree.Nodes[tree.LeafOf[last]].Parent; n != aabbtree.None {
				compareWithReference(t, fold, tree, n)
			}
		})
	}})
}

func checkFold(t *harness.T, fold foldFunc, tree *aabbtree.Tree, n int32, expectedResult bool, expectedTree *aabbtree.Tree) {
	picture := treecase.Call(t, tree, "Fold(t, %d)", n)
	actual := tree.Copy()
	harness.Equal(t, fold(actual, n), expectedResult)
	treecase.Same(t, picture, actual, expectedTree)
}

// compareWithReference expects the result of detaching one child of n and merging it into the other.
func compareWithReference(t *harness.T, fold foldFunc, tree *aabbtree.Tree, n int32) {
	child := tree.Nodes[n].Child
	canFold := child != aabbtree.None && tree.Nodes[child].IsLeaf() && tree.Nodes[child+1].IsLeaf() &&
		tree.Block(child).Count+tree.Block(child+1).Count <= aabbtree.LeafSize
	expectedTree := tree.Copy()
	if canFold {
		expectedTree.Merge(n, expectedTree.Detach(child+1))
	}
	checkFold(t, fold, tree, n, canFold, expectedTree)
}
