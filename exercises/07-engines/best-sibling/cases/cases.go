// Package cases defines the test cases of the exercise best-sibling.
package cases

import (
	"math"
	"slices"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/boxcase"
	"example.com/broadphase/internal/harness/nodecase"
	"example.com/broadphase/reference/engines"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// rows are the fixed cases. In a tree, a letter is a leaf and (A B) is an inner node
// with the children A and B. leaves lists the boxes of A, B, C and so on. expected is
// the node with the lowest SAH insertion cost (defined in the statement).
var rows = []struct {
	name          string
	tree          string
	leaves        []geom.AABB
	box           geom.AABB
	expected      string
	expectedPrice float64
}{
	{
		name: "the nearer of two leaves",
		tree: "(A B)", leaves: []geom.AABB{newCube(0, 0), newCube(4, 0)},
		box: newCube(6, 0), expected: "B", expectedPrice: 22,
	},
	{
		name: "the nearer of two leaves", // point boxes
		tree: "(A B)", leaves: []geom.AABB{geom.Box(1, 0, 1, 1, 0, 1), geom.Box(4, 0, 4, 4, 0, 4)},
		box: geom.Box(1, 0, 1, 1, 0, 1), expected: "A", expectedPrice: 0,
	},
	{
		name: "the nearer of two leaves",
		tree: "(A B)", leaves: []geom.AABB{geom.Box(1, 0, 1, 1, 0, 1), geom.Box(4, 0, 4, 4, 0, 4)},
		box: geom.Box(4, 0, 4, 4, 0, 4), expected: "B", expectedPrice: 0,
	},
	{
		name: "the nearer of two leaves", // box is almost as large as the root, whose insertion cost is 126
		tree: "(A B)", leaves: []geom.AABB{geom.Box(0, 0, 0, 30, 1, 1), newCube(30, 0)},
		box: geom.Box(0, 0, 0, 30, 1, 1), expected: "A", expectedPrice: 122,
	},
	{
		name: "a tree of one leaf",
		tree: "A", leaves: []geom.AABB{newCube(0, 0)},
		box: newCube(6, 0), expected: "A", expectedPrice: 30,
	},
	{
		name: "a far box goes beside the root",
		tree: "((A B) C)", leaves: []geom.AABB{newCube(0, 0), newCube(2, 0), newCube(4, 0)},
		box: newCube(-20, 0), expected: "((A B) C)", expectedPrice: 102,
	},
	{
		name: "an inner node can be best",
		tree: "((A B) C)", leaves: []geom.AABB{newCube(0, 0), newCube(1, 0), newCube(20, 0)},
		box: newCube(7, 0), expected: "(A B)", expectedPrice: 34,
	},
	{
		name: "the best leaf is not under the node that holds the box",
		tree: "((A B) (C D))", leaves: []geom.AABB{newCube(0, 9), newCube(9, 0), newCube(10, 4), newCube(14, 4)},
		box: newCube(8, 4), expected: "C", expectedPrice: 22,
	},
}

// newCube returns the unit cube whose Min is (x, 0, z).
func newCube(x, z float32) geom.AABB { return geom.Box(x, 0, z, x+1, 1, z+1) }

type bestFunc = func(root *engines.Node, box geom.AABB) *engines.Node

// Table returns the fixed cases, then the random cases and the budget case.
func Table(best bestFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			root := nodecase.Parse(row.tree, row.leaves)
			nodes := nodecase.Nodes(root)
			index := slices.IndexFunc(nodes, func(n *engines.Node) bool { return nodecase.Spell(n) == row.expected })
			checkBest(t, best, root, row.leaves, row.box, nodes[index], row.expectedPrice)
		})
	}
	return append(cases,
		harness.Case{Name: "random trees, far from the origin", Run: func(t *harness.T) {
			checkRandomTrees(t, best, geom.V(-5000.1, 70.7, 9000.3), 1)
			for _, boxes := range boxcase.GenerateFlatScenes(t.Rand(), 26, 20) {
				for _, box := range boxes[20:] {
					compareWithBruteForce(t, best, new(engines.Tree).Grow(boxes[:20]).Root, boxes[:20], box)
				}
			}
			checkDeepTrees(t, best)
		}},
		harness.Case{Name: "random trees of tiny boxes", Run: func(t *harness.T) { checkRandomTrees(t, best, geom.Vec3{}, 1e-4) }},
		harness.Case{Name: "random trees of huge boxes", Run: func(t *harness.T) { checkRandomTrees(t, best, geom.Vec3{}, 1e25) }},
		harness.Case{Name: "searches among 4,000 boxes are right, and cheap", CPU: 3 * harness.DefaultCPU, Run: func(t *harness.T) {
			boxes := scene.Boxes(scene.Uniform, 4010, 1)
			leaves, newBoxes := boxes[:4000], boxes[4000:]
			root := new(engines.Tree).Grow(leaves).Root
			cost := t.Cost(func() {
				for _, box := range newBoxes {
					compareWithBruteForce(t, best, root, leaves, box)
				}
			})
			t.Call("Best, on a tree of 4,000 boxes,")
			harness.WithinBudget(t, cost, 5000, len(newBoxes), "search")
		}})
}

