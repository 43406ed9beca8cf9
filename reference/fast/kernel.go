package fast

import (
	"math/bits"

	"example.com/broadphase/reference/geom"
)

// The scalar versions of the SIMD kernels. They are the portable fallback, and the
// specification of kernel_amd64.s (AVX2) and kernel_arm64.s (NEON).

// A laneMask selects the lanes of a node that a box is tested against. The
// kernel rotates it left by the box's own lane.
type laneMask uint32

const (
	allLanes    laneMask = 1<<32 - 1
	higherLanes laneMask = 0b11111110 // tests a box against its own node: each pair once, and no self-pair
)

// findOverlapsScalar runs a batch of node tests. Test i compares box indicesA[i] of levelA
// with the children of parentsB[i], which are one node of levelB. It writes the two indices
// of each overlap to out, and returns their count. indicesA and parentsB have the same
// length, at most batchSize.
func findOverlapsScalar(levelA, levelB level, indicesA, parentsB []boxIndex, mask laneMask, out *overlapBuffer) (count int) {
	for i, a := range indicesA {
		box := levelA[a.node()].getBox(a.lane())
		n := &levelB[parentsB[i].toChildNode()]
		var hitMask uint32
		for lane := range lanes {
			hitMask |= uint32(geom.Bit(box.Min[0] <= n.max[0][lane])&geom.Bit(n.min[0][lane] <= box.Max[0])&
				geom.Bit(box.Min[1] <= n.max[1][lane])&geom.Bit(n.min[1][lane] <= box.Max[1])&
				geom.Bit(box.Min[2] <= n.max[2][lane])&geom.Bit(n.min[2][lane] <= box.Max[2])) << lane
		}
		hitMask &= bits.RotateLeft32(uint32(mask), a.lane())
		for hitMask != 0 {
			lane := bits.TrailingZeros32(hitMask)
			hitMask &= hitMask - 1 // clears the lowest set bit
			out.indicesA[count] = a
			out.indicesB[count] = parentsB[i]*lanes + boxIndex(lane)
			count++
		}
	}
	return count
}

// traverseRayScalar traverses view breadth-first. The queue starts with the roots, and
// each dequeued node appends the children that pass the slab test. It returns the
// range of the queue that contains the leaves, or end = −1 if the queue is too small.
func traverseRayScalar(r *ray, view *rayTraversalView, queue *traversalQueue) (begin, end int) {
	end = copy(queue.refs, view.roots)
	for k := len(view.levels) - 1; k >= 0; k-- {
		frontier := queue.refs[begin:end]
		if end+lanes*len(frontier) > len(queue.refs) {
			return 0, -1
		}
		begin = end
		for _, ref := range frontier {
			n := &view.levels[k][ref.tree()][ref.node()]
			firstChild := newNodeRef(ref.tree(), ref.node()*lanes)
			for lane := range lanes {
				tNear, tFar := r.intersectSlabs(n, lane)
				queue.refs[end] = firstChild + nodeRef(lane)
				queue.entryTimes[end] = tNear
				end += int(geom.Bit(tNear <= tFar))
			}
		}
	}
	return begin, end
}

// intersectSlabs is the slab test: it clips the interval of r to the AABB in one lane of n.
// A comparison with NaN is false, so a NaN time is ignored.
func (r *ray) intersectSlabs(n *node, lane int) (tNear, tFar float32) {
	tNear, tFar = r.tMin, r.tMax
	for axis := range 3 {
		if t := r.nearPlanes[axis].computeTime(n, lane); t > tNear {
			tNear = t
		}
		if t := r.farPlanes[axis].computeTime(n, lane); t < tFar {
			tFar = t
		}
	}
	return tNear, tFar
}

func (p *slabPlane) computeTime(n *node, lane int) float32 {
	return (p.origin - n.getRow(p.rowOffset)[lane]) * p.scale
}

// refitNodesScalar sets box i of parents to the union of children[i], for begin ≤ i < end.
func refitNodesScalar(parents, children level, begin, end nodeIndex) {
	for i := begin; i < end; i++ {
		var union geom.AABB
		for axis := range 3 {
			lo, hi := &children[i].min[axis], &children[i].max[axis]
			union.Min[axis] = min(lo[0], lo[1], lo[2], lo[3], lo[4], lo[5], lo[6], lo[7])
			union.Max[axis] = max(hi[0], hi[1], hi[2], hi[3], hi[4], hi[5], hi[6], hi[7])
		}
		parent := i.toParentBox()
		parents[parent.node()].setBox(parent.lane(), &union)
	}
}

// gatherBoxesScalar transposes the AABBs of proxies from boxes (AoS) into leafNodes (SoA), until either is exhausted.
func gatherBoxesScalar(leafNodes level, boxes []geom.AABB, proxies []proxy) {
	for i, leafProxy := range proxies[:min(len(proxies), lanes*len(leafNodes))] {
		box := &emptyAABB
		if leafProxy.slot >= 0 {
			box = &boxes[leafProxy.slot]
		}
		leafNodes[uint(i)/lanes].setBox(int(uint(i)%lanes), box)
	}
}

// findDisjointPairsScalar returns a mask with bit i set if the AABBs of pairs[i] do not overlap.
// len(pairs) is at most pairsPerMask. The AABB of an id is boxes[slotsPlusOne[id]−1].
func findDisjointPairsScalar(pairs []geom.Pair, boxes []geom.AABB, slotsPlusOne []int32) (mask uint64) {
	for i, pair := range pairs {
		isOverlapping := geom.Meets(&boxes[slotsPlusOne[pair.A]-1], &boxes[slotsPlusOne[pair.B]-1])
		mask |= uint64(geom.Bit(!isOverlapping)) << i
	}
	return mask
}

// pairsPerMask is the number of bits in the result of findDisjointPairs.
const pairsPerMask = 64
