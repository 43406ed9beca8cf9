package scene

import (
	"fmt"
	"math"
	"math/rand/v2"

	"example.com/broadphase/reference/geom"
)

// Kind is a distribution of box positions and sizes. Boxes are about one unit wide
// and move up to 0.1 units per frame on each axis. The world's volume grows with
// the box count, so the number of pairs per box stays about constant.
type Kind string

// The kinds of scene.
const (
	Uniform   Kind = "uniform"   // uniformly distributed in a cube
	Clustered Kind = "clustered" // dense clusters of about 500 boxes
	Mixed     Kind = "mixed"     // uniform, with sizes from a power law: many small, a few huge
	Level     Kind = "level"     // a game level: wide, and four units high
	Sleepy    Kind = "sleepy"    // uniform, with 95% of the boxes stationary
)

// Kinds returns the standard kinds of scene.
func Kinds() []Kind { return []Kind{Uniform, Clustered, Mixed, Level, Sleepy} }

// Boxes returns the first frame of [Generate].
func Boxes(kind Kind, n int, seed uint64) []geom.AABB { return Generate(kind, n, 0, seed).Frames[0] }

// Generate returns a scene of n boxes, with a first frame and laterFrameCount
// further frames. The result is deterministic in the arguments. It panics if kind
// is unknown.
func Generate(kind Kind, n, laterFrameCount int, seed uint64) Scene {
	sim := newSimulation(n, vectorRNG{rand.New(rand.NewPCG(seed, uint64(n)))}, kind == Level)
	generateFrame := sim.generateFrame
	switch kind {
	case Uniform, Level:
	case Clustered:
		sim.generateClusters()
	case Mixed:
		sim.randomizeSizes()
	case Sleepy:
		sim.zeroMostVelocities()
	case Heap, Tower, Islands, Rods, Giants, Mesh:
		generateFrame = sim.newDegenerateSceneGenerator(kind)
	default:
		panic(fmt.Sprintf("scene.Generate: unknown kind %q: choose from %v", kind, append(Kinds(), AwkwardKinds()...)))
	}
	s := Still(string(kind), generateFrame(0))
	for f := range laterFrameCount {
		s.Frames = append(s.Frames, generateFrame(f+1))
	}
	return s
}

// simulation stores moving boxes as a structure of arrays. The world extends from
// −worldHalfExtent to +worldHalfExtent.
type simulation struct {
	vectorRNG
	worldHalfExtent                  geom.Vec3
	centres, halfExtents, velocities []geom.Vec3
}

// newSimulation distributes n boxes uniformly, with eight cubic units of world per
// box.
func newSimulation(n int, rng vectorRNG, isFlat bool) *simulation {
	r := float32(math.Cbrt(float64(n)))
	sim := &simulation{vectorRNG: rng, worldHalfExtent: geom.V(r, r, r)}
	if isFlat {
		r = float32(math.Sqrt(float64(n) / 2))
		sim.worldHalfExtent = geom.V(r, 2, r)
	}
	for range n {
		sim.centres = append(sim.centres, rng.sampleUniform(sim.worldHalfExtent))
		sim.halfExtents = append(sim.halfExtents, geom.V(0.5, 0.5, 0.5).Add(rng.sampleUniform(geom.V(0.25, 0.25, 0.25))))
		sim.velocities = append(sim.velocities, rng.sampleUniform(geom.V(0.1, 0.1, 0.1)))
	}
	return sim
}

// generateClusters moves each box to a normally distributed offset from a random
// cluster centre.
func (sim *simulation) generateClusters() {
	clusterCentres := make([]geom.Vec3, max(1, len(sim.centres)/500))
	for i := range clusterCentres {
		clusterCentres[i] = sim.sampleUniform(sim.worldHalfExtent)
	}
	for i := range sim.centres {
		sim.centres[i] = clusterCentres[sim.IntN(len(clusterCentres))].Add(sim.sampleNormal().Scale(2))
	}
}

// randomizeSizes scales each box by a factor from a Pareto distribution.
func (sim *simulation) randomizeSizes() {
	for i := range sim.halfExtents {
		factor := float32(math.Exp(sim.ExpFloat64()/2.5) / 2)
		sim.halfExtents[i] = sim.halfExtents[i].Scale(min(factor, sim.worldHalfExtent[geom.X]))
	}
}

// zeroMostVelocities sets the velocity of each box to zero with probability 0.95.
func (sim *simulation) zeroMostVelocities() {
	for i := range sim.velocities {
		if sim.Float64() >= 0.05 {
			sim.velocities[i] = geom.Vec3{}
		}
	}
}

// advanceFrame moves every box by its velocity. The velocity of a box outside the
// world is first reflected inwards.
func (sim *simulation) advanceFrame() {
	for i, p := range sim.centres {
		v := &sim.velocities[i]
		for axis, r := range sim.worldHalfExtent {
			if (p[axis] > r && v[axis] > 0) || (p[axis] < -r && v[axis] < 0) {
				v[axis] = -v[axis]
			}
		}
		sim.centres[i] = p.Add(*v)
	}
}

func (sim *simulation) computeBoxes() []geom.AABB {
	boxes := make([]geom.AABB, len(sim.centres))
	for i := range boxes {
		boxes[i] = geom.Around(sim.centres[i], sim.halfExtents[i])
	}
	return boxes
}

// vectorRNG generates random vectors.
type vectorRNG struct{ *rand.Rand }

// sampleUniform returns a uniformly distributed point between −halfExtent and
// +halfExtent.
func (rng vectorRNG) sampleUniform(halfExtent geom.Vec3) (p geom.Vec3) {
	for axis, r := range halfExtent {
		p[axis] = r * float32(2*rng.Float64()-1)
	}
	return p
}

// sampleNormal returns a point from the standard normal distribution.
func (rng vectorRNG) sampleNormal() geom.Vec3 {
	return geom.V(float32(rng.NormFloat64()), float32(rng.NormFloat64()), float32(rng.NormFloat64()))
}
