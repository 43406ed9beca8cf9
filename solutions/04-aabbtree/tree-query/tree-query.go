package treequery

import (
	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/geom"
)

// Query returns the objects of t that overlap box.
func Query(t *aabbtree.Tree, box geom.AABB) []int32 {
	if t.Empty() {
		return nil
	}
	return querySubtree(t, aabbtree.Root, box)
}

// querySubtree returns the objects in the subtree of n that overlap box.
func querySubtree(t *aabbtree.Tree, n int32, box geom.AABB) (hits []int32) {
	node := t.Nodes[n]
	if !geom.Overlap(node.Box, box) {
		return nil
	}
	if !node.IsLeaf() {
		return append(querySubtree(t, node.Child, box), querySubtree(t, node.Child+1, box)...)
	}
	for _, i := range t.Block(n).List() {
		if geom.Overlap(t.Boxes[i], box) {
			hits = append(hits, i)
		}
	}
	return hits
}
