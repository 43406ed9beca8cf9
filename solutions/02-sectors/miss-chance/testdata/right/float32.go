// Right: it works in float32 throughout, and adds the chances one by one.

package misschance

import "example.com/broadphase/reference/geom"

func MissChance(a, b geom.Vec3, jitter float32) float64 {
	var probability float32
	for k := range 3 {
		from, to := max(min(a[k], b[k])/jitter, -1), min(max(a[k], b[k])/jitter, 1)
		probability += (1 - probability) * max(0, to-from) * 0.5
	}
	return float64(probability)
}
