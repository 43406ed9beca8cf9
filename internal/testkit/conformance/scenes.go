package conformance

import (
	"math"

	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// NewEdgeCaseScenes returns small scenes with degenerate and extreme inputs that
// commonly cause errors in broad phases.
func NewEdgeCaseScenes() []scene.Scene {
	const maxFloat, minFloat = math.MaxFloat32, math.SmallestNonzeroFloat32
	unit := geom.Box(0, 0, 0, 1, 1, 1)
	return []scene.Scene{
		scene.Still("nothing", nil),
		scene.Still("one box", []geom.AABB{unit}),
		scene.Still("letters", scene.Letters()),
		scene.Still("all of space", append(scene.Letters(), geom.Box(-maxFloat, -maxFloat, -maxFloat, maxFloat, maxFloat, maxFloat), geom.Box(maxFloat, maxFloat, maxFloat, maxFloat, maxFloat, maxFloat))),
		scene.Still("a long box before short ones", []geom.AABB{geom.Box(0, 0, 0, 90, 1, 1), newCube(10, 1), newCube(20, 1), geom.Box(60, 0, 0, 61, 1, 1)}),
		scene.Still("around zero", []geom.AABB{newCube(-minFloat, minFloat), newCube(0, minFloat), newCube(minFloat, minFloat), newCube(-1, 1), newCube(float32(math.Copysign(0, -1)), 0)}),
		newSequenceScene("identical boxes", 60, func(float32) geom.AABB { return unit }),
		newSequenceScene("identical points", 60, func(float32) geom.AABB { return newCube(-7, 0) }),
		newSequenceScene("a sorted row", 700, func(i float32) geom.AABB { return geom.Box(i, 0, 0, i+1, 1, 1) }),
		newSequenceScene("a tower, built downwards", 700, func(i float32) geom.AABB { return geom.Box(0, -i, 0, 1, 1-i, 1) }),
		newSequenceScene("ends on rounded borders", 200, func(i float32) geom.AABB { return geom.Box(i*0.3, 0, i*0.7, (i+1)*0.3, 0, (i+1)*0.7) }),
		newSequenceScene("across the origin", 100, func(i float32) geom.AABB { return newCube(i/4-12, 0.25) }),
		newSequenceScene("across and beyond 256", 80, func(i float32) geom.AABB { return newCube(16*i-400, 16) }),
		newSequenceScene("beyond any integer cell", 90, func(i float32) geom.AABB { return newCube(-3e19*float32(int(i)/3), 1) }),
		newSequenceScene("nested, doubling", 120, func(i float32) geom.AABB { return newCube(0, computePowerOfTwo(i-20)) }),
		newSequenceScene("touching, doubling", 240, func(i float32) geom.AABB { return newCube(computePowerOfTwo(i-120), computePowerOfTwo(i-120)) }),
		newSequenceScene("flat tiles", 400, func(i float32) geom.AABB {
			x, z := float32(int(i)%20), float32(int(i)/20)
			return geom.Box(x, 0, z, x+1, 0, z+1)
		}),
		newSequenceScene("crossing rods", 90, func(i float32) geom.AABB {
			rod := newCube(float32(int(i)/9), 0.5)
			rod.Min[int(i)%3], rod.Max[int(i)%3] = -500, 500
			return rod
		}),
	}
}

// newSequenceScene returns three frames of the boxes box(0) to box(n−1): in order,
// rotated by one position, and reversed.
func newSequenceScene(name string, n int, box func(i float32) geom.AABB) scene.Scene {
	s := scene.Scene{Name: name, Frames: make([][]geom.AABB, 3)}
	for i := range n {
		for f, position := range []int{i, (i + 1) % n, n - 1 - i} {
			s.Frames[f] = append(s.Frames[f], box(float32(position)))
		}
	}
	return s
}

func newCube(from, size float32) geom.AABB {
	return geom.Box(from, from, from, from+size, from+size, from+size)
}

func computePowerOfTwo(exponent float32) float32 { return float32(math.Ldexp(1, int(exponent))) }
