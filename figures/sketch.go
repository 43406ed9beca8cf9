package figures

import (
	"math"

	"example.com/broadphase/figures/internal/render"
	"example.com/broadphase/figures/internal/validate"
	"example.com/broadphase/reference/geom"
)

// MaxShapes is the maximum number of shapes in a [Sketch].
const MaxShapes = 5000

// Sketch is a 2D drawing in world units, with equal axis scales and y pointing up.
// Methods such as [Sketch.Rect] add a shape. Methods such as [Sketch.Label] and [Sketch.Dashed] modify the
// last shape.
type Sketch struct {
	Card
	sketchModel
}

// NewSketch returns an empty sketch. Boxes added to it are shown in top view.
func NewSketch() *Sketch {
	s := &Sketch{sketchModel: sketchModel{view: render.EmptyRect, maxSize: render.NewPoint(540, 340), roles: map[int]Role{}}}
	s.drawBody = s.draw
	return s
}

// Title sets the heading to text.
func (s *Sketch) Title(text string) *Sketch { s.title = text; return s }

// Alt replaces the generated alt text, which screen readers use.
func (s *Sketch) Alt(text string) *Sketch { s.alt = text; return s }

// Legend adds a legend entry that explains role with text.
func (s *Sketch) Legend(role Role, text string) *Sketch { s.addLegendEntry(role, text); return s }

// Axes draws axes with ticks, labelled x and y.
func (s *Sketch) Axes(x, y string) *Sketch { s.hasAxes, s.xName, s.yName = true, x, y; return s }

// NoAxes hides the axes.
func (s *Sketch) NoAxes() *Sketch { s.hasAxes = false; return s }

// View sets the visible rectangle from (x0, y0) to (x1, y1), in world units, and clips everything else. By
// default the view is fitted to the shapes. Set it when shapes move in a [Player].
func (s *Sketch) View(x0, y0, x1, y1 float64) *Sketch {
	validate.CheckFinite(x0, y0, x1, y1)
	if x0 >= x1 || y0 >= y1 {
		validate.Panicf("View(%g, %g, %g, %g) needs x0 < x1 and y0 < y1: give the lower left corner, then the upper right", x0, y0, x1, y1)
	}
	s.view = render.Rect{Min: render.NewPoint(x0, y0), Max: render.NewPoint(x1, y1)}
	return s
}

// ViewBox sets the view to the projection of box, plus a margin.
func (s *Sketch) ViewBox(box geom.AABB) *Sketch {
	validate.PanicOnError(box.Check())
	s.view = s.addPadding(render.EmptyRect.IncludePoints(s.camera.ProjectSilhouette(box)...))
	return s
}

// Size sets the maximum width and height of the view, in pixels. The default is 540 by 340.
func (s *Sketch) Size(width, height float64) *Sketch {
	s.maxSize = checkSize(width, height)
	return s
}

func (s *Sketch) addShape(sh shape, xy ...float64) *Sketch {
	validate.CheckLimit("shapes in a sketch", len(s.shapes)+1, MaxShapes)
	validate.CheckFinite(xy...)
	validate.CheckFinite(sh.size)
	sh.role.getColour()
	for i := 0; i < len(xy); i += 2 {
		sh.points = append(sh.points, render.NewPoint(xy[i], xy[i+1]))
	}
	s.shapes = append(s.shapes, sh)
	return s
}

// Rect adds a tinted rectangle between the opposite corners (x0, y0) and (x1, y1).
func (s *Sketch) Rect(x0, y0, x1, y1 float64, role Role) *Sketch {
	return s.Polygon(role, x0, y0, x1, y0, x1, y1, x0, y1)
}

// Polygon adds a tinted polygon whose vertex coordinates are xy, in the order x0, y0, x1, y1 and so on.
func (s *Sketch) Polygon(role Role, xy ...float64) *Sketch {
	return s.addShape(shape{kind: polygonShape, role: role}, checkPath(xy)...)
}

// Path adds a polyline whose vertex coordinates are xy, in the order x0, y0, x1, y1 and so on.
func (s *Sketch) Path(role Role, xy ...float64) *Sketch {
	return s.addShape(shape{kind: lineShape, role: role}, checkPath(xy)...)
}

func checkPath(xy []float64) []float64 {
	if len(xy) < 4 || len(xy)%2 != 0 {
		validate.Panicf("xy must have an x and a y for each of at least two points, got %d numbers", len(xy))
	}
	validate.CheckLimit("points in a path", len(xy)/2, MaxPoints)
	return xy
}

// Circle adds a tinted circle around (x, y), with radius in world units.
func (s *Sketch) Circle(x, y, radius float64, role Role) *Sketch {
	if radius < 0 {
		validate.Panicf("Circle: radius must be >= 0, got %g", radius)
	}
	return s.addShape(shape{kind: circleShape, role: role, size: radius}, x, y)
}

// Point adds a dot at (x, y) whose size in pixels does not depend on the view.
func (s *Sketch) Point(x, y float64, role Role) *Sketch {
	return s.addShape(shape{kind: pointShape, role: role}, x, y)
}

