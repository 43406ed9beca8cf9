package fast

import "example.com/broadphase/reference/geom"

// A buildRange is a range of bvhBuilder.entries and the state of its resumable split.
// A split has three steps: choose the kind of key from a sample, assign each entry
// its key, and quickselect the smallest keys to the left of splitIndex.
type buildRange struct {
	begin, end int
	splitIndex int // the partition index; 0 until all keys are assigned

	centroidAxis    int  // the axis of the sort key in a centroid split
	isExtentSplit   bool // the sort key is the extent instead of the centroid
	extentAxis      int  // the axis of the sort key in an extent split
	extentThreshold float32
	shortBoxCount   int // the number of entries whose extent is at most extentThreshold

	assignedKeyCount int
	quickselect      quickselect
}

func newBuildRange(begin, end int) buildRange { return buildRange{begin: begin, end: end} }

func (r *buildRange) isSplit() bool { return r.splitIndex > 0 && r.quickselect.isDone() }

// splitRange continues the split of r until it is complete or the cost reaches budget.
func (b *bvhBuilder) splitRange(r *buildRange, budget int) (cost int) {
	entries := b.entries[r.begin:r.end]
	if r.assignedKeyCount == 0 {
		cost += b.chooseSplitKey(r)
	}
	for r.splitIndex == 0 {
		n := min(len(entries)-r.assignedKeyCount, budget)
		b.assignKeys(r, entries[r.assignedKeyCount:r.assignedKeyCount+n])
		r.assignedKeyCount += n
		cost += n
		if r.assignedKeyCount < len(entries) {
			return cost
		}
		r.chooseSplitIndex()
	}
	return cost + r.quickselect.advance(entries, budget-cost)
}

// chooseSplitKey selects the split axis of r. If some boxes are too long for any
// plane to separate them, it selects a split by extent, which isolates those boxes.
func (b *bvhBuilder) chooseSplitKey(r *buildRange) (cost int) {
	stats, cost := b.sampleStats(b.entries[r.begin:r.end])
	r.centroidAxis = stats.chooseCentroidAxis()
	if axis, ok := stats.findExtentAxis(r.centroidAxis); ok && r.end-r.begin >= minExtentSplitSize {
		r.isExtentSplit = true
		r.extentAxis = axis
		r.extentThreshold = stats.centroidSpread[axis] / extentThresholdDivisor
	}
	return cost
}

func (b *bvhBuilder) assignKeys(r *buildRange, entries []sortEntry) {
	primRefs := b.primRefs
	if !r.isExtentSplit {
		axis := r.centroidAxis
		for i, e := range entries {
			entries[i] = e.withKey(primRefs[e.primRefIndex()].centroid[axis])
		}
		return
	}
	for i, e := range entries {
		extent := primRefs[e.primRefIndex()].extent[r.extentAxis]
		entries[i] = e.withKey(extent)
		r.shortBoxCount += int(geom.Bit(extent <= r.extentThreshold))
	}
}

// chooseSplitIndex sets splitIndex to a node boundary. If a split by extent would
// leave one side empty, it resets r for a split by centroid instead.
func (r *buildRange) chooseSplitIndex() {
	splitIndex := findAlignedMedian(r.begin, r.end)
	if r.isExtentSplit {
		splitIndex = r.begin + r.shortBoxCount/lanes*lanes
	}
	if splitIndex <= r.begin || splitIndex >= r.end {
		r.isExtentSplit = false
		r.assignedKeyCount = 0
		return
	}
	r.splitIndex = splitIndex
	r.quickselect = quickselect{end: r.end - r.begin, targetRank: splitIndex - r.begin}
}

// findAlignedMedian returns the index nearest to the middle of [begin, end) among
// the boundaries of the largest subtrees that have a boundary inside that range.
func findAlignedMedian(begin, end int) int {
	shift := 0 // those subtrees have 2^shift leaves
	for begin>>(shift+laneBits) != (end-1)>>(shift+laneBits) {
		shift += laneBits
	}
	first := begin>>shift + 1
	last := (end - 1) >> shift
	nearest := ((begin+end)>>shift + 1) / 2
	return min(max(first, nearest), last) << shift
}

// rangeStats stores per-axis statistics of a sample of a range's boxes.
type rangeStats struct {
	centroidSpread                   geom.Vec3 // the size of the centroid bounds
	meanExtent, minExtent, maxExtent geom.Vec3
}

// sampleStats computes rangeStats from a strided sample of entries.
func (b *bvhBuilder) sampleStats(entries []sortEntry) (stats rangeStats, cost int) {
	stride := min(max(1, len(entries)/minSplitSamples), maxSplitSampleStride)
	weight := float32(stride) / float32(len(entries)+stride)
	for axis := range 3 {
		minCentroid, maxCentroid := inf, -inf
		minExtent, maxExtent := inf, float32(0)
		var meanExtent float32
		for i := 0; i < len(entries); i += stride {
			ref := &b.primRefs[entries[i].primRefIndex()]
			centroid := ref.centroid[axis]
			extent := ref.extent[axis]
			minCentroid, maxCentroid = min(minCentroid, centroid), max(maxCentroid, centroid)
			minExtent, maxExtent = min(minExtent, extent), max(maxExtent, extent)
			meanExtent += float32(extent * weight)
		}
		stats.centroidSpread[axis] = maxCentroid - minCentroid
		stats.meanExtent[axis] = meanExtent
		stats.minExtent[axis] = minExtent
		stats.maxExtent[axis] = maxExtent
	}
	return stats, 3 * len(entries) / stride
}

// chooseCentroidAxis returns the axis on which a plane separates the boxes best.
// It is the largest-spread heuristic, corrected for the boxes' extents by scoreAxis.
func (s *rangeStats) chooseCentroidAxis() (bestAxis int) {
	for axis := 1; axis < 3; axis++ {
		if s.scoreAxis(axis) > s.scoreAxis(bestAxis) {
			bestAxis = axis
		}
	}
	return bestAxis
}

// scoreAxis returns the distance by which the centroid spread on axis exceeds the minimum
// for a useful split. Otherwise, the score is the relative shortfall, from −1 to 0.
func (s *rangeStats) scoreAxis(axis int) float32 {
	spread := s.centroidSpread[axis]
	minSpread := minSpreadPerExtent * s.meanExtent[axis]
	switch {
	case spread > minSpread:
		return spread - minSpread
	case spread == 0:
		return -1
	default:
		return spread/minSpread - 1
	}
}

// findExtentAxis returns an axis on which some boxes span much of the range's bounds while
// others are small. Without a split by extent, the long boxes would enlarge every node.
func (s *rangeStats) findExtentAxis(centroidAxis int) (axis int, ok bool) {
	for axis, spread := range s.centroidSpread {
		if s.maxExtent[axis] > max(spread, s.centroidSpread[centroidAxis])/longExtentDivisor &&
			s.minExtent[axis] < spread/shortExtentDivisor {
			return axis, true
		}
	}
	return 0, false
}
