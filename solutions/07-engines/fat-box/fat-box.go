package fatbox

import "example.com/broadphase/reference/geom"

// Refile returns fat if it will still do for box, and otherwise a fresh fat box.
func Refile(fat, box geom.AABB, step geom.Vec3, margin float32) geom.AABB {
	fresh := box
	isValid := fat.Contains(box)
	for axis, displacement := range step {
		fresh.Min[axis] += 4*min(displacement, 0) - margin
		fresh.Max[axis] += 4*max(displacement, 0) + margin
		if fat.Extent(axis) > 2*fresh.Extent(axis) {
			isValid = false
		}
	}
	if isValid {
		return fat
	}
	return fresh
}
