package treefig

import (
	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// Yard returns a scene of 16 boxes that produces a tree of four levels: the example boxes A to F, and G to
// P beside them at y = 0.
func Yard() []geom.AABB {
	return append(scene.Letters(),
		geom.Box(20, 0, 1, 23, 2, 4), geom.Box(25, 0, 2, 28, 2, 5), geom.Box(27, 0, 4, 30, 2, 7),
		geom.Box(21, 0, 14, 24, 2, 17), geom.Box(26, 0, 13, 29, 2, 16), geom.Box(27, 0, 19, 30, 2, 22),
		geom.Box(22, 0, 19, 25, 2, 22), geom.Box(2, 0, 18, 5, 2, 21), geom.Box(7, 0, 17, 10, 2, 20),
		geom.Box(11, 0, 19, 14, 2, 22))
}

// Crates returns ten boxes, one unit high, that [Grow] inserts without a rotation.
func Crates() []geom.AABB {
	return makeBoxesAtCorners([][2]float32{{1, 4}, {20, 2}, {3, 10}, {22, 12}, {6, 6}, {15, 7}, {18, 12}, {12, 2}, {21, 7}, {13, 12}})
}

// Row returns n boxes whose extents are 1, height and 1, sorted along x and one unit
// apart.
func Row(n int, height float32) []geom.AABB {
	boxes := make([]geom.AABB, n)
	for i := range boxes {
		boxes[i] = geom.Box(2*float32(i), 0, 0, 2*float32(i)+1, height, 1)
	}
	return boxes
}

// Rods returns n thin boxes of length n, each at a different y, so that none overlap. They are
// parallel to x or, if crossed is true, alternately to x and z.
func Rods(n int, crossed bool) []geom.AABB {
	rods, length := make([]geom.AABB, n), float32(n)
	for i := range rods {
		offset, y := float32(i*37%n), float32(i)/100
		if rods[i] = geom.Box(0, y, offset, length, y, offset+0.5); crossed && i%2 == 1 {
			rods[i] = geom.Box(offset, y, 0, offset+0.5, y, length)
		}
	}
	return rods
}

// Drift returns a scene of 48 boxes that move for 96 frames. The boxes are shrunk for legibility.
func Drift() scene.Scene {
	s := scene.Generate(scene.Level, 48, 96, 2)
	for _, frame := range s.Frames {
		for i, box := range frame {
			frame[i] = geom.Around(box.Centre(), geom.V(0.25, 0.25, 0.25))
		}
	}
	return s
}

// Grow builds a tree by incremental insertion of boxes in order, with the balance rule given by rule.
// A nil rule disables rotations.
func Grow(boxes []geom.AABB, rule aabbtree.Rule) *aabbtree.Tree {
	t := &aabbtree.Tree{Balance: rule}
	for i, box := range boxes {
		panicOnError(t.Insert(i, box))
	}
	return t
}

// Built builds a tree of boxes top-down with [aabbtree.Build], and panics if a box is invalid.
func Built(boxes []geom.AABB) *aabbtree.Tree {
	t, err := aabbtree.Build(boxes)
	panicOnError(err)
	return t
}

// panicOnError panics if err is not nil. The kernel displays the panic.
func panicOnError(err error) {
	if err != nil {
		panic(err)
	}
}
