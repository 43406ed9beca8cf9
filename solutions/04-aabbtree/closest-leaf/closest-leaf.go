package closestleaf

import "example.com/broadphase/reference/aabbtree"

// Find returns the nodes that a rotation at larger would use.
func Find(t *aabbtree.Tree, larger int32) (closest, remaining, spot int32) {
	smaller := aabbtree.Sibling(larger)
	closest = descendToLeaf(t, larger, smaller)
	return closest, aabbtree.Sibling(closest), descendToLeaf(t, smaller, closest)
}

// descendToLeaf is a greedy descent from n towards the box of the node target.
func descendToLeaf(t *aabbtree.Tree, n, target int32) int32 {
	for !t.Nodes[n].IsLeaf() {
		n, _ = t.TraversalDirection(n, t.Nodes[target].Box, false)
	}
	return n
}
