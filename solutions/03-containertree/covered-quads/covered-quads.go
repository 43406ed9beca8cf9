package coveredquads

import "example.com/broadphase/reference/geom"

// Quads returns the quad numbers of the leaves that box covers, in ascending order.
// Each grid index is clamped before its conversion to int, which could otherwise overflow.
func Quads(box geom.AABB, length float32, side int) []int {
	computeIndex := func(v float32) int { return int(max(0, min(v/length, float32(side-1)))) }
	var quads []int
	for row := computeIndex(box.Min[geom.Z]); row <= computeIndex(box.Max[geom.Z]); row++ {
		for column := computeIndex(box.Min[geom.X]); column <= computeIndex(box.Max[geom.X]); column++ {
			quads = append(quads, row*side+column)
		}
	}
	return quads
}
