package fast

import (
	"math/bits"
	"slices"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
)

// Changes reports begin and end overlap events. It appends to begun the pairs that
// [Phase.Pairs] would return now but not at the last call of Changes, and to ended
// those that it would have returned then but not now. At the first call, every pair has begun.
//
// Removing a box ends its pairs. A reused id is a different box, so
// the same two ids can be in both lists: handle ended first.
//
// Call Changes instead of Pairs. To obtain both results, call Changes first:
// Pairs then only copies the pairs that Changes has found.
func (p *Phase) Changes(begun, ended []geom.Pair) (allBegun, allEnded []geom.Pair) {
	start := len(begun)
	p.queryState.mutex.Lock()
	if p.previousFrame == nil {
		p.previousFrame = newPreviousFrame(p.table.Len())
	}
	previous := p.previousFrame
	p.beginFrame()
	if previous.removedIDs.count > 0 {
		previous.pairs = removePairs(previous.pairs, &previous.removedIDs, &ended)
		previous.removedIDs.clear()
	}
	ended = p.filterChangedPairs(ended, previous.pairs, p.table.Boxes, p.filters)

	cache := &p.pairCache
	begun = p.filterChangedPairs(begun, cache.pairs[cache.reportedCount:], previous.boxes, previous.filters)
	cache.reportedCount = len(cache.pairs)
	previous.pairs = p.finishFrame(previous.pairs[:0])
	begun = p.filterChangedPairs(begun, previous.pairs, previous.boxes, previous.filters)
	previous.copyChanges(p.table, p.filters)
	p.queryState.mutex.Unlock()
	p.reportPairs(begun[start:])
	return begun, ended
}

// A previousFrame is a snapshot of the scene at the last call of Changes.
//
// It replaces the usual hash set of pairs. A current pair has begun if its previous
// AABBs were disjoint, and a previous pair has ended if its current AABBs are disjoint.
// A pair that stayed in the pair cache has done neither, and is not tested.
type previousFrame struct {
	boxes   []geom.AABB    // the AABBs by tableSlot; emptyAABB for a proxy inserted after the snapshot
	filters []broad.Filter // the collision filters, indexed by tableSlot
	pairs   []geom.Pair    // the pairs, excluding the reported prefix of the pair cache

	// The changes since the snapshot.
	removedIDs       bitset[proxyID]
	dirtyIDs         []int // the caller's ids whose box or filter has changed
	isAllDirty       bool  // the dirty id count exceeds the limit of dirtyIDs
	hasFilterChanges bool
	isCurrent        bool // no proxy has changed since the snapshot
}

func newPreviousFrame(proxyCount int) *previousFrame {
	f := &previousFrame{isAllDirty: true}
	for range proxyCount {
		f.addProxy()
	}
	return f
}

func (f *previousFrame) addProxy() {
	f.boxes = append(f.boxes, emptyAABB)
	f.filters = append(f.filters, broad.Filter{})
}

func (f *previousFrame) removeProxy(id proxyID, slot tableSlot) {
	f.removedIDs.add(id)
	f.boxes = swapRemove(f.boxes, slot)
	f.filters = swapRemove(f.filters, slot)
}

func (f *previousFrame) markProxyDirty(ids []int) {
	f.isCurrent = false
	f.isAllDirty = f.isAllDirty || len(f.dirtyIDs)+len(ids) > len(f.boxes)/sparseUpdateDivisor
	if !f.isAllDirty {
		f.dirtyIDs = append(f.dirtyIDs, ids...)
	}
}

// copyChanges updates the snapshot with the dirty elements of table and filters.
func (f *previousFrame) copyChanges(table *broad.Table, filters []broad.Filter) {
	if f.isAllDirty {
		copy(f.boxes, table.Boxes)
		copy(f.filters, filters)
	}
	for _, id := range f.dirtyIDs {
		if slot := tableSlot(table.Slot(id)); slot >= 0 {
			f.boxes[slot] = table.Boxes[slot]
			f.filters[slot] = filters[slot]
		}
	}
	f.dirtyIDs = f.dirtyIDs[:0]
	f.isAllDirty = false
	f.hasFilterChanges = false
	f.isCurrent = true
}

// pairTestArgs stores the arguments of the jobs of filterChangedPairs.
type pairTestArgs struct {
	table   *broad.Table
	pairs   []geom.Pair
	boxes   []geom.AABB
	filters []broad.Filter // the previous filters; nil if no filter has changed, so that no pair is rejected
}

// filterChangedPairs tests the pairs of one frame against the boxes and filters of
// the other frame. It appends to dst those that are disjoint or rejected there.
func (p *Phase) filterChangedPairs(dst, pairs []geom.Pair, boxes []geom.AABB, filters []broad.Filter) []geom.Pair {
	if !p.previousFrame.hasFilterChanges {
		filters = nil
	}
	p.workerPool.pairTestArgs = pairTestArgs{p.table, pairs, boxes, filters}
	p.workerPool.addRangeJobs(job{run: (*worker).emitChangedPairs, pairTestArgs: &p.workerPool.pairTestArgs}, len(pairs), proxiesPerJob)
	dst, _ = p.workerPool.collectPairs(dst, nil, 0, unlimitedBudget)
	p.meter.Count.Tests += len(pairs)
	return dst
}

// emitChangedPairs runs filterChangedPairs on the job's range of pairs.
func (w *worker) emitChangedPairs(j *job) {
	args := j.pairTestArgs
	for pairs := range slices.Chunk(args.pairs[j.begin:j.end], pairsPerMask) {
		mask := findDisjointPairs(pairs, args.boxes, args.table.SlotsPlusOne())
		if args.filters != nil {
			mask |= args.findRejectedPairs(pairs)
		}
		out := w.reservePairs(bits.OnesCount64(mask))
		for i := range out {
			out[i] = pairs[bits.TrailingZeros64(mask)]
			mask &= mask - 1 // clears the lowest set bit
		}
		w.pairs = w.pairs[:len(w.pairs)+len(out)]
	}
}

// findRejectedPairs returns a mask with bit i set if the filters reject pairs[i].
func (args *pairTestArgs) findRejectedPairs(pairs []geom.Pair) (mask uint64) {
	for i, pair := range pairs {
		filterA := args.filters[args.table.Slot(pair.A)]
		filterB := args.filters[args.table.Slot(pair.B)]
		mask |= uint64(geom.Bit(!filterA.Allows(filterB))) << i
	}
	return mask
}
