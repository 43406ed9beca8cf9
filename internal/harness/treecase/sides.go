package treecase

import (
	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/geom"
)

// A Side is one of the two object lists that a split returns.
type Side struct {
	Name             string // of the result, in the failure message
	Actual, Expected []int32
}

// RequireSides fails the case unless both sides of a split have their expected objects, in any
// order. The split plane is at the centre of bounds on axis.
func RequireSides(t *harness.T, bounds geom.AABB, axis int, first, second Side) {
	for _, side := range []Side{first, second} {
		if !HasSameObjects(side.Actual, side.Expected) {
			t.Failf("= %v, %v: %s is %v, expected %v in any order (the cut is at %s = %g)",
				first.Actual, second.Actual, side.Name, side.Actual, side.Expected, geom.AxisName(axis), bounds.Centre()[axis])
		}
	}
}
