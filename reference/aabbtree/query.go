package aabbtree

import (
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

// Query appends the index of every object that overlaps box to dst, by depth-first
// traversal with pruning. With tight bounds, a small box with k hits costs about
// O(log n + k); the worst case is O(n).
func (t *Tree) Query(box geom.AABB, dst []int) ([]int, error) {
	if err := box.Check(); err != nil || t.Empty() {
		return dst, err
	}
	return t.querySubtree(Root, &box, dst), nil
}

func (t *Tree) querySubtree(n int32, box *geom.AABB, dst []int) []int {
	node := &t.Nodes[n]
	if !t.recordVisit(n, geom.Overlap(node.Box, *box)) {
		return dst
	}
	if !node.IsLeaf() {
		dst = t.querySubtree(node.Child, box, dst)
		return t.querySubtree(node.Child+1, box, dst)
	}
	for _, index := range t.Block(n).List() {
		if t.Test(int(index), trace.None, &t.Boxes[index], box) {
			dst = append(dst, int(index))
		}
	}
	return dst
}
