package planeschedule

import "example.com/broadphase/reference/geom"

// Planes returns where the three planes cross in the given frame.
// Its four positions are gap apart, so each plane separates a pair in at most one
// of them. By the pigeonhole principle, three planes cannot separate it in all four.
func Planes(frame int, gap float32) geom.Vec3 {
	offset := (float32(frame%4) - 1.5) * gap
	return geom.V(offset, offset, offset)
}
