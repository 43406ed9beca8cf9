package enginefig

import (
	"fmt"
	"math"
	"math/rand/v2"

	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/geom"
)

// sphereRadius is the radius of the sphere whose chords [Hits] samples.
const sphereRadius = 8

// Hits samples n random lines, and returns the number that intersect box: a Monte Carlo check of the surface area
// heuristic (SAH). The lines are uniformly distributed chords of a sphere centred on box.
func Hits(box geom.AABB, n int) (hits int) {
	panicOnError(box.Check())
	if diagonal := box.Max.Sub(box.Min); diagonal.Dot(diagonal) > 4*sphereRadius*sphereRadius {
		panic(fmt.Errorf("enginefig.Hits: the diagonal of box must be <= %d, the diameter of the sampled sphere, got box %v", 2*sphereRadius, box))
	}
	rng := rand.New(rand.NewPCG(1, 0))
	sampleSphere := func() geom.Vec3 {
		v := geom.V(float32(rng.NormFloat64()), float32(rng.NormFloat64()), float32(rng.NormFloat64()))
		return box.Centre().Add(v.Scale(sphereRadius / float32(math.Sqrt(float64(v.Dot(v))))))
	}
	for range n {
		from, to := sampleSphere(), sampleSphere()
		if !math.IsInf(aabbtree.TimeOfImpact(geom.AABB{Min: from, Max: from}, to.Sub(from), box), 1) {
			hits++
		}
	}
	return hits
}
