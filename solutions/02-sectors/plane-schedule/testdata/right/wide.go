// Right: it uses the whole range, in another order.

package planeschedule

import "example.com/broadphase/reference/geom"

func Planes(frame int, gap float32) geom.Vec3 {
	offset := gap * []float32{2, -2.0 / 3, 2.0 / 3, -2}[frame%4]
	return geom.V(offset, -offset, offset)
}
