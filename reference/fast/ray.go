package fast

import (
	"math"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
)

// A ray is a cast precomputed for a conservative SIMD slab test. On each axis,
// the cast crosses the near plane and the far plane of an AABB at the time
//
//	(origin − plane coordinate) · scale,
//
// where scale is about −1/direction. That is [broad.Cast.ComputeHitInterval] in float32, with a
// reciprocal instead of a division. Rounding must not lose a hit, so near times are
// biased down and far times up. The exact test, intersectLeaf, rejects the false positives.
type ray struct {
	nearPlanes, farPlanes [3]slabPlane
	tMin, tMax            float32 // the ray interval
}

// A slabPlane stores the coefficients for the crossing time of one plane of an AABB.
type slabPlane struct {
	origin, scale float32
	rowOffset     uint32 // the byte offset in a node of the plane's coordinates
}

const (
	slabEpsilon  = 1.0 / (1 << 19) // exceeds the relative rounding error of a crossing time
	maxSlabValue = 1 << 100        // adding a smaller magnitude to a finite float32 never overflows
)

// initPlanes computes the slab planes for c. It does not set the ray interval.
//
// If a component of the direction is 0, the far plane's scale is infinite, and a ray in
// that plane computes the time 0·∞ = NaN. The kernel ignores NaN, which is correct: the
// ray never crosses the plane.
func (r *ray) initPlanes(c *broad.Cast) {
	corners := [2]*geom.Vec3{&c.Box.Min, &c.Box.Max}
	for axis := range uint32(3) {
		scale := -1 / c.Direction[axis]
		signBit := math.Float32bits(c.Direction[axis]) >> 31
		near, far := &r.nearPlanes[axis], &r.farPlanes[axis]
		near.origin = corners[1-signBit][axis]
		near.scale = scale * (1 - slabEpsilon)
		near.rowOffset = (3*signBit + axis) * rowBytes
		far.origin = corners[signBit][axis]
		far.scale = scale * (1 + slabEpsilon)
		far.rowOffset = (3*(1-signBit) + axis) * rowBytes
		if near.origin*near.origin+scale*scale >= maxSlabValue {
			near.clamp(signBit == 1)
		}
	}
}

// clamp limits the coefficients of a near plane, so that a finite crossing time does not
// overflow to infinity. It can only decrease that time, so the test stays conservative.
func (p *slabPlane) clamp(isDirectionNegative bool) {
	p.scale = min(max(-maxSlabValue, p.scale), maxSlabValue)
	if isDirectionNegative {
		p.origin = min(p.origin, maxSlabValue)
	} else {
		p.origin = max(p.origin, -maxSlabValue)
	}
}

// A traversalQueue is the queue of a breadth-first ray traversal, as parallel arrays.
// It stores the intersected nodes, level by level, and then the candidate leaves.
type traversalQueue struct {
	refs       []nodeRef
	entryTimes []float32      // for each leaf, a lower bound of the time of impact
	keys       []candidateKey // scratch memory of updateClosestHit
}

func newTraversalQueue(size int) traversalQueue {
	return traversalQueue{refs: make([]nodeRef, size), entryTimes: make([]float32, size), keys: make([]candidateKey, size)}
}

// collectCandidates traverses all trees with q.ray, and returns the range of q.queue
// that contains the candidate leaves. If the queue overflows, it doubles the queue and retries.
func (q *queryContext) collectCandidates() (begin, end int) {
	for {
		if begin, end = traverseRay(&q.ray, &q.queryState.rayView, &q.queue); end >= 0 {
			q.testCount += begin
			return begin, end
		}
		q.queue = newTraversalQueue(2 * len(q.queue.refs))
	}
}
