// Right: it multiplies by the reciprocal of the length, in float64.

package coveredquads

import (
	"math"

	"example.com/broadphase/reference/geom"
)

func Quads(box geom.AABB, length float32, side int) (quads []int) {
	inverseLength := 1 / float64(length)
	computeIndex := func(v float32) float64 { return min(max(math.Floor(float64(v)*inverseLength), 0), float64(side-1)) }
	for quad := range side * side {
		row, column := float64(quad/side), float64(quad%side)
		if computeIndex(box.Min[2]) <= row && row <= computeIndex(box.Max[2]) && computeIndex(box.Min[0]) <= column && column <= computeIndex(box.Max[0]) {
			quads = append(quads, quad)
		}
	}
	return quads
}
