package widget

import (
	"math"

	"example.com/broadphase/figures/internal/render"
	"example.com/broadphase/figures/internal/slicex"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// markerColour is the colour of handle markers and of a player's controls. No role uses it.
const markerColour render.RGB = 0x0072b2

// maxBoxesWithLargeMarkers is the box count above which markers are drawn small.
const maxBoxesWithLargeMarkers = 26

// A dragSurface is a viewport on which spatial handles are drawn and dragged.
type dragSurface struct{ render.Viewport }

// A dragTarget is a [HitArea] together with the box that it moves.
type dragTarget struct {
	HitArea
	surface    dragSurface
	handleName string
	boxID      int
	isResize   bool
}

// computeSnapStep returns the snap distance in world units. It is a power of two, so that faces can coincide exactly.
func (s dragSurface) computeSnapStep() float64 {
	return math.Exp2(math.Ceil(math.Log2(2 / s.ComputeScale().X)))
}

// unprojectOffset returns the snapped 3D displacement whose projection is offset. In the 3D view it is horizontal.
func (s dragSurface) unprojectOffset(offset render.Point) geom.Vec3 {
	step := s.computeSnapStep()
	snapToStep := func(x float64) float32 { return float32(math.Round(x/step) * step) }
	switch s.Camera {
	case render.TopCamera:
		return geom.V(snapToStep(offset.X), 0, snapToStep(offset.Y))
	case render.SideCamera:
		return geom.V(snapToStep(offset.X), snapToStep(offset.Y), 0)
	case render.OrthographicCamera:
		x, z := render.UnprojectToFloor(offset)
		return geom.V(snapToStep(x), 0, snapToStep(z))
	}
	var displacement geom.Vec3
	displacement[s.IntervalAxis] = snapToStep(offset.X)
	return displacement
}

// positionNewBox returns template translated onto a circle around the centre of the view, at an angle that depends on id.
func (s dragSurface) positionNewBox(template geom.AABB, id int) geom.AABB {
	angle, radius := 2.4*float64(id), min(s.View.Width(), s.View.Height())/5
	target := s.View.Centre().Add(render.NewPoint(math.Cos(angle), math.Sin(angle)).Scale(radius))
	centre := render.EmptyRect.IncludePoints(s.ProjectBox(template, id)...).Centre()
	return template.Translate(s.unprojectOffset(target.Sub(centre)))
}

// projectPlane returns the endpoints of the line that represents the plane h: its edge-on
// projection, or its intersection with the floor. ok is false if this view has no such line.
func (s dragSurface) projectPlane(h Handle) (endpoints []render.Point, ok bool) {
	var direction, origin geom.Vec3
	origin[h.Axis] = h.Boxes[0].Min[h.Axis]
	switch position := float64(origin[h.Axis]); {
	case s.Camera == render.IntervalCamera && h.Axis == s.IntervalAxis:
		return []render.Point{render.NewPoint(position, s.View.Min.Y), render.NewPoint(position, s.View.Max.Y)}, true
	case s.Camera == render.IntervalCamera, s.Camera == render.SideCamera && h.Axis == geom.Z, s.Camera != render.SideCamera && h.Axis == geom.Y:
		return nil, false
	case h.Axis != geom.X:
		direction[geom.X] = 1
	case s.Camera == render.SideCamera:
		direction[geom.Y] = 1
	default:
		direction[geom.Z] = 1
	}
	p, d := s.Camera.Project(origin), s.Camera.Project(direction)
	tMin, tMax := (s.View.Min.X-p.X)/d.X, (s.View.Max.X-p.X)/d.X
	if h.Axis == geom.X {
		tMin, tMax = (s.View.Min.Y-p.Y)/d.Y, (s.View.Max.Y-p.Y)/d.Y
	}
	return []render.Point{s.View.Clamp(p.Add(d.Scale(tMin))), s.View.Clamp(p.Add(d.Scale(tMax)))}, true
}

// locateMarker returns the position, in world units, of the move or resize marker of h.Boxes[id].
// ok is false if there is no such marker.
func (s dragSurface) locateMarker(h Handle, id int, isResize bool) (position render.Point, ok bool) {
	switch {
	case isResize:
		return s.ProjectBox(h.Boxes[id], id)[1], h.CanResize
	case h.Kind == PlaneHandle:
		endpoints, ok := s.projectPlane(h)
		if !ok {
			return render.Point{}, false
		}
		return endpoints[0].Scale(0.08).Add(endpoints[1].Scale(0.92)), true
	}
	return s.ProjectBox(h.Boxes[id], id)[0], true
}

// convertToFramePixel converts p from world units to pixels, clamped to the frame.
func (s dragSurface) convertToFramePixel(p render.Point) render.Point {
	return s.Frame.Clamp(s.ConvertToPixel(p))
}

// drawMarkers adds the markers of h to drawing: a ring for moving and a square for resizing.
func (s dragSurface) drawMarkers(drawing *render.Drawing, h Handle) {
	guideStyle := render.Style{Stroke: markerColour.WithAlpha(1), StrokeWidth: 1, IsDashed: true}
	switch h.Kind {
	case RayHandle:
		origin, tip := s.ProjectBox(h.Boxes[0], 0)[0], s.ProjectBox(h.Boxes[1], 1)[0]
		drawing.AddLine(guideStyle, s.convertToFramePixel(origin), s.convertToFramePixel(tip))
	case PlaneHandle:
		if endpoints, ok := s.projectPlane(h); ok {
			drawing.AddLine(guideStyle, slicex.Map(endpoints, s.convertToFramePixel)...)
		}
	}
	style, radius := render.Style{Fill: render.BackgroundColour.WithAlpha(1), Stroke: markerColour.WithAlpha(1), StrokeWidth: 2}, 4.5
	if h.Kind != BoxesHandle {
		radius = 6
	} else if len(h.Boxes) > maxBoxesWithLargeMarkers {
		style.StrokeWidth, radius = 1, 2.5
	}
	for id := range h.Boxes {
		if position, ok := s.locateMarker(h, id, false); ok {
			drawing.AddCircle(style, s.convertToFramePixel(position), radius)
		}
		if position, ok := s.locateMarker(h, id, true); ok {
			drawing.AddRect(style, render.NewCentredRect(s.convertToFramePixel(position), 1.7*radius, 1.7*radius))
		}
	}
}

// buildDragTarget returns the move or resize hit area of h.Boxes[id], or false if there is none.
func (s dragSurface) buildDragTarget(h Handle, id int, isResize bool) (dragTarget, bool) {
	position, ok := s.locateMarker(h, id, isResize)
	if !ok {
		return dragTarget{}, false
	}
	g := HitArea{ID: h.Name, Step: s.computeSnapStep() * s.ComputeScale().X, Cursor: "grab"}
	area := render.NewCentredRect(s.convertToFramePixel(position), 24, 24)
	switch h.Kind {
	case RayHandle:
		g.ID += []string{" origin", " tip"}[id]
	case PlaneHandle:
		if endpoints, _ := s.projectPlane(h); s.Camera != render.OrthographicCamera {
			area = render.EmptyRect.IncludePoints(slicex.Map(endpoints, s.ConvertToPixel)...).Expand(10)
		}
	case BoxesHandle:
		if len(h.Boxes) > 1 || h.CanAddAndRemove {
			g.ID += " " + scene.Letter(id)
		}
		if h.CanAddAndRemove {
			g.RemovalID = h.Name
		}
		if area = area.Expand(-3); isResize {
			g.ID, g.Cursor = g.ID+" corner", "nesw-resize"
		} else {
			area = area.IncludePoints(slicex.Map(s.ProjectBox(h.Boxes[id], id), s.convertToFramePixel)...)
		}
	}
	g.Area = [4]float64{render.RoundToTenth(area.Min.X + render.CardMargin), render.RoundToTenth(area.Min.Y + render.CardMargin), render.RoundToTenth(area.Width()), render.RoundToTenth(area.Height())}
	return dragTarget{g, s, h.Name, id, isResize}, true
}
