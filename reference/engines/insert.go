package engines

import (
	"math"

	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

// The steps of an insertion.
const (
	Priced  trace.Kind = "priced"  // the SAH cost of the node with this Box as the sibling was evaluated
	Joined  trace.Kind = "joined"  // leaf A has a new parent with this Box, and its ancestors are refitted
	Swapped trace.Kind = "swapped" // a rotation has shrunk a node to this Box
)

// Grow builds incrementally: it inserts boxes in order, each with its index as its
// id, and returns t.
func (t *Tree) Grow(boxes []geom.AABB) *Tree {
	for id, box := range boxes {
		t.Insert(&Node{Box: box, ID: id})
	}
	return t
}

// Insert is incremental BVH insertion: it selects a sibling for leaf, creates a
// parent for the two, and refits and rotates the ancestors. It costs O(depth).
func (t *Tree) Insert(leaf *Node) {
	if t.Root == nil {
		t.Root = leaf
		leaf.Parent = nil
		return
	}
	sibling := t.Sibling(leaf.Box)
	parent := t.allocateNode()
	t.replaceNode(sibling, parent)
	parent.setChild(0, sibling)
	parent.setChild(1, leaf)
	parent.refit()
	t.refitAncestors(parent.Parent)
	t.Report(trace.Step{Kind: Joined, A: leaf.ID, B: trace.None, Box: parent.Box})
	for n := parent; n != nil && !t.NoRotation; n = n.Parent {
		t.Rotate(n)
	}
}

// Sibling selects the sibling of a new leaf whose AABB is box, by the surface area
// heuristic (SAH). The cost of a node n is the increase in [Tree.Cost]:
//
//	cost(n) = Area(n ∪ box) + inheritedCost(n),
//
// where inheritedCost is the total area increase of n's ancestors. The descent is
// greedy: it selects the lowest cost on one path from the root, whereas branch and
// bound would search both children. It stops when the lower bound, inheritedCost +
// Area(box), reaches bestCost.
func (t *Tree) Sibling(box geom.AABB) (best *Node) {
	bestCost := math.Inf(1)
	inheritedCost := 0.0
	for n := t.Root; n != nil && inheritedCost+Area(box) < bestCost; n = t.selectChild(n, box) {
		t.Report(trace.Step{Kind: Priced, A: trace.None, B: trace.None, Box: n.Box})
		if cost := inheritedCost + Area(n.Box.Union(box)); cost < bestCost {
			best = n
			bestCost = cost
		}
		inheritedCost += computeAreaIncrease(n, box)
	}
	return best
}

// selectChild returns the child of n with the smaller surface area increase from
// containing box, or on a tie the smaller child. For a leaf it returns nil.
func (t *Tree) selectChild(n *Node, box geom.AABB) *Node {
	if n.IsLeaf() {
		return nil
	}
	t.Count.Visits += 2
	a, b := n.Child[0], n.Child[1]
	increaseA, increaseB := computeAreaIncrease(a, box), computeAreaIncrease(b, box)
	if increaseA < increaseB || (increaseA == increaseB && Area(a.Box) <= Area(b.Box)) {
		return a
	}
	return b
}

// computeAreaIncrease returns the surface area that n would gain by containing
// box.
func computeAreaIncrease(n *Node, box geom.AABB) float64 { return Area(n.Box.Union(box)) - Area(n.Box) }

// Remove unlinks leaf, replaces its parent by its sibling, and refits. It costs
// O(depth).
func (t *Tree) Remove(leaf *Node) {
	parent := leaf.Parent
	if parent == nil {
		t.Root = nil
		return
	}
	sibling := parent.Child[1-leaf.getChildIndex()]
	t.replaceNode(parent, sibling)
	t.refitAncestors(sibling.Parent)
	t.freeNode = parent
}

// replaceNode links n to the parent of old, replacing old.
func (t *Tree) replaceNode(old, n *Node) {
	if old.Parent == nil {
		t.Root = n
		n.Parent = nil
		return
	}
	old.Parent.setChild(old.getChildIndex(), n)
}

// refitAncestors is a bottom-up refit of n and its ancestors. It stops at the
// first unchanged box.
func (t *Tree) refitAncestors(n *Node) {
	for ; n != nil; n = n.Parent {
		t.Count.Visits++
		before := n.Box
		n.refit()
		if n.Box == before {
			return
		}
	}
}

// allocateNode reuses freeNode, a free list of one node, so that a reinsertion
// allocates nothing.
func (t *Tree) allocateNode() *Node {
	n := t.freeNode
	if n == nil {
		return &Node{}
	}
	t.freeNode = nil
	return n
}