// Line adds a line segment from (x0, y0) to (x1, y1).
func (s *Sketch) Line(x0, y0, x1, y1 float64, role Role) *Sketch { return s.Path(role, x0, y0, x1, y1) }

// Arrow adds an arrow that points at (x1, y1).
func (s *Sketch) Arrow(x0, y0, x1, y1 float64, role Role) *Sketch {
	return s.addShape(shape{kind: arrowShape, role: role}, x0, y0, x1, y1)
}

// Text adds text, centred on (x, y). text may have several lines.
func (s *Sketch) Text(x, y float64, text string, role Role) *Sketch {
	return s.addShape(shape{kind: textShape, role: role, label: text}, x, y)
}

// Grid adds grid lines at every multiple of step, behind the other shapes. The grid is omitted if its lines
// would be under three pixels apart.
func (s *Sketch) Grid(step float64, role Role) *Sketch {
	if step <= 0 {
		validate.Panicf("Grid: step must be > 0, got %g", step)
	}
	return s.addShape(shape{kind: gridShape, role: role, size: step, isBehind: true})
}

// Cursor adds a vertical line at x across the whole view, such as a sweep line.
func (s *Sketch) Cursor(x float64, role Role) *Sketch {
	return s.addShape(shape{kind: cursorShape, role: role}, x, 0)
}

// Box adds the projection of box: from above, from the side or in 3D, as for the sketch's other boxes.
func (s *Sketch) Box(box geom.AABB, role Role) *Sketch {
	validate.PanicOnError(box.Check())
	return s.addShape(shape{kind: boxShape, role: role, box: box, points: s.camera.ProjectSilhouette(box)})
}

// Project returns the sketch coordinates of the 3D point v.
func (s *Sketch) Project(v geom.Vec3) (x, y float64) {
	p := s.camera.Project(v)
	return p.X, p.Y
}

// Dot is [Sketch.Point] for the 3D point v.
func (s *Sketch) Dot(v geom.Vec3, role Role) *Sketch {
	x, y := s.Project(v)
	return s.Point(x, y, role)
}

// Vector is [Sketch.Arrow] for the 3D points from and to.
func (s *Sketch) Vector(from, to geom.Vec3, role Role) *Sketch {
	a, b := s.camera.Project(from), s.camera.Project(to)
	return s.Arrow(a.X, a.Y, b.X, b.Y, role)
}

func (s *Sketch) getLastShape() *shape {
	if len(s.shapes) == 0 {
		validate.Panicf("there is no shape to change yet: add one first, as in Rect(0, 0, 2, 1, figures.Plain).Dashed()")
	}
	return &s.shapes[len(s.shapes)-1]
}

// Label sets the label of the last shape to text. The label's position is chosen to avoid other labels.
func (s *Sketch) Label(text string) *Sketch { s.getLastShape().label = text; return s }

// Dashed draws the last shape with a dashed line.
func (s *Sketch) Dashed() *Sketch { s.getLastShape().isDashed = true; return s }

// Outline leaves the last shape unfilled, and puts its label in a corner.
func (s *Sketch) Outline() *Sketch { s.getLastShape().isOutline = true; return s }

// Filled fills the last shape with its full colour instead of a tint.
func (s *Sketch) Filled() *Sketch { s.getLastShape().isFilled = true; return s }

// Bold increases the line width, dot size or font weight of the last shape.
func (s *Sketch) Bold() *Sketch { s.getLastShape().isBold = true; return s }

// Small reduces the line width, dot size and font size of the last shape.
func (s *Sketch) Small() *Sketch { s.getLastShape().isSmall = true; return s }

// Behind draws the last shape behind the scene's boxes, with a fainter tint.
func (s *Sketch) Behind() *Sketch { s.getLastShape().isBehind = true; return s }

// AlignLeft makes the last text start at its point.
func (s *Sketch) AlignLeft() *Sketch { s.getLastShape().anchor = render.AnchorStart; return s }

// AlignRight makes the last text end at its point.
func (s *Sketch) AlignRight() *Sketch { s.getLastShape().anchor = render.AnchorEnd; return s }

// Nudge offsets the text of the last shape by right and up, in pixels.
func (s *Sketch) Nudge(right, up float64) *Sketch {
	validate.CheckFinite(right, up)
	s.getLastShape().labelOffset = render.NewPoint(right, -up)
	return s
}

// Bend curves the last line or arrow to its left, by fraction of its length. 0.2 is a slight curve, and a
// negative fraction curves to the right.
func (s *Sketch) Bend(fraction float64) *Sketch {
	sh := s.getLastShape()
	if sh.kind != lineShape && sh.kind != arrowShape || len(sh.points) != 2 || !(math.Abs(fraction) <= 10) {
		validate.Panicf("Bend(%g) must follow Line or Arrow, and fraction must be from -10 to 10, such as 0.2", fraction)
	}
	sh.bend = fraction
	return s
}
