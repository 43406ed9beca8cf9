package nearestleaf

import (
	"math"

	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/geom"
)

// Nearest is a branch-and-bound search for the leaf whose centre is nearest to point.
func Nearest(t *aabbtree.Tree, point geom.Vec3) int32 {
	computeSquaredDistance := func(p geom.Vec3) float32 { return p.Sub(point).Dot(p.Sub(point)) }
	// No centre below a node is nearer than the node's own box.
	computeLowerBound := func(n int32) float32 {
		return computeSquaredDistance(point.Max(t.Nodes[n].Box.Min).Min(t.Nodes[n].Box.Max))
	}

	nearestLeaf, minDistance := int32(aabbtree.None), float32(math.Inf(1))
	var searchSubtree func(n int32)
	searchSubtree = func(n int32) {
		switch node := t.Nodes[n]; {
		case computeLowerBound(n) >= minDistance:
		case node.IsLeaf():
			if d := computeSquaredDistance(node.Box.Centre()); d < minDistance {
				nearestLeaf, minDistance = n, d
			}
		default:
			first := node.Child
			if computeLowerBound(first+1) < computeLowerBound(first) {
				first++
			}
			searchSubtree(first)
			searchSubtree(aabbtree.Sibling(first))
		}
	}
	searchSubtree(aabbtree.Root)
	return nearestLeaf
}