// checkRandomTrees tests small new boxes, and large ones, for which the box's own area dominates the
// lower bound of a branch and bound search.
func checkRandomTrees(t *harness.T, best bestFunc, centre geom.Vec3, scale float64) {
	boxes := harness.Place{Unit: scale}.Boxes(nodecase.Boxes(t.Rand(), 100, centre))
	leaves, newBoxes := boxes[:60], slices.Clone(boxes[60:])
	for i := range 20 {
		newBoxes = append(newBoxes, newBoxes[2*i].Union(newBoxes[2*i+1]))
	}
	for _, box := range newBoxes {
		harness.Shrink(t, leaves, func(leaves []geom.AABB) {
			if len(leaves) > 0 {
				compareWithBruteForce(t, best, new(engines.Tree).Grow(leaves).Root, leaves, box)
			}
		})
	}
}

// checkDeepTrees tests degenerate trees in which the best node is the deepest leaf.
func checkDeepTrees(t *harness.T, best bestFunc) {
	leaves := make([]geom.AABB, harness.Crowd)
	for i := range leaves {
		leaves[i] = newCube(float32(2*i), 0)
	}
	for leafSide := range 2 {
		harness.Shorten(t, leaves, func(leaves []geom.AABB) {
			compareWithBruteForce(t, best, nodecase.BuildChain(leaves, leafSide), leaves, leaves[0])
		})
	}
}

// compareWithBruteForce finds the expected node by computing the insertion cost of every node.
func compareWithBruteForce(t *harness.T, best bestFunc, root *engines.Node, leaves []geom.AABB, box geom.AABB) {
	expected, expectedPrice := root, math.Inf(1)
	for _, n := range nodecase.Nodes(root) {
		if price := computeInsertionCost(n, box); price < expectedPrice {
			expected, expectedPrice = n, price
		}
	}
	checkBest(t, best, root, leaves, box, expected, expectedPrice)
}

// checkBest accepts any node whose insertion cost is expectedPrice, up to rounding.
func checkBest(t *harness.T, best bestFunc, root *engines.Node, leaves []geom.AABB, box geom.AABB, expected *engines.Node, expectedPrice float64) {
	isSmall := len(leaves) <= 26
	var picture harness.Picture
	if isSmall {
		t.Call("Best(%s, %v), where the leaves are (%v)", nodecase.Spell(root), box, harness.Boxes(leaves))
		picture.Boxes = append(slices.Clone(leaves), box)
	} else {
		t.Call("Best(a tree of %d boxes and depth %d, %v)", len(leaves), (&engines.Tree{Root: root}).Depth(), box)
	}
	t.Show(picture)
	snapshot := nodecase.TakeSnapshot(root)
	actual := best(root, box)
	if message := snapshot.FindChange(); message != "" {
		t.Failf("changed the tree\n%s", message)
	}
	if actual == nil {
		t.Failf("= nil, expected a node of the tree")
	}
	if !slices.Contains(nodecase.Nodes(root), actual) {
		t.Failf("is a new node or a copy, expected a node of the tree")
	}
	const relativeTolerance = 1e-6
	price := computeInsertionCost(actual, box)
	if math.Abs(price-expectedPrice) <= relativeTolerance*computeInsertionCost(root, box) {
		return
	}
	if !isSmall {
		t.Failf("has a price of %.6g, expected %.6g", price, expectedPrice)
	}
	picture.Got = []geom.AABB{actual.Box.Union(box)}
	picture.Want = []geom.AABB{expected.Box.Union(box)}
	picture.Trees = []harness.Tree{nodecase.Draw("your choice", root, actual)}
	t.Show(picture)
	t.Failf("= %s, at a price of %.6g, expected %s, at %.6g", nodecase.Spell(actual), price, nodecase.Spell(expected), expectedPrice)
}

// computeInsertionCost returns the SAH cost of inserting box as the sibling of n.
func computeInsertionCost(n *engines.Node, box geom.AABB) float64 {
	price := engines.Area(n.Box.Union(box))
	for ancestor := n.Parent; ancestor != nil; ancestor = ancestor.Parent {
		price += engines.Area(ancestor.Box.Union(box)) - engines.Area(ancestor.Box)
	}
	return price
}
