package gridfig

import (
	"fmt"
	"strings"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/grid"
	"example.com/broadphase/reference/grid/assembly"
)

// drawAssemblyCase draws the empty computer case in s, with its walls as outlines.
func drawAssemblyCase(s *figures.Sketch) *figures.Sketch {
	for _, body := range assembly.Case() {
		switch {
		case strings.HasSuffix(body.Name, "wall"):
			s.Box(body.Box, figures.Muted).Outline().Behind()
		case body.Name == "board":
			s.Box(body.Box, figures.Muted).Behind()
		default:
			s.Box(body.Box, figures.Plain)
		}
	}
	return s
}

// Assembling animates the insertion of the three parts, with the contacts that the parallel grid
// finds. size is the maximum extent of a piece.
func Assembling(size float64) *figures.Player {
	const steps = 8
	player, method := figures.NewPlayer("Three parts go into a case").Speed(3), assembly.ParallelGrid(1)
	for p, part := range assembly.Parts() {
		for step, frame := range assembly.Drag(part, size, steps).Frames {
			s := drawAssemblyCase(figures.Solid(nil).ViewBox(geom.Box(0, 0, 0, 55, 24, 36)).NoAxes().Size(600, 380))
			for _, installed := range assembly.Parts()[:p] {
				s.Box(installed.Box, figures.Found)
			}
			pairs, _ := method(frame)
			role, caption := figures.Focus, "The "+part.Name+" is on its way."
			if len(pairs) > 0 {
				role, caption = figures.Found, "The "+part.Name+" has met its seat."
			}
			s.Box(part.Box.Translate(assembly.ComputeDragOffset(float64(step)/steps)), role).Bold()
			player.Add(s.Legend(figures.Focus, "in the hand").Legend(figures.Found, "seated"), caption, figures.Count("pieces", len(frame)), figures.Count("contacts", len(pairs)))
		}
	}
	return player.Stills(2, steps+7, 3*steps+2)
}

// Plan draws a top view of the computer case, with the parts in their final positions.
func Plan() *figures.Sketch {
	s := drawAssemblyCase(figures.Above(nil).Size(420, 380))
	for _, part := range assembly.Parts() {
		s.Box(part.Box, figures.Focus)
	}
	return s.Text(11, 28, "cooler", figures.Plain).Text(33, 9, "drives", figures.Plain).
		Text(26.5, 27, "memory", figures.Focus).Text(9, 19, "graphics card", figures.Focus).Text(8, 6.5, "power supply", figures.Focus).
		Alt("The case from above, in centimetres: a cooler, drives, and the three parts in their seats")
}

// Seat draws a side view of the pieces of frame that overlap slice, and highlights those in contact.
func Seat(frame []geom.AABB, slice geom.AABB) *figures.Sketch {
	var selected []geom.AABB
	for _, piece := range frame {
		if geom.Overlap(piece, slice) {
			selected = append(selected, piece)
		}
	}
	pairs, _ := assembly.ParallelGrid(1)(selected)
	return figures.Side(selected).Names().Pairs(pairs, figures.Found).Size(620, 260).Legend(figures.Found, "in contact")
}

// Strobe draws discrete collision detection in a side view: the moving part at steps+1 evenly spaced
// times, and the static wall.
func Strobe(part grid.Motion, wall geom.AABB, steps int) *figures.Sketch {
	s, outcome := figures.Side([]geom.AABB{wall}).Names("wall").Size(620, 170), "none meets the wall"
	for i := range steps + 1 {
		box, role := part.At(float64(i)/float64(max(steps, 1))), figures.Tested
		if geom.Overlap(box, wall) {
			role, outcome = figures.Found, "the wall is found"
		}
		s.Box(box, role)
	}
	return s.Vector(part.Box.Centre(), part.At(1).Centre(), figures.Focus).Small().Title(fmt.Sprintf("%d snapshots: %s", steps+1, outcome))
}

// SpaceTime draws a space-time diagram of a and b along axis, with time on the vertical axis. It marks
// the time of impact, if there is one.
func SpaceTime(a, b grid.Motion, axis int) *figures.Sketch {
	bounds := a.Bounds().Union(b.Bounds())
	left, height := float64(bounds.Min[axis]), 0.6*bounds.Extent(axis)
	s := figures.NewSketch().NoAxes().Size(400, 270)
	for i, m := range []grid.Motion{a, b} {
		from, to, role := m.Box, m.At(1), []figures.Role{figures.Focus, figures.Plain}[i]
		s.Polygon(role, float64(from.Min[axis]), 0, float64(from.Max[axis]), 0,
			float64(to.Max[axis]), height, float64(to.Min[axis]), height).Legend(role, fmt.Sprintf("speed %g", m.By[axis]))
	}
	margin := 0.06 * height
	s.Arrow(left-margin, 0, left-margin, height, figures.Muted).
		Text(left-2*margin, 0, "t = 0", figures.Plain).Small().AlignRight().
		Text(left-2*margin, height, "t = 1", figures.Plain).Small().AlignRight().
		Arrow(left, -margin, float64(bounds.Max[axis]), -margin, figures.Muted).
		Text(left+bounds.Extent(axis)/2, -2.5*margin, geom.AxisName(axis), figures.Plain).
		View(left-6*margin, -4*margin, float64(bounds.Max[axis])+margin, height+margin)
	alt := "The two boxes never meet"
	if first, hit := grid.Collide(a, b); hit {
		alt = fmt.Sprintf("first contact at t = %.3g", first)
		s.Line(left, first*height, float64(bounds.Max[axis]), first*height, figures.Found).Dashed().Legend(figures.Found, alt)
	}
	return s.Alt("Each box sweeps a band through space and time. " + alt)
}

// Paths draws a top view of the boxes of motions, with the displacement and the swept AABB of each
// moving box.
func Paths(motions []grid.Motion) *figures.Sketch {
	var boxes []geom.AABB
	for _, m := range motions {
		boxes = append(boxes, m.Box)
	}
	s := figures.Above(boxes)
	for id, m := range motions {
		if role := figures.Group(id); m.By != (geom.Vec3{}) {
			s.Mark(role, id).Box(m.Bounds(), role).Outline().Dashed().Vector(m.Box.Centre(), m.At(1).Centre(), role)
		}
	}
	return s
}
