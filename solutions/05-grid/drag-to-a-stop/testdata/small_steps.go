// Wrong: it moves in discrete steps, so it stops early and can tunnel through a wall.

package dragtoastop

import "example.com/broadphase/reference/geom"

func Drag(part geom.AABB, by geom.Vec3, fixed []geom.AABB) float64 {
	const steps = 240
	for step := range steps {
		moved := part.Translate(by.Scale((float32(step) + 0.5) / steps))
		for _, box := range fixed {
			if geom.Overlap(moved, box) && moved.Intersection(box).Volume() > 0 {
				return float64(step) / steps
			}
		}
	}
	return 1
}
