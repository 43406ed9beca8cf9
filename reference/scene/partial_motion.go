package scene

import (
	"math/rand/v2"
	"slices"

	"example.com/broadphase/reference/geom"
)

// GenerateRoundRobin returns a [Uniform] scene of n boxes in which 2% move at a
// time. Each box moves for framesPerTurn frames, at least 1, and then another
// starts.
func GenerateRoundRobin(n, frameCount, framesPerTurn int, seed uint64) Scene {
	movingCount := n / 50
	return generatePartialMotion("2% in turns", n, frameCount, seed, func(frame, id int) bool {
		first := frame * movingCount / max(1, framesPerTurn) % n
		return (id+n-first)%n < movingCount
	})
}

// GenerateIntermittent returns a [Uniform] scene of n boxes in which each box
// moves with probability 0.1 in each frame.
func GenerateIntermittent(n, frameCount int, seed uint64) Scene {
	rng := rand.New(rand.NewPCG(seed, 3))
	return generatePartialMotion("10% at random", n, frameCount, seed, func(int, int) bool { return rng.IntN(10) == 0 })
}

// generatePartialMotion assigns each box a random constant velocity, and applies it
// in the frames for which isMoving returns true.
func generatePartialMotion(name string, n, frameCount int, seed uint64, isMoving func(frame, id int) bool) Scene {
	s := Still(name, Boxes(Uniform, n, seed))
	rng := rand.New(rand.NewPCG(seed, 2))
	velocities := make([]geom.Vec3, n)
	for id := range velocities {
		velocities[id] = geom.V(rng.Float32()-0.5, rng.Float32()-0.5, rng.Float32()-0.5).Scale(0.2)
	}
	for f := range frameCount {
		boxes := slices.Clone(s.Frames[f])
		for id := range boxes {
			if isMoving(f, id) {
				boxes[id] = boxes[id].Translate(velocities[id])
			}
		}
		s.Frames = append(s.Frames, boxes)
	}
	return s
}
