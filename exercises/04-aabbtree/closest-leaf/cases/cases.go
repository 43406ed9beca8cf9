// Package cases defines the test cases of the exercise closest-leaf.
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
	larger   int32
	expected rotationNodes
}{
	{"the smaller node is a leaf, and so the spot", treecase.Row(0, 3, 6, 9, 12, 30),
		"#0(#2[F] #3(#4[D E] #5[A B C]))", 3, rotationNodes{closest: 4, remaining: 5, spot: 2}},
	{"the larger node can be child 0", treecase.Row(0, 18, 21, 24, 27, 30),
		"#0(#2(#4[E F] #5[B C D]) #3[A])", 2, rotationNodes{closest: 5, remaining: 4, spot: 3}},
	{"the closest node can lie two levels down", treecase.Row(0, 12, 14, 16, 18, 20, 50),
		"#0(#2[G] #3(#4(#6[E F] #7[B C D]) #5[A]))", 3, rotationNodes{closest: 6, remaining: 7, spot: 2}},
	{"the spot can lie below the smaller node", treecase.Row(0, 4, 8, 12, 16, 30, 32, 34, 36, 38),
		"#0(#2(#4[I J] #5[F G H]) #3(#6[D E] #7[A B C]))", 3, rotationNodes{closest: 6, remaining: 7, spot: 5}},
}

// rotationNodes stores the three node indices that Find returns.
type rotationNodes struct{ closest, remaining, spot int32 }

type findFunc = func(t *aabbtree.Tree, larger int32) (closest, remaining, spot int32)

// Table returns the fixed cases, then the random case.
func Table(find findFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			checkFind(t, find, treecase.MustParseTree(row.tree, row.boxes), row.larger, row.expected)
		})
	}
	return append(cases, harness.Case{Name: "every inner node of random trees", Run: func(t *harness.T) {
		transforms := append(slices.Repeat(harness.Places()[:1], 8), harness.ExactPlaces()[1:]...) // the first is the identity
		treecase.RandomIn(t, transforms, func(tree *aabbtree.Tree, _ harness.Place) {
			_, innerNodes := treecase.Nodes(tree)
			for _, n := range innerNodes {
				if n != aabbtree.Root {
					compareWithReference(t, find, tree, n)
				}
			}
		})
		treecase.Large(t, func(tree *aabbtree.Tree, _ int) {
			if _, innerNodes := treecase.Nodes(tree); len(innerNodes) > 1 {
				compareWithReference(t, find, tree, innerNodes[1])
				compareWithReference(t, find, tree, slices.Max(innerNodes))
			}
		})
	}})
}

func checkFind(t *harness.T, find findFunc, tree *aabbtree.Tree, larger int32, expected rotationNodes) {
	picture := treecase.Call(t, tree, "Find(t, %d)", larger)
	treeCopy := tree.Copy()
	closest, remaining, spot := find(treeCopy, larger)
	requireNode := func(resultName string, actualNode, expectedNode int32) {
		if actualNode != expectedNode {
			t.Failf("= %d, %d, %d: %s is %d, expected %d", closest, remaining, spot, resultName, actualNode, expectedNode)
		}
	}
	requireNode("closest", closest, expected.closest)
	requireNode("remaining", remaining, expected.remaining)
	requireNode("spot", spot, expected.spot)
	treecase.Same(t, picture, treeCopy, tree) // Find must not modify the tree
}

func compareWithReference(t *harness.T, find findFunc, tree *aabbtree.Tree, larger int32) {
	rotated := tree.Copy()
	rotated.RotateTree(larger, false)
	checkFind(t, find, tree, larger, rotationNodes{rotated.Rotation.Closest, rotated.Rotation.Remaining, rotated.Rotation.Spot})
}
