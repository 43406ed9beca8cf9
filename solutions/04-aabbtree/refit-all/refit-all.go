package refitall

import (
	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/geom"
)

// RefitAll recomputes the box of every node from t.Boxes.
func RefitAll(t *aabbtree.Tree) {
	if !t.Empty() {
		refitSubtree(t, aabbtree.Root)
	}
}

// refitSubtree refits the subtree of n in post-order, and returns the box of n.
func refitSubtree(t *aabbtree.Tree, n int32) geom.AABB {
	node := &t.Nodes[n]
	if !node.IsLeaf() {
		node.Box = refitSubtree(t, node.Child).Union(refitSubtree(t, node.Child+1))
		return node.Box
	}
	objects := t.Block(n).List()
	node.Box = t.Boxes[objects[0]]
	for _, i := range objects[1:] {
		node.Box = node.Box.Union(t.Boxes[i])
	}
	return node.Box
}
