// Package brute is the brute-force broad phase: it tests all n(n−1)/2 pairs.
//
// It is too slow for a game, but simple enough to verify by reading. That makes it
// the test oracle: every other structure of the course is checked against it.
package brute

import (
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

// Phase is brute force as a [broad.Phase]. The embedded table supplies Insert,
// Update, Remove and Validate; there is no other state.
type Phase struct {
	broad.Table
	trace.Meter
}

// New returns an empty Phase.
func New() *Phase { return &Phase{} }

// Pairs appends every overlapping pair to dst. It tests each pair of slots i < j
// once, so it makes n(n−1)/2 tests regardless of the boxes' positions.
func (p *Phase) Pairs(dst []geom.Pair) []geom.Pair {
	ids, boxes := p.IDs, p.Boxes
	for i := range boxes {
		for j := i + 1; j < len(boxes); j++ {
			if p.Test(ids[i], ids[j], &boxes[i], &boxes[j]) {
				dst = append(dst, geom.MakePair(ids[i], ids[j]))
			}
		}
	}
	return dst
}

// Query appends the ids of the boxes that overlap box to dst. It makes n tests.
func (p *Phase) Query(box geom.AABB, dst []int) ([]int, error) {
	if err := box.Check(); err != nil {
		return dst, err
	}
	for i, id := range p.IDs {
		if p.Test(id, trace.None, &p.Boxes[i], &box) {
			dst = append(dst, id)
		}
	}
	return dst, nil
}

// Pairs returns the overlapping pairs of boxes, by index and sorted. It is the test
// oracle as a function: the loop of [Phase.Pairs] without counters or an observer. The
// boxes are not validated.
func Pairs(boxes []geom.AABB) []geom.Pair {
	var pairs []geom.Pair
	for i := range boxes {
		for j := i + 1; j < len(boxes); j++ {
			if geom.Overlap(boxes[i], boxes[j]) {
				pairs = append(pairs, geom.Pair{A: i, B: j})
			}
		}
	}
	return pairs
}
