package flatbalance

import "example.com/broadphase/reference/geom"

// Rule returns the child that is too large, 0 or 1, or −1 if they are balanced.
func Rule(child0, child1 geom.AABB) int32 {
	switch s0, s1 := sumExtents(child0), sumExtents(child1); {
	case s0 > 2*s1:
		return 0
	case s1 > 2*s0:
		return 1
	}
	return -1
}

// sumExtents is a measure of size that is zero only for a point, and is linear in the scale of b.
func sumExtents(b geom.AABB) float64 {
	x, y, z := b.Extent(geom.X), b.Extent(geom.Y), b.Extent(geom.Z)
	return x + y + z
}
