package raybox

import (
	"math"

	"example.com/broadphase/reference/geom"
)

// Enter is the slab test: it returns the first time ≥ 0 at which from + time·direction lies in box.
func Enter(from, direction geom.Vec3, box geom.AABB) (time float64, hit bool) {
	enter, leave := 0.0, math.Inf(1)
	for axis, speed := range direction {
		low, high := float64(box.Min[axis]-from[axis]), float64(box.Max[axis]-from[axis])
		if speed == 0 {
			if low > 0 || high < 0 {
				return 0, false
			}
			continue
		}
		low, high = low/float64(speed), high/float64(speed)
		enter, leave = max(enter, min(low, high)), min(leave, max(low, high))
	}
	return enter, enter <= leave
}
