package engines

import "example.com/broadphase/reference/geom"

// Search is a box query by depth-first traversal: it calls onOverlap with every
// leaf whose box overlaps box.
func (t *Tree) Search(box geom.AABB, onOverlap func(leaf *Node)) {
	if t.Root != nil {
		t.searchSubtree(t.Root, &box, onOverlap)
	}
}

func (t *Tree) searchSubtree(n *Node, box *geom.AABB, onOverlap func(leaf *Node)) {
	t.Count.Visits++
	switch {
	case !geom.Meets(&n.Box, box):
	case n.IsLeaf():
		onOverlap(n)
	default:
		t.searchSubtree(n.Child[0], box, onOverlap)
		t.searchSubtree(n.Child[1], box, onOverlap)
	}
}

// appendSelfPairs is BVH self-collision: it appends the overlapping pairs of
// leaves in the subtree n. Two leaves have exactly one lowest common ancestor, so
// each pair is tested at most once.
func (t *Tree) appendSelfPairs(n *Node, dst []geom.Pair) []geom.Pair {
	if n == nil || n.IsLeaf() {
		return dst
	}
	dst = t.appendSelfPairs(n.Child[0], dst)
	dst = t.appendSelfPairs(n.Child[1], dst)
	return t.appendCrossPairs(n.Child[0], n.Child[1], dst)
}

// appendCrossPairs is the tree-versus-tree traversal: it appends the overlapping
// pairs that have one leaf in the subtree a and one in the subtree b.
func (t *Tree) appendCrossPairs(a, b *Node, dst []geom.Pair) []geom.Pair {
	if a.IsLeaf() && b.IsLeaf() {
		if t.Test(a.ID, b.ID, &a.Box, &b.Box) {
			dst = append(dst, geom.MakePair(a.ID, b.ID))
		}
		return dst
	}
	t.Count.Visits++
	if !geom.Meets(&a.Box, &b.Box) {
		return dst
	}
	if a.IsLeaf() || (!b.IsLeaf() && Area(b.Box) > Area(a.Box)) {
		a, b = b, a // descend into the larger node
	}
	dst = t.appendCrossPairs(a.Child[0], b, dst)
	return t.appendCrossPairs(a.Child[1], b, dst)
}
