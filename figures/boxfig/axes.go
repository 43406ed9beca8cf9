package boxfig

import (
	"fmt"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// overlapsOnAxis reports whether the projections of a and b onto axis overlap.
func overlapsOnAxis(a, b geom.AABB, axis int) bool {
	var projectionA, projectionB geom.AABB
	projectionA.Min[axis], projectionA.Max[axis] = a.Min[axis], a.Max[axis]
	projectionB.Min[axis], projectionB.Max[axis] = b.Min[axis], b.Max[axis]
	return geom.Overlap(projectionA, projectionB)
}

func describeOverlap(overlaps bool) (string, figures.Role) {
	if overlaps {
		return "meet", figures.Found
	}
	return "apart", figures.Tested
}

// Shadows draws the separating axis test of boxes[i] and boxes[j]: their projections onto x, y and z.
func Shadows(boxes []geom.AABB, i, j int) figures.Figure {
	var panels []figures.Figure
	for axis := range 3 {
		label, role := describeOverlap(overlapsOnAxis(boxes[i], boxes[j], axis))
		panels = append(panels, figures.Intervals([]geom.AABB{boxes[i], boxes[j]}, axis).Names(scene.Letter(i), scene.Letter(j)).
			Mark(role, 0, 1).Size(200, 90).Title(fmt.Sprintf("On %s: %s", geom.AxisName(axis), label)))
	}
	return figures.Beside(panels...).Alt(fmt.Sprintf("The intervals of %s and %s on x, y and z", scene.Letter(i), scene.Letter(j)))
}

// Slide animates the separating axis test on x and z while box b moves past box a. It has steps
// frames, and translates b by step after each.
func Slide(a, b geom.AABB, step geom.Vec3, steps int) *figures.Player {
	view := a.Union(b).Union(b.Translate(step.Scale(float32(steps - 1))))
	left, bottom := float64(view.Min[geom.X])-1, float64(view.Min[geom.Z])-1
	player := figures.NewPlayer("Two boxes and their shadows").Speed(2)
	for range steps {
		boxes := []geom.AABB{a, b}
		onX, roleX := describeOverlap(overlapsOnAxis(a, b, geom.X))
		onZ, roleZ := describeOverlap(overlapsOnAxis(a, b, geom.Z))
		s := figures.Above(boxes).View(left-1, bottom-1, float64(view.Max[geom.X])+1, float64(view.Max[geom.Z])+1)
		for i, box := range boxes {
			offset := 0.4 * float64(i)
			s.Line(float64(box.Min[geom.X]), bottom-offset, float64(box.Max[geom.X]), bottom-offset, roleX).Bold()
			s.Line(left-offset, float64(box.Min[geom.Z]), left-offset, float64(box.Max[geom.Z]), roleZ).Bold()
		}
		caption := "A gap on one axis is enough: the boxes are apart."
		if geom.Overlap(a, b) {
			s.Pair(0, 1, figures.Found)
			caption = "No axis has a gap: the boxes overlap."
			if a.Intersection(b).Volume() == 0 {
				caption = "No axis has a gap: the boxes touch, and that counts."
			}
		}
		player.Add(s.Legend(figures.Found, "meet").Legend(figures.Tested, "apart"), caption, figures.Show("on x", onX), figures.Show("on z", onZ))
		b = b.Translate(step)
	}
	return player
}
