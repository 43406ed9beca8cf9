package areaswap

import "example.com/broadphase/reference/engines"

// Rotate makes the swap below n that saves the most area, if any saves some.
// A node has a Box, a Parent, and two children in Child unless it IsLeaf().
func Rotate(n *engines.Node) {
	var bestSaving float64
	var auntSide, nieceSide int
	for side, aunt := range n.Child {
		sibling := n.Child[1-side]
		if sibling.IsLeaf() {
			continue
		}
		for i := range sibling.Child {
			saving := engines.Area(sibling.Box) - engines.Area(aunt.Box.Union(sibling.Child[1-i].Box))
			if saving > bestSaving {
				bestSaving = saving
				auntSide = side
				nieceSide = i
			}
		}
	}
	if bestSaving == 0 {
		return
	}
	aunt := n.Child[auntSide]
	sibling := n.Child[1-auntSide]
	niece := sibling.Child[nieceSide]
	n.Child[auntSide] = niece
	niece.Parent = n
	sibling.Child[nieceSide] = aunt
	aunt.Parent = sibling
	sibling.Box = aunt.Box.Union(sibling.Child[1-nieceSide].Box)
}
