package bestsibling

import (
	"math"

	"example.com/broadphase/reference/engines"
	"example.com/broadphase/reference/geom"
)

// Best returns the node beside which box adds the least area to the tree.
// A node has a Box, and two children in Child unless it IsLeaf().
func Best(root *engines.Node, box geom.AABB) *engines.Node {
	var best *engines.Node
	bestCost := math.MaxFloat64
	var search func(n *engines.Node, inheritedCost float64)
	search = func(n *engines.Node, inheritedCost float64) {
		if n == nil || inheritedCost+engines.Area(box) >= bestCost {
			return
		}
		cost := inheritedCost + engines.Area(n.Box.Union(box))
		if cost < bestCost {
			best = n
			bestCost = cost
		}
		for _, child := range n.Child {
			search(child, cost-engines.Area(n.Box))
		}
	}
	search(root, 0)
	return best
}
