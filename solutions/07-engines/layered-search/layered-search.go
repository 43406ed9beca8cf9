package layeredsearch

import (
	"example.com/broadphase/exercises/07-engines/layered-search/given"
	"example.com/broadphase/reference/geom"
)

// Summarise sets the Filter of n and of every node below it, except the leaves.
// A node has a Box, a Filter, and two children in Child, or an ID if it IsLeaf().
func Summarise(n *given.Node) {
	if n.IsLeaf() {
		return
	}
	a, b := n.Child[0], n.Child[1]
	Summarise(a)
	Summarise(b)
	n.Filter.Layers = a.Filter.Layers | b.Filter.Layers
	n.Filter.Mask = a.Filter.Mask | b.Filter.Mask
}

// Search returns the ids of the leaves below n that overlap box and accept filter.
func Search(n *given.Node, box geom.AABB, filter given.Filter) []int {
	isAccepted := n.Filter.Layers&filter.Mask != 0 && n.Filter.Mask&filter.Layers != 0
	if !isAccepted || !geom.Overlap(n.Box, box) {
		return nil
	}
	if n.IsLeaf() {
		return []int{n.ID}
	}
	return append(Search(n.Child[0], box, filter), Search(n.Child[1], box, filter)...)
}
