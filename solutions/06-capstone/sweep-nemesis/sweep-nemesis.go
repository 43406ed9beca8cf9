package sweepnemesis

import "example.com/broadphase/reference/geom"

// Nemesis returns n boxes that are all apart, but hard to sweep on any axis.
// They form three rows, one per axis. On each axis, the other two rows share one interval.
func Nemesis(n int) []geom.AABB {
	boxes := make([]geom.AABB, n)
	for i := range boxes {
		var offset geom.Vec3
		offset[i%3] = float32(2 + 2*(i/3))
		boxes[i] = geom.Box(0, 0, 0, 1, 1, 1).Translate(offset)
	}
	return boxes
}
