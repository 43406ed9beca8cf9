package grid

import (
	"math"

	"example.com/broadphase/reference/geom"
)

// A Motion is an AABB that moves with constant velocity from time 0 to time 1.
// It represents a set in four-dimensional space-time (§2.1):
//
//	all (p, t) with 0 ≤ t ≤ 1 and p in Box + t·By.
type Motion struct {
	Box geom.AABB // the AABB at time 0
	By  geom.Vec3 // the displacement at time 1
}

// At returns the box at time t.
func (m Motion) At(t float64) geom.AABB { return m.Box.Translate(m.By.Scale(float32(t))) }

// Bounds returns the swept AABB of m, for finding candidate pairs in a broad phase.
// The final box is padded by one floating-point step (ULP) to cover rounding error.
func (m Motion) Bounds() geom.AABB {
	end := m.At(1)
	for axis, by := range m.By {
		if by != 0 {
			end.Min[axis] = math.Nextafter32(end.Min[axis], -math.MaxFloat32)
			end.Max[axis] = math.Nextafter32(end.Max[axis], math.MaxFloat32)
		}
	}
	return m.Box.Union(end)
}

// Collide is continuous collision detection (CCD) for two AABBs. It reports whether
// the space-time sets a and b intersect, which is the paper's definition of a
// collision. If they do, first is the time of impact.
//
// It is a slab test on a's velocity relative to b: each axis defines a time interval
// of overlap, and the boxes overlap in the intersection of the three. It costs O(1).
func Collide(a, b Motion) (first float64, hit bool) {
	last := 1.0
	for axis := range 3 {
		// The boxes overlap on this axis while near ≤ velocity·t ≤ far.
		near := float64(b.Box.Min[axis]) - float64(a.Box.Max[axis])
		far := float64(b.Box.Max[axis]) - float64(a.Box.Min[axis])
		velocity := float64(a.By[axis]) - float64(b.By[axis])
		switch {
		case velocity > 0:
			first = max(first, near/velocity)
			last = min(last, far/velocity)
		case velocity < 0:
			first = max(first, far/velocity)
			last = min(last, near/velocity)
		case near > 0 || far < 0:
			return 0, false
		}
	}
	if first > last {
		return 0, false
	}
	return first, true
}
