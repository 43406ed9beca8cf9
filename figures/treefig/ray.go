package treefig

import (
	"math"

	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/geom"
)

// CheckEntry reports whether time and hit match the reference slab test of a ray against box.
func CheckEntry(time float64, hit bool, from, direction geom.Vec3, box geom.AABB) bool {
	const tolerance = 1e-4
	expected := aabbtree.TimeOfImpact(geom.AABB{Min: from, Max: from}, direction, box)
	if math.IsInf(expected, 1) {
		return !hit
	}
	return hit && math.Abs(time-expected) <= tolerance*(1+expected)
}
