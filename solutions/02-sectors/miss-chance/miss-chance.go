package misschance

import (
	"math"

	"example.com/broadphase/reference/geom"
)

// MissChance returns the probability that one frame's planes part a from b.
func MissChance(a, b geom.Vec3, jitter float32) float64 {
	clamp := func(x float32) float64 { return float64(min(max(x, -jitter), jitter)) }
	sameSectorChance := 1.0
	for axis := range 3 {
		distance := math.Abs(clamp(a[axis]) - clamp(b[axis]))
		sameSectorChance *= 1 - distance/(2*float64(jitter))
	}
	return 1 - sameSectorChance
}
