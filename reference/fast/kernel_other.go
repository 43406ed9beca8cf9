//go:build !(amd64 || arm64) || purego

package fast

import "example.com/broadphase/reference/geom"

func findOverlaps(levelA, levelB level, indicesA, parentsB []boxIndex, mask laneMask, out *overlapBuffer) int {
	return findOverlapsScalar(levelA, levelB, indicesA, parentsB, mask, out)
}

func traverseRay(r *ray, view *rayTraversalView, queue *traversalQueue) (begin, end int) {
	return traverseRayScalar(r, view, queue)
}

func refitNodes(parents, children level, begin, end nodeIndex) {
	refitNodesScalar(parents, children, begin, end)
}

func gatherBoxes(leafNodes level, boxes []geom.AABB, proxies []proxy) {
	gatherBoxesScalar(leafNodes, boxes, proxies)
}

func findDisjointPairs(pairs []geom.Pair, boxes []geom.AABB, slotsPlusOne []int32) uint64 {
	return findDisjointPairsScalar(pairs, boxes, slotsPlusOne)
}
