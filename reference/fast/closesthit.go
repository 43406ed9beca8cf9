package fast

import (
	"math"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
)

// findClosestHit runs breadth-first traversals over consecutive ray intervals of growing length.
//
// The usual front-to-back traversal with early termination needs an unpredictable
// branch for each node. This one visits every node that a short interval intersects,
// without such a branch. If that interval has no hit, it continues with a longer one.
func (q *queryContext) findClosestHit(c *broad.Cast) compactHit {
	view := &q.queryState.rayView
	q.ray.initPlanes(c)
	q.ray.initInterval(c, firstIntervalScale*view.leafNodeSize)
	closest := noHit
	for {
		closest = q.updateClosestHit(closest, c)
		if float32(closest.time) <= q.ray.tMax || !q.ray.advanceInterval(c, &view.bounds, closest.time) {
			return closest
		}
	}
}

// updateClosestHit returns the earliest of closest and the hits in the current ray interval. The
// exact test is expensive, so it starts with the nearest candidate, which usually culls the others.
func (q *queryContext) updateClosestHit(closest compactHit, c *broad.Cast) compactHit {
	begin, end := q.collectCandidates()
	candidates := q.queue.refs[begin:end]
	keys := q.queue.keys[begin:end]
	nearestIndex := q.queryState.rayView.computeKeys(keys, candidates, q.queue.entryTimes[begin:end], c.Skip)
	if nearestIndex < 0 {
		return closest
	}
	keys[nearestIndex] = skippedKey
	closest = selectCloserHit(closest, q.intersectLeaf(c, candidates[nearestIndex]))
	cutoff := closest.computeCutoffKey()
	for i, key := range keys {
		if key < cutoff {
			closest = selectCloserHit(closest, q.intersectLeaf(c, candidates[i]))
			cutoff = closest.computeCutoffKey()
		}
	}
	return closest
}

// computeKeys sets keys[i] to the candidateKey of candidates[i], and returns the
// index of the lowest key, or −1 if all candidates are in skippedIDs.
func (v *rayTraversalView) computeKeys(keys []candidateKey, candidates []nodeRef, entryTimes []float32, skippedIDs []int) (nearestIndex int) {
	keys = keys[:len(candidates)]
	entryTimes = entryTimes[:len(candidates)]
	nearestIndex = -1
	minKey := skippedKey
	for i, ref := range candidates {
		id := v.getProxy(ref).id
		key := newCandidateKey(entryTimes[i], id)
		for _, skippedID := range skippedIDs {
			if int(id) == skippedID {
				key = skippedKey
			}
		}
		keys[i] = key
		if key < minKey {
			nearestIndex = i
		}
		minKey = min(minKey, key)
	}
	return nearestIndex
}

// A candidateKey is a packed sort key that orders leaves by entry time and then by id.
// Times are never negative, so their IEEE 754 bits have the same order as their values.
type candidateKey uint64

// skippedKey marks a candidate that needs no exact test.
const skippedKey candidateKey = math.MaxUint64

func newCandidateKey(time float32, id proxyID) candidateKey {
	return candidateKey(math.Float32bits(time))<<32 | candidateKey(uint32(id))
}

// computeCutoffKey returns a key such that no candidate with that key or a higher one is closer than h.
func (h compactHit) computeCutoffKey() candidateKey {
	id := proxyID(math.MaxInt32) // equal times in float32 may differ in float64
	if h.time == 0 {
		id = h.id // only a lower id can replace h
	}
	return newCandidateKey(float32(h.time), id)
}

// initInterval sets the first ray interval, in which c travels at most distance on its dominant axis.
func (r *ray) initInterval(c *broad.Cast, distance float32) {
	d := &c.Direction
	maxSpeed := math.Float32frombits(max(toAbsBits(d[0]), toAbsBits(d[1]), toAbsBits(d[2])))
	r.tMin = 0
	r.tMax = math.Float32frombits(min(toAbsBits(float32(c.Reach)), toAbsBits(distance/maxSpeed)))
}

// toAbsBits returns the IEEE 754 bits of |x|. They have the order of the
// magnitudes, with NaN as the greatest, and integer min and max are faster.
func toAbsBits(x float32) uint32 { return math.Float32bits(x) &^ (1 << 31) }

// advanceInterval sets the next ray interval, and reports whether any of the ray remains
// before closestTime. It clips the ray to sceneBounds, and the interval
// length grows geometrically, so there are few intervals.
func (r *ray) advanceInterval(c *broad.Cast, sceneBounds *geom.AABB, closestTime float64) bool {
	if float32(c.Reach) <= r.tMax {
		return false
	}
	tNear, tFar, _ := c.ComputeHitInterval(sceneBounds)
	tEnd := float32(min(tFar, closestTime))
	if tNear > tFar || tEnd <= r.tMax {
		return false
	}
	length := intervalGrowthFactor * (r.tMax - r.tMin)
	r.tMin = max(r.tMax, float32(tNear))
	r.tMax = tEnd
	if t := r.tMin + max(length, (tEnd-r.tMin)/minIntervalDivisor); r.tMin < t && t < tEnd {
		r.tMax = t
	}
	return true
}
