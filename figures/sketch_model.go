package figures

import (
	"fmt"
	"math"
	"slices"

	"example.com/broadphase/figures/internal/render"
	"example.com/broadphase/figures/internal/textfmt"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// sketchModel is the content of a [Sketch], which a canvas renders.
type sketchModel struct {
	shapes  []shape
	view    render.Rect  // in world units; EmptyRect fits the view to the content
	maxSize render.Point // the maximum size of the view, in pixels
	hasAxes bool
	xName   string
	yName   string

	hasHandles bool // a live figure's spatial handles are dragged on this sketch

	camera       render.Camera
	intervalAxis int // the axis shown by IntervalCamera
	boxes        []geom.AABB
	roles        map[int]Role // by box id
	names        []string     // by box id
	pairs        []markedPair
}

// maxLabelledBoxes is the maximum number of boxes that are labelled with letters.
const maxLabelledBoxes = 26

type markedPair struct {
	geom.Pair
	role Role
}

type shapeKind int

const (
	polygonShape shapeKind = iota
	boxShape
	circleShape
	pointShape
	lineShape
	arrowShape
	textShape
	gridShape
	cursorShape
)

type shape struct {
	kind        shapeKind
	role        Role
	points      []render.Point // in world units
	size        float64        // a circle's radius, or a grid's step
	box         geom.AABB      // the AABB of a boxShape
	label       string
	bend        float64
	labelOffset render.Point
	anchor      render.TextAnchor

	isDashed, isOutline, isFilled, isBold, isSmall, isBehind bool
}

func (sh shape) getStyle() render.Style {
	hue := sh.role.getColour()
	p := render.Style{Fill: hue.WithAlpha(0.22), Stroke: hue.WithAlpha(1), StrokeWidth: 1.5, IsDashed: sh.isDashed}
	switch {
	case sh.isOutline:
		p.Fill.A = 0
	case sh.isFilled:
		p.Fill = hue.WithAlpha(1)
	case sh.isBehind, sh.role == Plain:
		p.Fill = hue.WithAlpha(0.13)
	}
	if sh.isSmall {
		p.StrokeWidth = 0.7
	}
	if sh.isBold {
		p.StrokeWidth += 1
	}
	return p
}

func (sh shape) getTextStyle() render.Style {
	p := render.NewTextStyle(sh.role.getTextColour(), render.NormalFontSize).WithAnchor(sh.anchor)
	if p.IsBold = sh.isBold; sh.isSmall {
		p.FontSize = render.SmallFontSize
	}
	return p
}

// computePath returns the polyline of sh, with its bend applied.
func (sh shape) computePath() []render.Point {
	if sh.bend == 0 {
		return sh.points
	}
	a, b := sh.points[0], sh.points[1]
	return render.SampleParabola(a, b, a.Sub(b).RotateQuarterTurn().Scale(sh.bend))
}

// computeBounds returns the bounding rectangle of all content, in world units.
func (s *sketchModel) computeBounds() render.Rect {
	bounds := render.EmptyRect
	for _, b := range s.listBoundedBoxes() {
		bounds = bounds.IncludePoints(s.camera.ProjectSilhouette(b)...)
	}
	if s.camera == render.OrthographicCamera && len(s.boxes) > 0 {
		bounds = bounds.IncludePoints(s.camera.ProjectSilhouette(s.computeFloor())...)
	}
	for _, sh := range s.shapes {
		switch sh.kind {
		case cursorShape:
		case circleShape:
			bounds = bounds.IncludePoints(render.NewCentredRect(sh.points[0], 2*sh.size, 2*sh.size).ListCorners()...)
		default:
			bounds = bounds.IncludePoints(sh.computePath()...)
		}
	}
	if bounds == render.EmptyRect {
		return render.NewRect(0, 0, 1, 1)
	}
	return bounds
}

// addPadding returns r with a margin, which also gives a degenerate r a positive area.
func (s *sketchModel) addPadding(r render.Rect) render.Rect {
	span := max(r.Width(), r.Height())
	if s.camera == render.IntervalCamera {
		span = r.Width()
	}
	if span < 1e-100 {
		span = 20
	}
	padding := max(span/20, r.Centre().Length()*1e-9)
	if s.camera == render.IntervalCamera {
		return render.Rect{Min: render.NewPoint(r.Min.X-padding, min(r.Min.Y, 0.2-float64(len(s.boxes)))), Max: render.NewPoint(r.Max.X+padding, max(r.Max.Y, 1.2))}
	}
	return r.Expand(padding)
}

// computeFloor returns the zero-height box below the scene in the 3D view.
func (s *sketchModel) computeFloor() geom.AABB {
	floor := geom.Bounds(s.listBoundedBoxes())
	padding := float32(max(floor.Extent(geom.X), floor.Extent(geom.Z)) / 20)
	if padded := (geom.AABB{Min: floor.Min.Sub(geom.V(padding, 0, padding)), Max: floor.Max.Add(geom.V(padding, 0, padding))}); padded.Check() == nil {
		floor = padded
	}
	floor.Max[geom.Y] = floor.Min[geom.Y]
	return floor
}

// listBoundedBoxes returns the boxes to which the view is fitted. Effectively infinite boxes are excluded,
// because fitting one would shrink the others to a point.
func (s *sketchModel) listBoundedBoxes() []geom.AABB {
	boxes := slices.DeleteFunc(slices.Clone(s.boxes), func(b geom.AABB) bool {
		return max(b.Extent(geom.X), b.Extent(geom.Y), b.Extent(geom.Z)) > math.MaxFloat32/1e9
	})
	if len(boxes) == 0 {
		return s.boxes
	}
	return boxes
}

// formatAltText returns the default alt text.
func (s *sketchModel) formatAltText() string {
	text := "A drawing of " + textfmt.FormatQuantity(len(s.shapes), "shape", "shapes")
	if len(s.boxes) > 0 {
		text = textfmt.FormatQuantity(len(s.boxes), "box", "boxes") +
			[]string{" seen from above", " seen from the side", " in 3D", " as intervals on the " + s.xName + " axis"}[s.camera]
	}
	var labels []string
	for _, sh := range s.shapes {
		if sh.label != "" {
			labels = append(labels, sh.label)
		}
	}
	return text + "." + describePairs(s.pairs, len(s.boxes)) + textfmt.FormatList(" Labels: ", labels)
}

func describePairs(pairs []markedPair, boxCount int) (text string) {
	byRole := map[Role][]geom.Pair{}
	for _, p := range pairs {
		byRole[p.role] = append(byRole[p.role], p.Pair)
	}
	for role := range firstGroupRole + Role(len(groupColours)) {
		switch pairs := byRole[role]; {
		case len(pairs) == 0:
		case boxCount <= maxLabelledBoxes:
			text += textfmt.FormatList(fmt.Sprintf(" Marked %s: ", role), scene.Spell(pairs))
		default:
			text += fmt.Sprintf(" Marked %s: %s.", role, textfmt.FormatQuantity(len(pairs), "pair", "pairs"))
		}
	}
	return text
}
