package moveoneentity

import (
	"slices"

	"example.com/broadphase/exercises/03-containertree/move-one-entity/given"
	"example.com/broadphase/reference/containertree"
	"example.com/broadphase/reference/geom"
)

// Plan returns the slots that an entity leaves, keeps and enters when its box changes. They
// are the set differences and the intersection of the slots of from and the slots of to.
func Plan(layout *containertree.Layout, from, to geom.AABB,
	active bool) (leave, stay, enter []given.Slot) {
	before, after := listSlots(layout, from, active), listSlots(layout, to, active)
	for _, s := range before {
		if slices.Contains(after, s) {
			stay = append(stay, s)
		} else {
			leave = append(leave, s)
		}
	}
	return leave, stay, slices.DeleteFunc(after, func(s given.Slot) bool { return slices.Contains(stay, s) })
}

// listSlots returns the slots that hold an entity with the given box and active flag.
func listSlots(layout *containertree.Layout, box geom.AABB, active bool) []given.Slot {
	quads := layout.GetQuadNumbers(box)
	slots := []given.Slot{{Node: layout.GetNodeNumber(quads)}}
	switch {
	case quads.Single():
	case active:
		slots = append(slots, given.Slot{Node: given.ActiveList})
	default:
		layout.EachQuad(quads, func(quad int) { slots = append(slots, given.Slot{Node: layout.LeafNode(quad), Copy: true}) })
	}
	return slots
}
