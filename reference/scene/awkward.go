package scene

import (
	"math"

	"example.com/broadphase/reference/geom"
)

// The adversarial kinds of scene. Each kind violates an assumption of some broad
// phase, but has only a few pairs per box. Every box moves.
const (
	Heap    Kind = "heap"    // a pyramid of boxes in contact, with jitter
	Tower   Kind = "tower"   // four boxes per layer, so all layers have the same xz projection
	Islands Kind = "islands" // eight uniform clusters, about 100,000 units apart
	Rods    Kind = "rods"    // 20 units long and 0.1 thick, a third along each axis
	Giants  Kind = "giants"  // uniform, with five boxes half as wide as the world
	Mesh    Kind = "mesh"    // the triangles of a deforming torus
)

// AwkwardKinds returns the adversarial kinds of scene, which [Generate] accepts in
// addition to [Kinds].
func AwkwardKinds() []Kind { return []Kind{Heap, Tower, Islands, Rods, Giants, Mesh} }

// frameGenerator returns the boxes of a frame. It must be called in frame order.
type frameGenerator func(frame int) []geom.AABB

// newDegenerateSceneGenerator converts a uniform simulation to an adversarial kind, and
// returns its generator.
func (sim *simulation) newDegenerateSceneGenerator(kind Kind) frameGenerator {
	switch kind {
	case Heap:
		return sim.newJitterGenerator(computePyramidPositions(len(sim.centres)))
	case Tower:
		return sim.newJitterGenerator(computeTowerPositions(len(sim.centres)))
	case Islands:
		return sim.partitionBoxesIntoIslands()
	case Rods:
		sim.resizeBoxesToRods()
	case Giants:
		for i := range min(5, len(sim.halfExtents)) {
			sim.halfExtents[i] = sim.worldHalfExtent.Scale(0.5)
		}
	case Mesh:
		return newTorusGenerator(len(sim.centres), 2*math.Pi*sim.Float64())
	}
	return sim.generateFrame
}

// generateFrame is the [frameGenerator] for boxes that move at their own
// velocities.
func (sim *simulation) generateFrame(frame int) []geom.AABB {
	if frame > 0 {
		sim.advanceFrame()
	}
	return sim.computeBoxes()
}

// resizeBoxesToRods makes each box long on one axis and thin on the other two.
func (sim *simulation) resizeBoxesToRods() {
	for i := range sim.halfExtents {
		sim.halfExtents[i] = geom.V(0.05, 0.05, 0.05)
		sim.halfExtents[i][i%3] = 10
	}
}

// partitionBoxesIntoIslands distributes the boxes over eight distant regions, each half as
// wide as the original world.
func (sim *simulation) partitionBoxesIntoIslands() frameGenerator {
	var islands [8]geom.Vec3
	for i := range islands {
		islands[i] = sim.sampleUniform(geom.V(1e5, 1e5, 1e5))
	}
	sim.worldHalfExtent = sim.worldHalfExtent.Scale(0.5)
	for i := range sim.centres {
		sim.centres[i] = sim.centres[i].Scale(0.5)
	}
	return func(frame int) []geom.AABB {
		boxes := sim.generateFrame(frame)
		for i := range boxes {
			boxes[i] = boxes[i].Translate(islands[i%len(islands)])
		}
		return boxes
	}
}

// newJitterGenerator shuffles positions, centres a box on each, and adds a random
// offset in every frame. The positions are one unit apart and the boxes slightly
// wider, so most neighbours overlap.
func (rng vectorRNG) newJitterGenerator(positions []geom.Vec3) frameGenerator {
	rng.Shuffle(len(positions), func(i, j int) { positions[i], positions[j] = positions[j], positions[i] })
	return func(int) []geom.AABB {
		boxes := make([]geom.AABB, len(positions))
		for i, p := range positions {
			boxes[i] = geom.Around(p.Add(rng.sampleUniform(geom.V(0.03, 0.03, 0.03))), geom.V(0.51, 0.51, 0.51))
		}
		return boxes
	}
}

// computePyramidPositions returns n positions in square layers, each one unit
// wider than the layer above.
func computePyramidPositions(n int) []geom.Vec3 {
	positions := make([]geom.Vec3, 0, n)
	for side := 1; len(positions) < n; side++ {
		for i := range min(side*side, n-len(positions)) {
			middle := float32(side-1) / 2
			positions = append(positions, geom.V(float32(i%side)-middle, float32(-side), float32(i/side)-middle))
		}
	}
	return positions
}

// computeTowerPositions returns n positions in layers of two by two.
func computeTowerPositions(n int) []geom.Vec3 {
	positions := make([]geom.Vec3, n)
	for i := range positions {
		positions[i] = geom.V(float32(i%2), float32(i/4), float32(i/2%2))
	}
	return positions
}
