// Right: it intersects the ray with the plane of each face, and tests whether that point is on the face.

package raybox

import (
	"math"

	"example.com/broadphase/reference/geom"
)

func Enter(from, direction geom.Vec3, box geom.AABB) (time float64, hit bool) {
	if box.Contains(geom.AABB{Min: from, Max: from}) {
		return 0, true
	}
	time = math.Inf(1)
	for axis, speed := range direction {
		for _, face := range []float32{box.Min[axis], box.Max[axis]} {
			faceTime := (float64(face) - float64(from[axis])) / float64(speed)
			isOnFace := speed != 0 && faceTime >= 0
			for k := range 3 {
				v := math.FMA(faceTime, float64(direction[k]), float64(from[k]))
				isOnFace = isOnFace && (k == axis || float64(box.Min[k]) <= v && v <= float64(box.Max[k]))
			}
			if isOnFace {
				time, hit = min(time, faceTime), true
			}
		}
	}
	return time, hit
}
