// Package cases defines the test cases of the exercise area-swap.
package cases

import (
	"math"
	"strings"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/nodecase"
	"example.com/broadphase/reference/engines"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// rows are the fixed cases. In a tree, a letter is a leaf and (A B) is an inner node
// with the children A and B. leafX lists the Min x of A, B, C and so on. Each leaf is 1
// unit in x and z, and height units in y. Any tree that saves as much area as expected
// is also correct.
var rows = []struct {
	name     string
	tree     string
	leafX    []float32
	height   float32
	expected string
}{
	{"the aunt is the first child", "(A (B C))", []float32{0, 2, 9}, 1, "(C (B A))"},
	{"the aunt is the second child", "((A B) C)", []float32{-9, 0, 2}, 1, "((C B) A)"},
	{"of two swaps that save, the better is made", "(A (B C))", []float32{3, 0, 9}, 1, "(C (B A))"},
	{"of two swaps that save, the better is made", "(A (B C))", []float32{6, 0, 9}, 1, "(B (A C))"},
	{"of two swaps that save, the better is made", "(A (B C))", []float32{5, 0, 10}, 1, "(C (B A))"}, // a tie with (B (A C))
	{"flat boxes, and an aunt with children", "((A B) (C D))", []float32{0, 2, 4, 20}, 0, "(D (C (A B)))"},
	{"a swap that saves nothing is not made", "(A B)", []float32{0, 5}, 1, "(A B)"},
	{"a swap that saves nothing is not made", "(A (B C))", []float32{0, 7, 9}, 1, "(A (B C))"},
	{"a swap that saves nothing is not made", "(A (B C))", []float32{0, 2, 4}, 1, "(A (B C))"},
	{"a swap that saves nothing is not made", "(A (B C))", []float32{0, 2, 4.125}, 1, "(C (B A))"},
}

type rotateFunc = func(n *engines.Node)

// Table returns the fixed cases, then the random cases. Each case requires at least one
// swap.
func Table(rotate rotateFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			var boxes []geom.AABB
			for _, x := range row.leafX {
				boxes = append(boxes, geom.Box(x, 0, 0, x+1, row.height, 1))
			}
			n := nodecase.Parse(row.tree, boxes)
			checkRotate(t, rotate, n, boxes, nodecase.Parse(row.expected, boxes))
			if actual := nodecase.Spell(n); row.expected == row.tree && actual != row.tree {
				t.Failf("left %s, which saves nothing, expected no change", actual)
			}
		})
	}
	return append(cases,
		harness.Case{Name: "random trees, far from the origin", Run: func(t *harness.T) {
			checkRandomTrees(t, rotate, geom.V(-5000.1, 70.7, 9000.3), 1)
			checkRandomTrees(t, rotate, geom.Vec3{}, 1e25)
		}},
		harness.Case{Name: "random trees of tiny boxes", Run: func(t *harness.T) {
			checkRandomTrees(t, rotate, geom.Vec3{}, 1e-4)
			checkRandomTrees(t, rotate, geom.Vec3{}, 1e-9)
		}})
}

// checkRandomTrees compares rotate with the reference. In every second tree, n is not the root.
func checkRandomTrees(t *harness.T, rotate rotateFunc, centre geom.Vec3, scale float64) {
	rng := t.Rand()
	for _, shape := range []string{"(A (B C))", "((A B) C)", "((A B) (C D))", "(((A B) C) (D (E F)))"} {
		leafCount := strings.Count(shape, "(") + 1
		for i := range 30 {
			boxes := harness.Place{Unit: scale}.Boxes(nodecase.Boxes(rng, leafCount+i%2, centre))
			n := nodecase.Parse(shape, boxes)
			if len(boxes) > leafCount {
				n = nodecase.Parse("("+shape+" "+scene.Letter(leafCount)+")", boxes).Child[0]
			}
			expected := engines.Tree{Root: nodecase.Copy(n)}
			expected.Rotate(expected.Root)
			checkRotate(t, rotate, n, boxes, expected.Root)
		}
	}
}

// checkRotate calls rotate on n. It checks the invariants of the whole tree, and that the subtree of n
// has the SAH cost of expected.
func checkRotate(t *harness.T, rotate rotateFunc, n *engines.Node, boxes []geom.AABB, expected *engines.Node) {
	root := n
	t.Call("Rotate(%s), where the leaves are (%v)", nodecase.Spell(n), harness.Boxes(boxes))
	if n.Parent != nil {
		root = n.Parent
		t.Call("Rotate(%s), in the tree %s, where the leaves are (%v)", nodecase.Spell(n), nodecase.Spell(root), harness.Boxes(boxes))
	}
	trees := []harness.Tree{nodecase.Draw(harness.LabelGiven, n, nil), nodecase.Draw(harness.LabelExpected, expected, nil)}
	t.Show(harness.Picture{Boxes: boxes, Trees: trees})
	initialCost := computeCost(n)
	snapshot := nodecase.TakeSnapshot(root)

	rotate(n)

	if message := snapshot.FindBrokenLink(); message != "" {
		t.Failf("did not leave a tree of the same nodes\n%s", message)
	}
	wrongNode, message := snapshot.FindWrongField()
	t.Show(harness.Picture{Boxes: boxes, Trees: append(trees, nodecase.Draw(harness.LabelActual, n, wrongNode))})
	if wrongNode != nil {
		t.Failf("left %s\n%s", nodecase.Spell(root), message)
	}
	const relativeTolerance = 1e-6
	actualSaving, expectedSaving := initialCost-computeCost(n), initialCost-computeCost(expected)
	if math.Abs(actualSaving-expectedSaving) > relativeTolerance*initialCost {
		t.Failf("left %s, which saves %.6g, expected %s, which saves %.6g", nodecase.Spell(n), actualSaving, nodecase.Spell(expected), expectedSaving)
	}
}

// computeCost returns the total surface area of the inner nodes in the subtree of n.
func computeCost(n *engines.Node) float64 { return (&engines.Tree{Root: n}).Cost() }
