package treecase

import (
	"slices"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/boxcase"
	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/geom"
)

// Random is [RandomIn] for eight scenes with integer coordinates.
func Random(t *harness.T, check func(*aabbtree.Tree)) {
	RandomIn(t, slices.Repeat(harness.Places()[:1], 8), func(tree *aabbtree.Tree, _ harness.Place) { check(tree) })
}

// RandomIn runs check on a random tree of small boxes for each of transforms, on one
// from which objects were removed, and on coplanar and collinear boxes. It reports the smallest failing
// tree. The trees are built by insertion with rotations, so their node pools are not in tree order.
func RandomIn(t *harness.T, transforms []harness.Place, check func(*aabbtree.Tree, harness.Place)) {
	rng := t.Rand()
	checkScene := func(boxes []geom.AABB, transform harness.Place) {
		harness.Shrink(t, transform.Boxes(boxes), func(boxes []geom.AABB) {
			if len(boxes) > 0 {
				check(Grown(boxes, aabbtree.ByVolume), transform)
			}
		})
	}
	for _, transform := range transforms {
		checkScene(harness.SmallBoxes(rng, 40, 12), transform)
	}
	harness.Shrink(t, transforms[0].Boxes(harness.SmallBoxes(rng, 40, 12)), func(boxes []geom.AABB) {
		if len(boxes) > 0 {
			check(buildFragmentedTree(boxes), transforms[0])
		}
	})
	for _, boxes := range boxcase.GenerateFlatScenes(rng, 20, 30) {
		checkScene(boxes, transforms[0])
	}
}

// buildFragmentedTree inserts twice len(boxes) objects and removes the second half, so that the free
// lists of nodes and blocks are not empty.
func buildFragmentedTree(boxes []geom.AABB) *aabbtree.Tree {
	n := len(boxes)
	tree := Grown(slices.Concat(boxes, harness.Place{Unit: 1, Origin: [3]float64{50, 0, 0}}.Boxes(boxes)), aabbtree.ByVolume)
	for i := range n {
		Must(tree.Remove(n + i))
	}
	tree.Boxes, tree.LeafOf = tree.Boxes[:n], tree.LeafOf[:n]
	return tree
}

// Large runs check on a tree with more than 256 objects, nodes and blocks, and on left-deep
// and right-deep degenerate trees, of which the deepest overflow a fixed stack of 1,024 nodes. last is
// the index of the last inserted object.
func Large(t *harness.T, check func(tree *aabbtree.Tree, last int)) {
	for _, boxes := range [][]geom.AABB{harness.SmallBoxes(t.Rand(), 3*harness.Crowd, 40), MakeSpacedBoxRow(harness.Crowd, 3), MakeSpacedBoxRow(harness.Crowd, -3)} {
		harness.Shorten(t, boxes, func(boxes []geom.AABB) { check(Grown(boxes, nil), len(boxes)-1) })
	}
	for deepSide := range int32(2) {
		harness.Shorten(t, MakeSpacedBoxRow(1100, 3), func(boxes []geom.AABB) { check(buildChain(boxes, deepSide), len(boxes)-1) })
	}
}

// buildChain builds a tree of the maximum depth in O(n): every leaf stores one object, and only child
// deepSide of a node can be an inner node. The last of boxes is in a deepest leaf.
func buildChain(boxes []geom.AABB, deepSide int32) *aabbtree.Tree {
	tree := aabbtree.NewTree()
	n := tree.NewPair(aabbtree.None)
	for i, box := range boxes {
		Must(tree.Admit(i, box))
		leaf := n
		if i < len(boxes)-1 {
			child := tree.NewPair(n)
			tree.Nodes[n].Child = child
			n = child + deepSide
			leaf = aabbtree.Sibling(n)
		}
		tree.MakeLeaf(leaf, aabbtree.Indices{Count: 1, Index: [aabbtree.LeafSize]int32{int32(i)}})
	}
	tree.Refit(tree.Nodes[n].Parent)
	return tree
}

// Cuts reports whether the centre of any box equals, on some axis, the centre of the
// bounds of boxes.
func Cuts(boxes []geom.AABB) bool {
	middle := geom.Bounds(boxes).Centre()
	return slices.ContainsFunc(boxes, func(b geom.AABB) bool {
		d := b.Centre().Sub(middle)
		return slices.Contains(d[:], 0)
	})
}

// Pick returns boxes[i] for each i in indices.
func Pick(boxes []geom.AABB, indices []int32) (selected []geom.AABB) {
	for _, i := range indices {
		selected = append(selected, boxes[i])
	}
	return selected
}
