package stalelink

import "example.com/broadphase/reference/sectors"

// Rebuild links this frame's objects into one list for each sector, in the
// order given, and returns the heads. Every list ends in nil.
func Rebuild(
	objects []*sectors.CollisionObject, sector func(id int) int,
) [8]*sectors.CollisionObject {
	var heads, tails [8]*sectors.CollisionObject
	for _, o := range objects {
		k := sector(o.ObjectID)
		o.Next = nil // o is the tail until another node is appended
		if heads[k] == nil {
			heads[k] = o
		} else {
			tails[k].Next = o
		}
		tails[k] = o
	}
	return heads
}
