package sectors

import (
	"slices"

	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

// An ExactGrid is an octant partition without false negatives. It extends the
// article's grid by inserting a box into every sector that the box overlaps.
//
// Two overlapping boxes therefore share at least one list. They may share several,
// so only their [Owner] sector reports the pair. Planes and boxes are both in world
// space, because subtracting a camera position would cause rounding errors.
// The zero ExactGrid is empty.
type ExactGrid struct {
	CameraAlignedCollisionGrid

	// A node has no box field, so boxes is a parallel array in list order:
	// node i of list k has the box boxes[listOffsets[k]+i].
	boxes       []geom.AABB
	listOffsets [NumCollisionAreas]int
	nodes       []CollisionObject // the node pool, ordered by list
}

// A sectorRange is the pair of sectors that contain a box's Min and Max corners.
type sectorRange struct{ minSector, maxSector int }

func newSectorRange(box *geom.AABB, planes geom.Vec3) sectorRange {
	return sectorRange{Sector(box.Min, planes), Sector(box.Max, planes)}
}

// contains reports whether the box overlaps sector k. Its Min must be low on each
// axis where k is low, and its Max must be high on each axis where k is high.
func (s sectorRange) contains(k int) bool {
	// A sector's number has a bit set for each axis on which it is low.
	minIsLowEnough := (k & s.minSector) == k
	maxIsHighEnough := (k & s.maxSector) == s.maxSector
	return minIsLowEnough && maxIsHighEnough
}

// Owner deduplicates pairs by the reference point method. It returns the sector
// that reports the overlapping boxes a and b: the one that contains the minimum
// corner of their intersection. That point is in both boxes, so both are in its list.
func Owner(a, b geom.AABB, planes geom.Vec3) int {
	return Sector(a.Intersection(b).Min, planes)
}

// Build rebuilds the lists from scratch, for planes that intersect at the point
// planes. boxes[i] must be valid, and has the id ids[i]. Build costs O(n), and
// allocates only when the node count exceeds the pool's capacity.
func (e *ExactGrid) Build(ids []int, boxes []geom.AABB, planes geom.Vec3) {
	e.ActualGridVariance = planes
	clear(e.NumObjects[:])
	e.ResetAllCollisionLists()
	e.allocateLists(computeListLengths(boxes, planes))
	for i := range boxes {
		s := newSectorRange(&boxes[i], planes)
		for k := range NumCollisionAreas {
			if s.contains(k) {
				e.appendNode(ids[i], boxes[i], k)
			}
		}
	}
}

// allocateLists sizes the node pool and computes listOffsets as a prefix sum of
// lengths. It must precede the appends: growing the pool later would reallocate
// it and leave stale links.
func (e *ExactGrid) allocateLists(lengths [NumCollisionAreas]int) {
	total := 0
	for k, n := range lengths {
		e.listOffsets[k] = total
		total += n
	}
	e.nodes = slices.Grow(e.nodes[:0], total)[:total]
	e.boxes = slices.Grow(e.boxes[:0], total)[:total]
}

// appendNode initialises the next pool node of list k for box, and links it.
func (e *ExactGrid) appendNode(id int, box geom.AABB, k int) {
	index := e.listOffsets[k] + e.NumObjects[k]
	e.boxes[index] = box
	e.nodes[index] = CollisionObject{ObjectID: id}
	e.UpdateCollisionList(&e.nodes[index], k)
}

// computeListLengths returns the number of boxes that overlap each sector.
func computeListLengths(boxes []geom.AABB, planes geom.Vec3) (lengths [NumCollisionAreas]int) {
	for i := range boxes {
		s := newSectorRange(&boxes[i], planes)
		for k := range lengths {
			if s.contains(k) {
				lengths[k]++
			}
		}
	}
	return lengths
}

// Pairs appends every overlapping pair to dst exactly once. It tests the pairs
// that [CameraAlignedCollisionGrid.VisitPairs] visits, in the same order.
func (e *ExactGrid) Pairs(dst []geom.Pair) []geom.Pair {
	for k := range NumCollisionAreas {
		if !e.beginSector(k) {
			continue
		}
		boxIndex := e.listOffsets[k]
		for node := e.Head[k]; node != nil; node = node.Next {
			id := node.ObjectID
			appendPair := func(other int) { dst = append(dst, geom.MakePair(id, other)) }
			e.scan(id, e.boxes[boxIndex], k, node.Next, boxIndex+1, appendPair)
			boxIndex++
		}
	}
	return dst
}

// Query appends the id of every box that overlaps box to dst exactly once. It
// scans the lists of the sectors that box overlaps. box must be valid.
func (e *ExactGrid) Query(box geom.AABB, dst []int) []int {
	s := newSectorRange(&box, e.ActualGridVariance)
	appendID := func(other int) { dst = append(dst, other) }
	for k := range NumCollisionAreas {
		if s.contains(k) {
			e.scan(trace.None, box, k, e.Head[k], e.listOffsets[k], appendID)
		}
	}
	return dst
}

// scan tests box against list k from node to the tail, and calls onHit for each
// overlap whose [Owner] is k. The box of node is e.boxes[boxIndex].
func (e *ExactGrid) scan(
	id int, box geom.AABB, k int, node *CollisionObject, boxIndex int, onHit func(other int),
) {
	for ; node != nil; node = node.Next {
		other := &e.boxes[boxIndex]
		boxIndex++
		if !e.Test(id, node.ObjectID, &box, other) {
			continue
		}
		if owner := Owner(box, *other, e.ActualGridVariance); owner == k {
			onHit(node.ObjectID)
		} else {
			e.Report(trace.Step{Kind: Repeat, A: id, B: node.ObjectID, Place: owner})
		}
	}
}
