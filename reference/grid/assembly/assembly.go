// Package assembly is a virtual assembly benchmark modelled on Liu and Yang's §4:
// three parts are dragged into a computer case, and the overlap tests are counted
// and timed.
//
// The paper reports its results in Table 1 and Figure 5, and shows its scene in
// Figure 6. Our copy has only their captions. This scene is the course's own, in
// centimetres, with the open case lying on its side. Its results can neither confirm
// nor refute the paper's.
package assembly

import (
	"fmt"
	"math"
	"slices"

	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// A Body is a named rigid body in the shape of a box.
type Body struct {
	Name string
	Box  geom.AABB
}

// Case returns the static bodies of the computer case. They share faces, but do not penetrate.
func Case() []Body {
	return []Body{
		{"board", geom.Box(0, -0.5, 0, 40, 0, 36)},
		{"left wall", geom.Box(-0.25, 0, 0, 0, 12, 36)},
		{"right wall", geom.Box(40, 0, 0, 40.25, 12, 36)},
		{"near wall", geom.Box(0, 0, -0.25, 40, 12, 0)},
		{"far wall", geom.Box(0, 0, 36, 40, 12, 36.25)},
		{"cooler", geom.Box(6, 0, 23, 16, 9, 33)},
		{"memory slot", geom.Box(20, 0, 20, 22, 1, 34)},
		{"card slot", geom.Box(5, 0, 15, 17, 1, 17)},
		{"drives", geom.Box(28, 0, 2, 38, 8, 16)},
	}
}

// Parts returns the three movable parts at their installed positions, where each
// slightly penetrates the body that supports it.
func Parts() []Body {
	return []Body{
		{"memory", geom.Box(20.5, 0.5, 20.5, 21.5, 4, 33.5)},
		{"graphics card", geom.Box(1, 0.5, 14.5, 25, 10, 17.5)},
		{"power supply", geom.Box(1, -0.25, 1, 15, 8, 12)},
	}
}

// ComputeDragOffset returns a part's offset from its installed position at fraction
// t of the drag. The part moves in along −x above the walls, and then down along −y.
func ComputeDragOffset(t float64) geom.Vec3 {
	return geom.V(float32(30*max(0, 1-2*t)), float32(14*min(1, 2-2*t)), 0)
}

// MinPieceSize is the minimum size for [Pieces]. That size produces a scene of about 100,000 boxes.
const MinPieceSize = 0.25

// Pieces tiles the surface of body with boxes no wider than size, which model the
// AABBs of a mesh's triangles. A small gap separates adjacent boxes, so only pieces
// of different bodies can overlap. Pieces panics if size is below [MinPieceSize].
func Pieces(body geom.AABB, size float64) (pieces []geom.AABB) {
	if isValid := size >= MinPieceSize; !isValid {
		panic(fmt.Sprintf("assembly.Pieces: size must be >= %g cm, got %g", MinPieceSize, size))
	}
	var pieceCounts [3]int
	for axis := range pieceCounts {
		pieceCounts[axis] = max(1, int(math.Ceil(body.Extent(axis)/size)))
	}
	for i := range pieceCounts[0] * pieceCounts[1] * pieceCounts[2] {
		var piece geom.AABB
		isOnSurface := false
		x, row := i%pieceCounts[0], i/pieceCounts[0]
		y, z := row%pieceCounts[1], row/pieceCounts[1]
		for axis, k := range [3]int{x, y, z} {
			step := float32(body.Extent(axis)) / float32(pieceCounts[axis])
			piece.Min[axis] = body.Min[axis] + float32(step*(float32(k)+0.01))
			piece.Max[axis] = body.Min[axis] + float32(step*(float32(k)+0.99))
			isOnSurface = isOnSurface || k == 0 || k == pieceCounts[axis]-1
		}
		if isOnSurface {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

// Drag returns an animation of part being installed, in stepCount equal steps (at
// least 1) after the initial frame. Each frame has the [Pieces] of the case,
// followed by those of part.
func Drag(part Body, size float64, stepCount int) scene.Scene {
	var staticBoxes []geom.AABB
	for _, body := range Case() {
		staticBoxes = append(staticBoxes, Pieces(body.Box, size)...)
	}
	stepCount = max(stepCount, 1)
	s := scene.Scene{Name: part.Name}
	for step := range stepCount + 1 {
		frame := slices.Clone(staticBoxes)
		offset := ComputeDragOffset(float64(step) / float64(stepCount))
		for _, piece := range Pieces(part.Box, size) {
			frame = append(frame, piece.Translate(offset))
		}
		s.Frames = append(s.Frames, frame)
	}
	return s
}
