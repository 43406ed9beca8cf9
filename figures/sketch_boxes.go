package figures

import (
	"slices"

	"example.com/broadphase/figures/internal/render"
	"example.com/broadphase/figures/internal/validate"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/trace"
)

// MaxIntervals is the maximum number of boxes that [Intervals] accepts.
const MaxIntervals = 200

// Above draws boxes in top view: x to the right and z up. The id of a box is its index, and up to 26 boxes are
// labelled with letters.
func Above(boxes []geom.AABB) *Sketch { return newBoxSketch(render.TopCamera, boxes).Axes("x", "z") }

// Side draws boxes in side view: x to the right and y up.
func Side(boxes []geom.AABB) *Sketch { return newBoxSketch(render.SideCamera, boxes).Axes("x", "y") }

// Solid draws boxes in an orthographic 3D view, above a ground plane.
func Solid(boxes []geom.AABB) *Sketch { return newBoxSketch(render.OrthographicCamera, boxes) }

// Intervals draws the projections of boxes onto axis as horizontal bars. The bar of box i is at y = −i. This
// is the only sketch whose axes have different scales.
func Intervals(boxes []geom.AABB, axis int) *Sketch {
	validate.CheckIndex("axis", axis, 3)
	validate.CheckLimit("intervals", len(boxes), MaxIntervals)
	s := newBoxSketch(render.IntervalCamera, boxes).Axes(geom.AxisName(axis), "")
	s.intervalAxis = axis
	for id, b := range boxes {
		s.boxes[id] = render.NewIntervalBar(b, axis, id)
	}
	return s
}

func newBoxSketch(camera render.Camera, boxes []geom.AABB) *Sketch {
	s := NewSketch()
	s.camera, s.boxes = camera, slices.Clone(boxes)
	for id, b := range boxes {
		if err := b.Check(); err != nil {
			validate.Panicf("box %d: %w", id, err)
		}
		if len(boxes) <= maxLabelledBoxes {
			s.names = append(s.names, scene.Letter(id))
		}
	}
	return s
}

// Names replaces the labels of the boxes with names, in id order. An empty list removes the labels.
func (s *Sketch) Names(names ...string) *Sketch {
	if len(names) > len(s.boxes) {
		validate.Panicf("Names: got %d names for %d boxes, expected at most one each", len(names), len(s.boxes))
	}
	s.names = slices.Clone(names)
	return s
}

// Mark colours the boxes in ids. It ignores [trace.None], so a step's A and B can be passed unchecked. A later
// call overrides the colour of a box.
func (s *Sketch) Mark(role Role, ids ...int) *Sketch {
	for _, id := range ids {
		if id != trace.None {
			validate.CheckIndex("box", id, len(s.boxes))
			s.roles[id] = role
		}
	}
	return s
}

// Pairs colours both boxes of each of pairs with role. It fills their intersection or, if they are
// disjoint, connects them with a line.
func (s *Sketch) Pairs(pairs []geom.Pair, role Role) *Sketch {
	for _, p := range pairs {
		s.Pair(p.A, p.B, role)
	}
	return s
}

// Pair is [Sketch.Pairs] for the one pair of boxes a and b.
func (s *Sketch) Pair(a, b int, role Role) *Sketch { return s.Mark(role, a, b).Join(a, b, role) }

// Join is [Sketch.Pair] without colouring the boxes a and b.
func (s *Sketch) Join(a, b int, role Role) *Sketch {
	if a != trace.None && b != trace.None {
		validate.CheckIndex("box", a, len(s.boxes))
		validate.CheckIndex("box", b, len(s.boxes))
		s.pairs = append(s.pairs, markedPair{geom.MakePair(a, b), role})
	}
	return s
}

// Trace shows the overlap tests in steps: a line for each disjoint pair, and [Found] for each overlapping
// pair.
func (s *Sketch) Trace(steps []trace.Step) *Sketch {
	for _, step := range steps {
		switch step.Kind {
		case trace.Miss:
			s.Join(step.A, step.B, Tested)
		case trace.Hit:
			s.Pair(step.A, step.B, Found)
		}
	}
	return s.Legend(Tested, "tested, apart").Legend(Found, "overlapping")
}
