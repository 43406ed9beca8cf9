// Package cases defines the test cases of the exercise nearest-leaf.
package cases

import (
	"math"
	"slices"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/treecase"
	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// rows are the fixed cases. Rows with the same name form one case.
//
// In "#0(#2[A B] #3[C])", node 0 has the children 2 and 3, and leaf 2 stores the objects A and B,
// whose boxes are boxes[0] and boxes[1]. treecase.Row returns a cube of size 2 at each x.
var rows = []struct {
	name     string
	boxes    []geom.AABB
	tree     string
	point    geom.Vec3
	expected int32 // the index of the unique nearest leaf
}{
	{"the nearer of two leaves", treecase.Row(0, 3, 6, 9, 12),
		"#0(#2[D E] #3[A B C])", geom.V(-3, 1, 0), 3},
	{"the nearer of two leaves", treecase.Row(0, 3, 6, 9, 12),
		"#0(#2[D E] #3[A B C])", geom.V(8, 1, 0), 2},
	// A root that is a leaf is the only candidate.
	{"the nearer of two leaves", treecase.Row(0, 3),
		"#0[A B]", geom.V(20, 1, 0), 0},
	{"the nearest leaf is under the further child", treecase.Row(0, 3, 6, 16, 19, 22, 40, 44),
		"#0(#2[G H] #3(#4[D E F] #5[A B C]))", geom.V(29, 1, 0), 4},
	{"the leaf that holds the point need not be nearest", treecase.Row(0, 4, 8, 12, 15, 26, 27, 28, 29, 60),
		"#0(#2[J] #3(#4(#6[F G H I] #7[E]) #5[A B C D]))", geom.V(13, 1, 0), 7},
}

type nearestFunc = func(t *aabbtree.Tree, point geom.Vec3) int32

// Table returns the fixed cases, then the random case and the budget case.
func Table(nearest nearestFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			newNearestLeafChecker(t, nearest, treecase.MustParseTree(row.tree, row.boxes)).checkNearest(row.point, row.expected)
		})
	}
	return append(cases, harness.Case{Name: "random points in random trees", Run: func(t *harness.T) {
		treecase.RandomIn(t, harness.Places(), func(tree *aabbtree.Tree, transform harness.Place) {
			c, rng := newNearestLeafChecker(t, nearest, tree), t.Rand()
			for range 30 {
				c.compareWithBruteForce(transform.Point(harness.SmallBox(rng, 16).Min))
			}
			c.compareWithBruteForce(transform.Point(geom.V(500, -300, 7)))
			for _, leaf := range c.leaves {
				c.compareWithBruteForce(tree.Nodes[leaf].Box.Centre()) // at a distance of 0
			}
		})
		treecase.Large(t, func(tree *aabbtree.Tree, last int) {
			c := newNearestLeafChecker(t, nearest, tree)
			c.compareWithBruteForce(tree.Boxes[0].Min)
			c.compareWithBruteForce(tree.Boxes[last].Min)
		})
	}}, harness.Case{Name: "20 searches among 20,000 objects are right, and cheap", CPU: 3 * harness.DefaultCPU, Run: func(t *harness.T) {
		tree := treecase.Built(scene.Boxes(scene.Uniform, 20_000, 1))
		c := newNearestLeafChecker(t, nearest, tree)
		treecase.Cheap(t, 20*3000, "search the nearer child first, and skip each subtree that cannot hold a nearer leaf", func() {
			for _, box := range tree.Boxes[:20] {
				c.compareWithBruteForce(box.Min)
			}
			t.Call("Nearest, called 20 times,")
		})
	}})
}

// A nearestLeafChecker runs several searches in one tree, which is copied and drawn once.
type nearestLeafChecker struct {
	t               *harness.T
	findNearestLeaf nearestFunc
	tree            *aabbtree.Tree
	treeCopy        *aabbtree.Tree // the answer's argument
	leaves          []int32
	picture         harness.Picture
}

func newNearestLeafChecker(t *harness.T, nearest nearestFunc, tree *aabbtree.Tree) nearestLeafChecker {
	leaves, _ := treecase.Nodes(tree)
	return nearestLeafChecker{t, nearest, tree, tree.Copy(), leaves, treecase.Call(t, tree, "Nearest")}
}

// checkNearest accepts any leaf that is as near to point as expected, within a rounding tolerance.
func (c nearestLeafChecker) checkNearest(point geom.Vec3, expected int32) {
	if len(c.leaves) < 100 {
		treecase.Call(c.t, c.tree, "Nearest(t, %v)", point)
	} else {
		c.t.Call("Nearest(t, %v) on %d objects", point, len(c.tree.Boxes))
	}
	c.picture.Arrows = []harness.Arrow{{From: point, To: c.tree.Nodes[expected].Box.Centre()}}
	c.t.Show(c.picture)
	actual := c.findNearestLeaf(c.treeCopy, point)
	if !slices.Contains(c.leaves, actual) {
		c.t.Failf("= %d, which is not a leaf, expected %d", actual, expected)
	}
	actualDistance, expectedDistance := computeDistance(c.tree, actual, point), computeDistance(c.tree, expected, point)
	tolerance := 1e-5 * (expectedDistance + c.tree.Nodes[aabbtree.Root].Box.Extent(geom.X))
	if actualDistance > expectedDistance+tolerance {
		c.t.Failf("= %d, at a distance of %.4g, expected %d, at %.4g", actual, actualDistance, expected, expectedDistance)
	}
}

func (c nearestLeafChecker) compareWithBruteForce(point geom.Vec3) {
	expected, minDistance := c.leaves[0], math.Inf(1)
	for _, leaf := range c.leaves {
		if distance := computeDistance(c.tree, leaf, point); distance < minDistance {
			expected, minDistance = leaf, distance
		}
	}
	c.checkNearest(point, expected)
}

// computeDistance returns the distance from point to the centre of node n.
func computeDistance(tree *aabbtree.Tree, n int32, point geom.Vec3) float64 {
	offset := tree.Nodes[n].Box.Centre().Sub(point)
	return math.Sqrt(float64(offset.Dot(offset)))
}
