package gridfig

import (
	"math"

	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/geom"
)

// CheckDrag reports whether fraction is the time of impact of part, moving by displacement, with the
// boxes in obstacles, or 1 if there is no impact. Its tolerances assume figure coordinates below 100.
func CheckDrag(fraction float64, part geom.AABB, displacement geom.Vec3, obstacles []geom.AABB) bool {
	const epsilon, tolerance = 1e-5, 0.002
	margin := geom.V(epsilon, epsilon, epsilon) // the margin prevents boundary contact from counting as a hit
	interior := geom.AABB{Min: part.Min.Add(margin), Max: part.Max.Sub(margin)}
	expected := 1.0
	for _, box := range obstacles {
		expected = min(expected, aabbtree.TimeOfImpact(interior, displacement, box))
	}
	return math.Abs(fraction-expected) < tolerance
}
