// Right: it computes distances with math.Hypot, and divides the volumes.

package traversaldirection

import (
	"math"

	"example.com/broadphase/reference/geom"
)

func Direction(child0, child1, target geom.AABB) (nearer, larger int) {
	computeDistance := func(b geom.AABB) float64 {
		v := b.Centre().Sub(target.Centre())
		return math.Hypot(math.Hypot(float64(v[0]), float64(v[1])), float64(v[2]))
	}
	if computeDistance(child1) < computeDistance(child0) {
		nearer = 1
	}
	switch {
	case child0.Volume()/child1.Volume() > 3:
		return nearer, 0
	case child1.Volume()/child0.Volume() > 3:
		return nearer, 1
	}
	return nearer, -1
}
