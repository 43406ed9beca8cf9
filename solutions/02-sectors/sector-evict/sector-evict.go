package sectorevict

import "example.com/broadphase/reference/sectors"

// Evict unlinks from list k every node for which leaves is true.
func Evict(g *sectors.CameraAlignedCollisionGrid, k int, leaves func(id int) bool) {
	var tail *sectors.CollisionObject // the last node that remains in the list
	link := &g.Head[k]                // the pointer that leads to o
	for o := *link; o != nil; o = *link {
		if leaves(o.ObjectID) {
			*link, o.Next = o.Next, nil
			g.NumObjects[k]--
		} else {
			tail, link = o, &o.Next
		}
	}
	g.Tail[k] = tail
}
