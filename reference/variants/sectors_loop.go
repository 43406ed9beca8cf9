package variants

import (
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/sectors"
)

// SectorsGuardedLoop returns the ObjectIDs that the article's pair loop (Sectors
// S8) tests in list k, in order. Its pointers stop at the tail instead of becoming
// nil. On a valid list that has no effect (S-C2). If the count is too large, the
// guard masks the error and tests a node against itself (S-E4).
func SectorsGuardedLoop(g *sectors.CameraAlignedCollisionGrid, k int) []geom.Pair {
	n := g.NumObjects[k]
	if n < 2 {
		return nil
	}
	var tested []geom.Pair
	first, second := g.Head[k], g.Head[k].Next
	for i := range n {
		for range n - i - 1 {
			tested = append(tested, geom.Pair{A: first.ObjectID, B: second.ObjectID})
			second = getNextOrDefault(second, second)
		}
		first = getNextOrDefault(first, first)
		second = getNextOrDefault(first, second)
	}
	return tested
}

// getNextOrDefault returns o.Next, or fallback if o is the tail.
func getNextOrDefault(o, fallback *sectors.CollisionObject) *sectors.CollisionObject {
	if o.Next == nil {
		return fallback
	}
	return o.Next
}
