//go:build !purego

package fast

import (
	"golang.org/x/sys/cpu"

	"example.com/broadphase/reference/geom"
)

// hasAVX2 reports whether the CPU supports the instructions of kernel_amd64.s.
var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT

func findOverlaps(levelA, levelB level, indicesA, parentsB []boxIndex, mask laneMask, out *overlapBuffer) int {
	if hasAVX2 {
		return meetAVX2(levelA, levelB, indicesA, parentsB, mask, &out.indicesA[0], &out.indicesB[0])
	}
	return findOverlapsScalar(levelA, levelB, indicesA, parentsB, mask, out)
}

func traverseRay(r *ray, view *rayTraversalView, queue *traversalQueue) (begin, end int) {
	if hasAVX2 {
		return traverseRayAVX2(r, view, queue)
	}
	return traverseRayScalar(r, view, queue)
}

func refitNodes(parents, children level, begin, end nodeIndex) {
	if hasAVX2 {
		refitNodesAVX2(parents, children, begin, end)
	} else {
		refitNodesScalar(parents, children, begin, end)
	}
}

func gatherBoxes(leafNodes level, boxes []geom.AABB, proxies []proxy) {
	fullNodeCount := 0 // the AVX2 kernel fills only nodes that have eight proxies
	if hasAVX2 {
		fullNodeCount = min(len(leafNodes), len(proxies)/lanes)
		gatherBoxesAVX2(leafNodes[:fullNodeCount], boxes, proxies)
	}
	gatherBoxesScalar(leafNodes[fullNodeCount:], boxes, proxies[fullNodeCount*lanes:])
}

func findDisjointPairs(pairs []geom.Pair, boxes []geom.AABB, slotsPlusOne []int32) uint64 {
	if hasAVX2 {
		return findDisjointPairsAVX2(pairs, boxes, slotsPlusOne)
	}
	return findDisjointPairsScalar(pairs, boxes, slotsPlusOne)
}

// meetAVX2 is the SIMD AABB overlap test: findOverlaps in AVX2. Notebook 14 lists it by this name.
//
//go:noescape
func meetAVX2(levelA, levelB level, indicesA, parentsB []boxIndex, mask laneMask, outA, outB *boxIndex) int

//go:noescape
func traverseRayAVX2(r *ray, view *rayTraversalView, queue *traversalQueue) (begin, end int)

//go:noescape
func refitNodesAVX2(parents, children level, begin, end nodeIndex)

//go:noescape
func gatherBoxesAVX2(leafNodes level, boxes []geom.AABB, proxies []proxy)

//go:noescape
func findDisjointPairsAVX2(pairs []geom.Pair, boxes []geom.AABB, slotsPlusOne []int32) uint64
