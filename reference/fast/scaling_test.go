package fast_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/fast"
	"example.com/broadphase/reference/geom"
)

// A boxGenerator returns box i of a scene with n boxes.
type boxGenerator func(rng pointRNG, i int, n float64) geom.AABB

type pointRNG struct{ *rand.Rand }

func (rng pointRNG) randomPoint(size float64) geom.Vec3 {
	return geom.V(float32(rng.Float64()*size), float32(rng.Float64()*size), float32(rng.Float64()*size))
}

func newCube(origin geom.Vec3, size float64) geom.AABB {
	return geom.AABB{Min: origin, Max: origin.Add(geom.V(1, 1, 1).Scale(float32(size)))}
}

func stretchBox(b geom.AABB, axis int, length float64) geom.AABB {
	b.Min[axis], b.Max[axis] = b.Min[axis]-float32(length/2), b.Max[axis]+float32(length/2)
	return b
}

func generateUniformBox(rng pointRNG, _ int, n float64) geom.AABB {
	return newCube(rng.randomPoint(2*math.Cbrt(n)), 1)
}

// adversarialScenes have few pairs, but cause O(n²) work in at least one common broad phase.
var adversarialScenes = map[string]boxGenerator{
	"uniform": generateUniformBox,
	"points":  func(rng pointRNG, _ int, _ float64) geom.AABB { return newCube(rng.randomPoint(1), 0) },
	"points on a lattice": func(_ pointRNG, i int, _ float64) geom.AABB {
		return newCube(geom.V(float32(i%16), float32(i/16%16), float32(i/256)), 0)
	},
	"a diagonal": func(_ pointRNG, i int, _ float64) geom.AABB { return newCube(geom.V(1, 1, 1).Scale(float32(i)), 1) },
	"one far outlier": func(rng pointRNG, i int, n float64) geom.AABB {
		if i == 0 {
			return newCube(geom.V(3e38, -3e38, 3e38), 1)
		}
		return generateUniformBox(rng, i, n)
	},
	"one in fifty far away": func(rng pointRNG, i int, n float64) geom.AABB {
		if i%50 == 0 {
			return newCube(rng.randomPoint(2e9).Sub(geom.V(1e9, 1e9, 1e9)), 1)
		}
		return generateUniformBox(rng, i, n)
	},
	"sizes over sixty orders of magnitude": func(rng pointRNG, _ int, n float64) geom.AABB {
		scale := math.Pow(10, 60*rng.Float64()-30)
		return newCube(rng.randomPoint(scale), scale/math.Cbrt(n))
	},
	"sizes over six orders of magnitude, interleaved": func(rng pointRNG, _ int, n float64) geom.AABB {
		return newCube(rng.randomPoint(1), math.Pow(10, -6*rng.Float64())*3/math.Cbrt(n))
	},
	"clusters within clusters": func(_ pointRNG, i int, _ float64) geom.AABB {
		var origin geom.Vec3
		for scale := float32(1); i > 0; i, scale = i/7, scale*12 {
			origin = origin.Add(pointRNG{rand.New(rand.NewPCG(uint64(i), 1))}.randomPoint(1).Scale(scale))
		}
		return newCube(origin, 0.3)
	},
	"parallel rods": func(rng pointRNG, _ int, n float64) geom.AABB {
		return stretchBox(newCube(rng.randomPoint(2*math.Sqrt(n)), 1), geom.Z, 1e6)
	},
	"parallel rods of any length": func(rng pointRNG, _ int, n float64) geom.AABB {
		return stretchBox(newCube(rng.randomPoint(2*math.Sqrt(n)), 1), geom.X, 4*math.Sqrt(n)*rng.Float64())
	},
	"rods across the world on each axis": func(rng pointRNG, i int, n float64) geom.AABB {
		return stretchBox(newCube(rng.randomPoint(n), 1), i%3, 2*n)
	},
	"short rods on each axis": func(rng pointRNG, i int, n float64) geom.AABB {
		return stretchBox(newCube(rng.randomPoint(2*math.Cbrt(n)), 0.1), i%3, 20)
	},
	"a few rods among points": func(rng pointRNG, i int, n float64) geom.AABB {
		if i%100 < 3 {
			return stretchBox(newCube(rng.randomPoint(n), 1), i%100, 2*n)
		}
		return newCube(rng.randomPoint(n), 0)
	},
	"stacked sheets": func(rng pointRNG, _ int, n float64) geom.AABB {
		return stretchBox(stretchBox(newCube(rng.randomPoint(n), 0), geom.X, 1e9), geom.Z, 1e9)
	},
	"sheets among cubes": func(rng pointRNG, i int, n float64) geom.AABB {
		if i%2 == 0 {
			return stretchBox(stretchBox(newCube(rng.randomPoint(n), 0), geom.X, 2*n), geom.Z, 2*n)
		}
		return newCube(rng.randomPoint(n), 1)
	},
	"three stacks of sheets": func(rng pointRNG, i int, n float64) geom.AABB {
		origin := rng.randomPoint(n).Add(geom.V(4, 0, 0).Scale(float32(n) * float32(i%3)))
		return stretchBox(stretchBox(newCube(origin, 0), i%3, 2*n), (i+1)%3, 2*n)
	},
}

func (generate boxGenerator) generateBoxes(n int, seed uint64) []geom.AABB {
	rng := pointRNG{rand.New(rand.NewPCG(seed, 1))}
	boxes := make([]geom.AABB, n)
	for i := range boxes {
		boxes[i] = generate(rng, i, float64(n))
	}
	return boxes
}

func newLoadedPhase(t *testing.T, threadCount int, boxes []geom.AABB) *fast.Phase {
	p := fast.New(threadCount)
	require.NoError(t, broad.Load(p, boxes))
	return p
}

// With 16 times the boxes, a quadratic algorithm does 16 times the work per box. Rods that
// cross the world cost O(√n) each, a factor of 4. In the other scenes the factor is near 1.
func TestPairsIsSubquadraticOnAdversarialScenes(t *testing.T) {
	skipIfShort(t)
	for name, generator := range adversarialScenes {
		var workPerBox [2]float64
		for i, n := range []int{3000, 48_000} {
			p := newLoadedPhase(t, 1, generator.generateBoxes(n, 1))
			pairs := p.Pairs(nil)
			require.Less(t, len(pairs), 10*n, name)
			workPerBox[i] = float64(p.Work().Total()) / float64(n)
		}
		assert.Less(t, workPerBox[1], 5*workPerBox[0], name)
	}
}
