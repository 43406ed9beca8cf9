// Package boxcase generates the degenerate and extreme boxes that the cases of several chapters share.
package boxcase

import (
	"math"
	"math/rand/v2"
	"slices"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/geom"
)

// StretchBoxes returns a copy of boxes in which about one face in six has moved far outwards, up to 1e30,
// and about half of the zeros are −0. The centre and extent of such a box do not preserve its near
// face. Use it for answers that only compare coordinates.
func StretchBoxes(rng *rand.Rand, boxes []geom.AABB) []geom.AABB {
	moveFace := func(coordinate, direction float32) float32 {
		switch choice := rng.IntN(12); {
		case choice == 0:
			return direction * 1e9
		case choice == 1:
			return direction * 1e30
		case choice%2 == 0 && coordinate == 0:
			return float32(math.Copysign(0, -1))
		}
		return coordinate
	}
	boxes = slices.Clone(boxes)
	for i, box := range boxes {
		for axis := range 3 {
			boxes[i].Min[axis] = moveFace(box.Min[axis], -1)
			boxes[i].Max[axis] = moveFace(box.Max[axis], 1)
		}
	}
	return boxes
}

// GenerateFlatScenes returns scenes of boxCount small boxes: one in a plane across each axis, where
// every union has a volume of 0, and one on a line along each axis, where its area is 0 too.
func GenerateFlatScenes(rng *rand.Rand, boxCount, maxOffset int) (scenes [][]geom.AABB) {
	for _, flatAxes := range [][]int{{geom.X}, {geom.Y}, {geom.Z}, {geom.Y, geom.Z}, {geom.X, geom.Z}, {geom.X, geom.Y}} {
		boxes := harness.SmallBoxes(rng, boxCount, maxOffset)
		for i := range boxes {
			for _, axis := range flatAxes {
				boxes[i].Min[axis] = 0
				boxes[i].Max[axis] = 0
			}
		}
		scenes = append(scenes, boxes)
	}
	return scenes
}

// ListCollidingCellScenes returns scenes of eight points that alternate between two positions. With a cell
// size of 1, their cells get the same key under a common encoding of three indices as one integer: one
// that truncates each index, or one in which an index carries into another.
func ListCollidingCellScenes() (scenes [][]geom.AABB) {
	for _, distance := range []float32{1 << 8, 1000, 1 << 10, 1 << 16, 1e6, 1 << 20, 1 << 21, 1 << 29} {
		for farAxis := range 3 {
			for nearAxis := range 3 {
				var near, far geom.Vec3
				far[farAxis] = distance
				if nearAxis != farAxis {
					near[nearAxis] = 1
				}
				scenes = append(scenes, slices.Repeat([]geom.AABB{{Min: near, Max: near}, {Min: far, Max: far}}, 4))
			}
		}
	}
	return scenes
}
