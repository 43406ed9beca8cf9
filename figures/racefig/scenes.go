package racefig

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// Shuffled is a uniform scene with no temporal coherence: its boxes are randomly permuted in every
// frame. [Make] accepts it in addition to the kinds of package scene.
const Shuffled scene.Kind = "shuffled"

// Kinds returns the standard scene kinds, the adversarial kinds, and [Shuffled].
func Kinds() []scene.Kind {
	return append(slices.Concat(scene.Kinds(), scene.AwkwardKinds()), Shuffled)
}

// Make returns a Track of n boxes, with frameCount frames after frame 0.
func Make(kind scene.Kind, n, frameCount int) *Track {
	if kind != Shuffled {
		return NewTrack(scene.Generate(kind, n, frameCount, 1))
	}
	s, rng := scene.Generate(scene.Uniform, n, frameCount, 1), rand.New(rand.NewPCG(1, 0))
	for _, boxes := range s.Frames {
		rng.Shuffle(n, func(i, j int) { boxes[i], boxes[j] = boxes[j], boxes[i] })
	}
	s.Name = string(Shuffled)
	return NewTrack(s)
}

// Drift generates frameCount frames of jitter from frame 0 of s, and preserves every pair of that
// frame. In each new frame, each face of a box is offset outwards from its original position by a
// random distance of up to 5% of the box's longest edge. Translating whole boxes would separate those
// that only touch, such as the faces of a mesh.
func Drift(s scene.Scene, frameCount int) scene.Scene {
	if len(s.Frames) == 0 {
		panic(errors.New("racefig.Drift: the scene has 0 frames: check the error from scenefile.Read"))
	}
	rng := rand.New(rand.NewPCG(1, 0))
	frames := [][]geom.AABB{s.Frames[0]}
	for range frameCount {
		frame := make([]geom.AABB, s.Len())
		for id, box := range s.Frames[0] {
			frame[id] = expandBoxesRandomly(box, rng)
		}
		frames = append(frames, frame)
	}
	return scene.Scene{Name: s.Name, Frames: frames}
}

func expandBoxesRandomly(box geom.AABB, rng *rand.Rand) geom.AABB {
	maxOffset := max(box.Extent(geom.X), box.Extent(geom.Y), box.Extent(geom.Z)) / 20
	for axis := range 3 {
		box.Min[axis] = max(box.Min[axis]-float32(maxOffset*rng.Float64()), -math.MaxFloat32)
		box.Max[axis] = min(box.Max[axis]+float32(maxOffset*rng.Float64()), math.MaxFloat32)
	}
	return box
}
