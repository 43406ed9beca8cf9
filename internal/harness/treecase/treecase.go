// Package treecase provides the fixtures, the tree notation and the assertions for the AABB tree
// exercises.
package treecase

import (
	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/geom"
)

// Row returns a cube of size 2 with its lowest x at each of xs. Every cube covers y[0,2]. Those
// with an even index cover z[-1,1], and the others z[0,2].
func Row(xs ...float32) (boxes []geom.AABB) {
	for i, x := range xs {
		z := float32(i%2) - 1
		boxes = append(boxes, geom.Box(x, 0, z, x+2, 2, z+2))
	}
	return boxes
}

// MakeSpacedBoxRow returns a [Row] of boxCount cubes, at x = 0, spacing, 2·spacing and so on.
func MakeSpacedBoxRow(boxCount, spacing int) []geom.AABB {
	xs := make([]float32, boxCount)
	for i := range xs {
		xs[i] = float32(i * spacing)
	}
	return Row(xs...)
}

// Halves returns the two halves of box along axis, to display a split plane.
func Halves(box geom.AABB, axis int) []geom.AABB {
	low, high := box, box
	low.Max[axis], high.Min[axis] = box.Centre()[axis], box.Centre()[axis]
	return []geom.AABB{low, high}
}

// Built builds a tree over a copy of boxes with [aabbtree.Build].
func Built(boxes []geom.AABB) *aabbtree.Tree {
	tree, err := aabbtree.Build(boxes)
	Must(err)
	return tree
}

// Grown inserts boxes in order into a tree with the balancing rule, which may be nil.
func Grown(boxes []geom.AABB, rule aabbtree.Rule) *aabbtree.Tree {
	tree := &aabbtree.Tree{Balance: rule}
	for i, box := range boxes {
		Must(tree.Insert(i, box))
	}
	return tree
}

// Must panics if err is not nil, which indicates that the reference code rejected a case's input.
func Must(err error) {
	if err != nil {
		panic(err)
	}
}

// Nodes returns the indices of the leaves and of the inner nodes of tree.
func Nodes(tree *aabbtree.Tree) (leaves, inner []int32) {
	tree.Walk(func(n int32, _ int) {
		if tree.Nodes[n].IsLeaf() {
			leaves = append(leaves, n)
		} else {
			inner = append(inner, n)
		}
	})
	return leaves, inner
}

// Cheap fails the case with advice if call executes more than limit statements of the
// answer.
func Cheap(t *harness.T, limit int, advice string, call func()) {
	if statementCount := t.Cost(call); statementCount > limit {
		t.Failf("ran %d statements, expected at most %d: %s", statementCount, limit, advice)
	}
}
