package containertree

import (
	"math"

	"example.com/broadphase/reference/geom"
)

// Sweep is one-axis sweep and prune (SAP). It calls visit for each pair of
// entities whose intervals overlap on axis (Bader §3.2.12). Pairs of two inactive
// entities are skipped: the document does not use them, and does not specify
// where they are filtered out (B-E9). The list must be sorted, and visit must not
// call methods of c.
//
// The open list contains the intervals that have started and have not yet been
// pruned. The cost is one comparison per overlap on axis, plus at most n − 1.
func (c *IntervalListContainer) Sweep(axis int, visit func(a, b *Entity)) {
	l := &c.lists[axis]
	open := c.scratch.intervals[:0]
	for current := l.first(); current != l.end(); current = current.next {
		c.Count.Comparisons += len(open)
		stillOpen := open[:0] // filter in place: the write index never passes the read index
		for _, earlier := range open {
			if earlier.End < current.Start { // prune: no later interval can overlap earlier either
				reportStep(c.Meter, Dropped, current.Entity, earlier.Entity, axis)
				continue
			}
			stillOpen = append(stillOpen, earlier)
			if current.Entity.isActive || earlier.Entity.isActive {
				reportStep(c.Meter, Met, current.Entity, earlier.Entity, axis)
				visit(current.Entity, earlier.Entity)
			}
		}
		open = append(stillOpen, current.Interval)
		reportStep(c.Meter, Opened, current.Entity, nil, axis)
	}
	c.scratch.intervals = open
}

// GetOverlappingBoundingBoxes is three-axis sweep and prune (§3.2.12). It adds to
// pairs every overlapping pair with at least one active entity. It sweeps x, z
// and y in that order, and intersects the three sets of pairs.
//
// The cost is proportional to the overlaps on each single axis. On flat ground, y
// alone has n(n−1)/2, so the document's O(n log n) is incorrect (B-E10).
func (c *IntervalListContainer) GetOverlappingBoundingBoxes(pairs *PairSet) {
	if c.numActives == 0 {
		return
	}
	pairsOnX, pairsOnXZ := &c.scratch.pairsOnX, &c.scratch.pairsOnXZ
	pairsOnX.Clear()
	pairsOnXZ.Clear()
	c.Sweep(geom.X, func(a, b *Entity) { pairsOnX.Add(a.id, b.id) })
	c.Sweep(geom.Z, func(a, b *Entity) {
		if pairsOnX.Has(a.id, b.id) {
			pairsOnXZ.Add(a.id, b.id)
		}
	})
	c.Sweep(geom.Y, func(a, b *Entity) {
		hit := pairsOnXZ.Has(a.id, b.id)
		c.Tested(a.id, b.id, hit)
		if hit {
			pairs.Add(a.id, b.id)
		}
	})
}

// SweepAndTest finds the same pairs as GetOverlappingBoundingBoxes with one sweep
// and a full AABB test for each candidate. The cost is proportional to the
// overlaps on axis alone, and no candidate is stored. It is not in the document.
func (c *IntervalListContainer) SweepAndTest(axis int, pairs *PairSet) {
	c.Sweep(axis, func(a, b *Entity) {
		if c.Test(a.id, b.id, &a.box, &b.box) {
			pairs.Add(a.id, b.id)
		}
	})
}

// BestAxis returns the axis with the fewest estimated overlaps, in O(n).
func (c *IntervalListContainer) BestAxis() int {
	bestAxis := geom.X
	minDensity := math.Inf(1)
	for axis := range c.lists {
		if density := c.estimateOverlapDensity(axis); density < minDensity {
			bestAxis = axis
			minDensity = density
		}
	}
	return bestAxis
}

// estimateOverlapDensity estimates how many intervals contain a typical point on
// axis: their total length divided by the range of their starts. It uses only the
// interquartile range of the list, to exclude outliers.
func (c *IntervalListContainer) estimateOverlapDensity(axis int) float64 {
	current := c.lists[axis].first()
	quarter := c.entityCount / 4
	for range quarter {
		current = current.next
	}
	firstStart := float64(current.Start)
	totalLength := 0.0
	for range c.entityCount - 2*quarter {
		totalLength += float64(current.End) - float64(current.Start)
		current = current.next
	}
	c.Count.Visits += c.entityCount - quarter
	if startRange := float64(current.prev.Start) - firstStart; startRange > 0 {
		return totalLength / startRange
	}
	return math.Inf(1)
}
