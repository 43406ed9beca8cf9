package engines

import (
	"errors"
	"fmt"

	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

// Node is a BVH node: a leaf with one object, or an inner node with two children.
type Node struct {
	Box    geom.AABB
	Parent *Node    // the parent node; nil at the root
	Child  [2]*Node // the child nodes; both nil in a leaf
	ID     int      // the id of a leaf's object

	hasMoved bool // in a FatTree: the leaf's cached candidates are stale
}

// IsLeaf reports whether n has no children.
func (n *Node) IsLeaf() bool { return n.Child[0] == nil }

// getChildIndex returns the index of n in n.Parent.Child: 0 or 1.
func (n *Node) getChildIndex() int {
	if n.Parent.Child[0] == n {
		return 0
	}
	return 1
}

// setChild sets n.Child[side] and child.Parent.
func (n *Node) setChild(side int, child *Node) {
	n.Child[side] = child
	child.Parent = n
}

// refit sets an inner node's box to the union of its children's boxes.
func (n *Node) refit() { n.Box = n.Child[0].Box.Union(n.Child[1].Box) }

// Tree is a dynamic binary BVH with one object per leaf. These invariants hold
// between edits:
//
//	an inner node's box is exactly the union of its children's;
//	the Parent of both children of n is n.
//
// Its methods do not validate their arguments. The zero Tree is empty.
type Tree struct {
	Root       *Node
	NoRotation bool // disables rotations, for comparison
	trace.Meter

	freeNode *Node // the inner node that the last removal freed
}

// Area returns the surface area of b. It is zero only for a line or a point.
func Area(b geom.AABB) float64 {
	x, y, z := b.Extent(geom.X), b.Extent(geom.Y), b.Extent(geom.Z)
	// The conversions prevent a fused multiply-add (FMA), so that every machine
	// breaks ties identically and builds the same tree.
	return 2 * (float64(x*y) + float64(y*z) + float64(z*x))
}

// Walk is a pre-order traversal: it calls visit on every node, parents before
// children. The root has depth 0.
func (t *Tree) Walk(visit func(n *Node, depth int)) {
	if t.Root != nil {
		walkSubtree(t.Root, 0, visit)
	}
}

func walkSubtree(n *Node, depth int, visit func(n *Node, depth int)) {
	visit(n, depth)
	if !n.IsLeaf() {
		walkSubtree(n.Child[0], depth+1, visit)
		walkSubtree(n.Child[1], depth+1, visit)
	}
}

// Depth returns the number of edges from the root to the deepest leaf. It costs
// O(n).
func (t *Tree) Depth() (maxDepth int) {
	t.Walk(func(_ *Node, depth int) { maxDepth = max(maxDepth, depth) })
	return maxDepth
}

// Cost returns the SAH cost, which insertion and rotation minimize: the total
// surface area of the inner nodes. Leaves are excluded, because their area is the
// same in every tree of the same boxes. It costs O(n).
func (t *Tree) Cost() (cost float64) {
	t.Walk(func(n *Node, _ int) {
		if !n.IsLeaf() {
			cost += Area(n.Box)
		}
	})
	return cost
}

// Validate checks the invariants. It costs O(n).
func (t *Tree) Validate() (err error) {
	if t.Root != nil && t.Root.Parent != nil {
		return errors.New("the root has a parent")
	}
	t.Walk(func(n *Node, depth int) {
		switch {
		case err != nil || n.IsLeaf():
		case n.Child[0].Parent != n || n.Child[1].Parent != n:
			err = fmt.Errorf("a child of the node %v at depth %d has the wrong Parent link", n.Box, depth)
		case n.Box != n.Child[0].Box.Union(n.Child[1].Box):
			err = fmt.Errorf("the node %v at depth %d is not the union of its children", n.Box, depth)
		}
	})
	return err
}
