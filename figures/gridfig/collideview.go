package gridfig

import (
	"fmt"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/grid"
)

// CollideView returns a view for [figures.StepThrough] that draws a call of [grid.Collide]: a side view of the
// boxes a and b at the time first, and each axis's time interval of overlap, with first and last marked.
func CollideView() figures.View {
	return figures.NewView(func(scope *figures.Scope) figures.Figure {
		a, _ := scope.Value("Collide:a").(grid.Motion)
		b, _ := scope.Value("Collide:b").(grid.Motion)
		first, _ := scope.Value("Collide:first").(float64)
		last, hasLast := scope.Value("Collide:last").(float64)
		if !hasLast {
			last = 1
		}
		axis, hasAxis := scope.Int("Collide:axis")
		if !hasAxis {
			axis = -1
		}
		return figures.Stack(drawMotions(a, b, min(first, 1)), drawOverlapIntervals(a, b, axis, first, last))
	})
}

// drawMotions draws a side view of a and b at time t, with the swept AABB of each that moves.
func drawMotions(a, b grid.Motion, t float64) *figures.Sketch {
	s := figures.Side([]geom.AABB{a.At(t), b.At(t)}).Names("a", "b").Mark(figures.Focus, 0).
		ViewBox(computePaddedBounds([]geom.AABB{a.Bounds(), b.Bounds()}, 1)).Size(380, 200)
	for _, m := range []grid.Motion{a, b} {
		if m.By != (geom.Vec3{}) {
			s.Box(m.Bounds(), figures.Muted).Outline().Dashed().Vector(m.Box.Centre(), m.At(1).Centre(), figures.Muted)
		}
	}
	return s.Alt(fmt.Sprintf("The boxes at t = %.3g.", t))
}

// drawOverlapIntervals draws a row for each axis, with time from left to right, and highlights currentAxis.
func drawOverlapIntervals(a, b grid.Motion, currentAxis int, first, last float64) *figures.Sketch {
	const left, length, rowHeight = 50, 290, 24
	getX := func(t float64) float64 { return left + length*min(max(t, 0), 1) }
	s := figures.NewSketch().NoAxes().View(0, -122, 390, 26).Size(390, 148).
		Text(getX(0), -112, "t = 0", figures.Plain).Small().Text(getX(1), -112, "t = 1", figures.Plain).Small()
	alt := fmt.Sprintf("first = %.3g, last = %.3g.", first, last)
	for axis := range 3 {
		y, role := -rowHeight*(float64(axis)+0.5), figures.Plain
		if axis == currentAxis {
			role = figures.Focus
		}
		s.Text(left-20, y, geom.AxisName(axis), role).Bold().Line(getX(0), y, getX(1), y, figures.Muted).Small().Behind()
		if start, end := computeOverlapInterval(a, b, axis); start <= end {
			s.Rect(getX(start), y-7, getX(end), y+7, role)
			alt += fmt.Sprintf(" They overlap on %s from %.3g to %.3g.", geom.AxisName(axis), start, end)
		} else {
			alt += fmt.Sprintf(" They never overlap on %s.", geom.AxisName(axis))
		}
	}
	role := figures.Structure
	if first > last {
		role = figures.Missed
	}
	return s.Line(getX(first), 6, getX(first), -3*rowHeight, role).Text(getX(first), 16, fmt.Sprintf("first = %.3g", first), role).Bold().
		Line(getX(last), 0, getX(last), -3*rowHeight-6, role).Text(getX(last), -3*rowHeight-16, fmt.Sprintf("last = %.3g", last), role).Bold().
		Alt(alt)
}

// computeOverlapInterval returns the times from 0 to 1 at which a and b overlap on axis. If there are none,
// start > end.
func computeOverlapInterval(a, b grid.Motion, axis int) (start, end float64) {
	near := float64(b.Box.Min[axis]) - float64(a.Box.Max[axis])
	far := float64(b.Box.Max[axis]) - float64(a.Box.Min[axis])
	velocity := float64(a.By[axis]) - float64(b.By[axis])
	switch {
	case velocity != 0:
		return max(0, min(near/velocity, far/velocity)), min(1, max(near/velocity, far/velocity))
	case near > 0 || far < 0:
		return 1, 0
	}
	return 0, 1
}
