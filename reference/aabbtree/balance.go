package aabbtree

import "example.com/broadphase/reference/geom"

// Rule is a balance criterion for the boxes of two siblings. It returns 0 or 1 for
// the child that is too large, or None if they are balanced.
type Rule func(child0, child1 geom.AABB) int32

// VolumeCompare is the largest volume ratio of two siblings that counts as
// balanced.
const VolumeCompare = 3

// ByVolume is the volume-ratio [Rule] of the notes (Notes X6). A query is more
// likely to overlap a large box, so siblings should have similar volumes. A ratio
// of exactly VolumeCompare is balanced. So are any two flat boxes, because both
// volumes are 0, so a tree of flat boxes never rotates (X-E4).
func ByVolume(child0, child1 geom.AABB) int32 {
	v0, v1 := child0.Volume(), child1.Volume()
	switch {
	case v0 > VolumeCompare*v1:
		return 0
	case v1 > VolumeCompare*v0:
		return 1
	}
	return None
}

// TraversalDirection is the descent heuristic: it returns the child of inner node
// n whose centre is nearer to that of target, child 0 on a tie. If testRotation is
// set, larger is the child that is too large; otherwise, or if the children are
// balanced, it is None (Notes X7).
func (t *Tree) TraversalDirection(
	n int32, target geom.AABB, testRotation bool,
) (nearer, larger int32) {
	first := t.Nodes[n].Child
	box0, box1 := &t.Nodes[first].Box, &t.Nodes[first+1].Box
	nearer = first
	larger = None
	if computeCentreDistance(box0, &target) > computeCentreDistance(box1, &target) {
		nearer = first + 1
	}
	if testRotation && t.Balance != nil {
		if side := t.Balance(*box0, *box1); side != None {
			larger = first + side
		}
	}
	return nearer, larger
}

// computeCentreDistance returns the squared distance between the doubled centres
// of a and b.
func computeCentreDistance(a, b *geom.AABB) (sum float64) {
	for axis := range 3 {
		sum += computeSquare(computeDoubledCentre(a, axis) - computeDoubledCentre(b, axis))
	}
	return sum
}

// Descend is a greedy descent: it follows [Tree.TraversalDirection] from n to a
// leaf. It never backtracks, so the leaf is near target but need not be the
// nearest (X-E3). It costs O(d).
//
// If testRotation is set, larger is the topmost inner node that is too large and
// is on the path or a sibling of a node on it, or else None. A leaf that is too
// large is ignored, since it has no leaf to move. PhysX does not reset its flag in
// that case, and may then rotate a balanced node further down (X-E6).
func (t *Tree) Descend(n int32, target geom.AABB, testRotation bool) (leaf, larger int32) {
	larger = None
	for {
		t.Count.Visits++
		t.reportStep(Descended, n, None)
		if t.Nodes[n].IsLeaf() {
			return n, larger
		}
		nearer, flagged := t.TraversalDirection(n, target, testRotation && larger == None)
		if flagged != None && !t.Nodes[flagged].IsLeaf() {
			larger = flagged
			t.reportStep(Unbalanced, larger, None)
		}
		n = nearer
	}
}
