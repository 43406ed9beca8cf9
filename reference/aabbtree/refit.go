package aabbtree

import "example.com/broadphase/reference/geom"

// Refit is a bottom-up refit: it recomputes the box of n, and then those of its
// ancestors. It stops at the first unchanged box, since no box above that can
// change. It costs O(d) at worst.
func (t *Tree) Refit(n int32) {
	for n != None && t.refitNode(n) {
		t.reportStep(Refitted, n, None)
		n = t.Nodes[n].Parent
	}
}

// refitNode sets the box of n to the union of its objects or children, and reports
// whether the box changed.
func (t *Tree) refitNode(n int32) (changed bool) {
	t.Count.Visits++
	node := &t.Nodes[n]
	for axis := range 3 {
		var low, high float32
		if node.IsLeaf() {
			low, high = computeAxisBounds(t.Boxes, t.Blocks[node.Block].List(), axis)
		} else {
			a, b := &t.Nodes[node.Child].Box, &t.Nodes[node.Child+1].Box
			low = min(a.Min[axis], b.Min[axis])
			high = max(a.Max[axis], b.Max[axis])
		}
		changed = changed || low != node.Box.Min[axis] || high != node.Box.Max[axis]
		node.Box.Min[axis] = low
		node.Box.Max[axis] = high
	}
	return changed
}

// computeAxisBounds returns the interval on axis that covers boxes[i] for all i in
// indices, which must not be empty. Processing one axis at a time keeps low and
// high in registers.
func computeAxisBounds(boxes []geom.AABB, indices []int32, axis int) (low, high float32) {
	low = boxes[indices[0]].Min[axis]
	high = boxes[indices[0]].Max[axis]
	for _, i := range indices[1:] {
		low = min(low, boxes[i].Min[axis])
		high = max(high, boxes[i].Max[axis])
	}
	return low, high
}

// computeBounds returns the union of boxes[i] for all i in indices, which must not
// be empty.
func computeBounds(boxes []geom.AABB, indices []int32) (union geom.AABB) {
	for axis := range 3 {
		union.Min[axis], union.Max[axis] = computeAxisBounds(boxes, indices, axis)
	}
	return union
}

// computeDoubledCentre returns Min + Max of box on axis. Centres are only compared
// with each other, so the notes omit the division by 2 (Notes X7). The sum is a
// float64, so it cannot overflow.
func computeDoubledCentre(box *geom.AABB, axis int) float64 {
	return float64(box.Min[axis]) + float64(box.Max[axis])
}

// computeSquare returns x². The conversion prevents a fused multiply-add (FMA) with a
// later sum, so a tree has the same shape on every machine.
func computeSquare(x float64) float64 { return float64(x * x) }

// findMaxAxis returns the axis with the greatest value. Ties prefer x, then y.
func findMaxAxis(value [3]float64) int {
	best := geom.X
	for axis := range value {
		if value[axis] > value[best] {
			best = axis
		}
	}
	return best
}
