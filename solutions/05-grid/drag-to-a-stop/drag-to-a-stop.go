package dragtoastop

import "example.com/broadphase/reference/geom"

// Drag returns how much of its drag the part can make without sinking into a fixed box.
func Drag(part geom.AABB, by geom.Vec3, fixed []geom.AABB) float64 {
	fraction := 1.0
	for _, box := range fixed {
		fraction = min(fraction, computeImpactTime(part, by, box))
	}
	return fraction
}

// computeImpactTime returns the time at which part starts to penetrate box, or 1, by the slab test.
func computeImpactTime(part geom.AABB, by geom.Vec3, box geom.AABB) float64 {
	first, last := 0.0, 1.0
	for axis := range 3 {
		near, far := float64(box.Min[axis]-part.Max[axis]), float64(box.Max[axis]-part.Min[axis])
		if speed := float64(by[axis]); speed != 0 {
			first, last = max(first, min(near/speed, far/speed)), min(last, max(near/speed, far/speed))
		} else if near >= 0 || far <= 0 {
			return 1
		}
	}
	if first < last {
		return first
	}
	return 1
}
