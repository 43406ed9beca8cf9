package fast

import (
	"math"
	"slices"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
)

// A bvhBuilder is a resumable top-down BVH builder with object median splits. The tree is
// implicit, so its output is only a leaf order, in which each aligned run of 8, 64,
// 512, … proxies is spatially compact. It partitions a range near its median centroid
// on one axis, and recurses on both parts. Splitting by count bounds the depth by
// O(log n) for any coordinates, so a build costs O(n log n).
//
// A build can pause after any call of advance, and resume in a later frame.
// It finishes ranges from left to right, so a prefix of the leaf order is available early.
type bvhBuilder struct {
	primRefs   []primRef
	entries    []sortEntry  // the leaf order
	rangeStack []buildRange // the unfinished ranges, with the leftmost on top
	table      *broad.Table // the source of newer AABBs than primRefs has, or nil
	grainSize  int          // the maximum proxy count of a range that one job builds
}

// A primRef (primitive reference) is a snapshot of a proxy and its AABB, which later updates
// do not affect. centroid and extent are divided by 4, so that no sum or difference of two overflows.
type primRef struct {
	proxy
	centroid geom.Vec3
	extent   geom.Vec3 // the full length of the AABB on each axis
}

func (r *primRef) setBox(b *geom.AABB) {
	for axis := range 3 {
		r.centroid[axis] = computeCentroid(b, axis)
		r.extent[axis] = float32(b.Max[axis]/4) - float32(b.Min[axis]/4)
	}
}

// computeCentroid returns the centroid of b on axis, divided by 4 as in primRef.
func computeCentroid(b *geom.AABB, axis int) float32 {
	return float32(b.Min[axis]/8) + float32(b.Max[axis]/8)
}

// hasSameCentroid reports whether b has the centroid of r.
func (r *primRef) hasSameCentroid(b *geom.AABB) bool {
	return r.centroid[0] == computeCentroid(b, 0) && r.centroid[1] == computeCentroid(b, 1) && r.centroid[2] == computeCentroid(b, 2)
}

// A sortEntry encodes a sort key in the high 32 bits and an index into
// bvhBuilder.primRefs in the low 32 bits. Entries therefore compare as integers, and no
// two are equal.
type sortEntry uint64

func (e sortEntry) primRefIndex() uint32 { return uint32(e) }

// withKey returns e with its sort key replaced. It maps key to an order-preserving unsigned
// integer, as radix sorts do: it flips the sign bit, and all other bits of a negative number.
func (e sortEntry) withKey(key float32) sortEntry {
	keyBits := math.Float32bits(key)
	signMask := uint32(int32(keyBits) >> 31) // all ones for a negative key, else zero
	keyBits ^= signMask | 1<<31
	return sortEntry(keyBits)<<32 | sortEntry(e.primRefIndex())
}

// reset empties the builder, and reserves capacity for proxyCount proxies.
func (b *bvhBuilder) reset(proxyCount int) {
	if isOversized(cap(b.primRefs), proxyCount) {
		*b = bvhBuilder{}
	}
	b.primRefs = resetSlice(b.primRefs, proxyCount)
	b.entries = resetSlice(b.entries, proxyCount)
	b.rangeStack = b.rangeStack[:0]
}

// addProxy appends leafProxy, whose AABB is box, to the input.
func (b *bvhBuilder) addProxy(leafProxy proxy, box *geom.AABB) {
	b.entries = append(b.entries, sortEntry(len(b.primRefs)))
	b.primRefs = append(b.primRefs, primRef{})
	ref := &b.primRefs[len(b.primRefs)-1]
	ref.proxy = leafProxy
	ref.setBox(box)
}

// addProxies appends proxies to the input, except for tombstones. It reads their AABBs from table.
func (b *bvhBuilder) addProxies(proxies []proxy, table *broad.Table) {
	for _, leafProxy := range proxies {
		if leafProxy != tombstone {
			b.addProxy(leafProxy, &table.Boxes[leafProxy.slot])
		}
	}
}

// getProxy returns the proxy at index i of the leaf order.
func (b *bvhBuilder) getProxy(i int) proxy { return b.primRefs[b.entries[i].primRefIndex()].proxy }

// start begins the build. table is nil unless the proxies will move during the build.
func (b *bvhBuilder) start(table *broad.Table) {
	b.table = table
	b.rangeStack = append(b.rangeStack, newBuildRange(0, len(b.entries)))
}

// countFinishedProxies returns the length of the prefix of b.entries that is in its final order.
func (b *bvhBuilder) countFinishedProxies() int {
	if len(b.rangeStack) == 0 {
		return len(b.entries)
	}
	return b.rangeStack[len(b.rangeStack)-1].begin
}

// advance runs one job per worker on the leftmost ranges, and returns the total cost.
// Each job costs about as much as building a subtree of grainSize proxies.
func (b *bvhBuilder) advance(pool *workerPool, grainSize int) (cost int) {
	b.grainSize = grainSize
	first := max(0, len(b.rangeStack)-len(pool.getActiveWorkers()))
	for i := first; i < len(b.rangeStack); i++ {
		pool.jobs = append(pool.jobs, job{run: (*worker).advanceRange, builder: b, begin: i})
	}
	for _, j := range pool.runJobs() {
		cost += j.buildCost
	}
	// Replace those ranges on the stack with their unfinished parts.
	end := len(b.rangeStack)
	for _, r := range b.rangeStack[first:end] {
		switch {
		case r.end-r.begin <= grainSize: // the job has built the whole range
		case r.isSplit():
			b.rangeStack = append(b.rangeStack, newBuildRange(r.splitIndex, r.end), newBuildRange(r.begin, r.splitIndex))
		default:
			b.rangeStack = append(b.rangeStack, r)
		}
	}
	b.rangeStack = slices.Delete(b.rangeStack, first, end)
	return cost
}

// advanceRange continues the split of rangeStack[j.begin], or builds its whole subtree if the range is small.
func (*worker) advanceRange(j *job) {
	b := j.builder
	r := &b.rangeStack[j.begin]
	if r.end-r.begin > b.grainSize {
		j.buildCost = b.splitRange(r, b.grainSize*splitBudgetPerProxy)
	} else {
		j.buildCost = b.predictCentroids(r.begin, r.end) + b.buildSubtree(r.begin, r.end)
	}
}

// predictCentroids linearly extrapolates the centroids of entries[begin:end]. The
// lowest splits affect tree quality most, so they must not use positions that are
// several frames old. Velocities change slowly, so it adds the displacement since the
// snapshot to the current centroid. The tree then has its highest quality shortly after
// the build ends.
func (b *bvhBuilder) predictCentroids(begin, end int) (cost int) {
	if b.table == nil {
		return 0
	}
	for _, e := range b.entries[begin:end] {
		ref := &b.primRefs[e.primRefIndex()]
		if slot := tableSlot(b.table.Slot(int(ref.id))); slot >= 0 {
			currentBox := &b.table.Boxes[slot]
			for axis := range 3 {
				ref.centroid[axis] = 2*computeCentroid(currentBox, axis) - ref.centroid[axis]
			}
		}
	}
	return (end - begin) * copyCost
}

// buildSubtree splits entries[begin:end] recursively until each range fits one node.
func (b *bvhBuilder) buildSubtree(begin, end int) (cost int) {
	if end-begin <= lanes {
		return 0
	}
	r := newBuildRange(begin, end)
	cost = b.splitRange(&r, unlimitedBudget)
	return cost + b.buildSubtree(begin, r.splitIndex) + b.buildSubtree(r.splitIndex, end)
}
