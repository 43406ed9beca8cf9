//go:build !purego

package fast

import "example.com/broadphase/reference/geom"

// Every arm64 CPU has NEON, so these kernels need no run-time dispatch.

//go:noescape
func findOverlaps(levelA, levelB level, indicesA, parentsB []boxIndex, mask laneMask, out *overlapBuffer) int

//go:noescape
func traverseRay(r *ray, view *rayTraversalView, queue *traversalQueue) (begin, end int)

//go:noescape
func refitNodes(parents, children level, begin, end nodeIndex)

func gatherBoxes(leafNodes level, boxes []geom.AABB, proxies []proxy) {
	gatherBoxesScalar(leafNodes, boxes, proxies)
}

func findDisjointPairs(pairs []geom.Pair, boxes []geom.AABB, slotsPlusOne []int32) uint64 {
	return findDisjointPairsScalar(pairs, boxes, slotsPlusOne)
}
