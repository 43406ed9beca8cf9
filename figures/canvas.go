package figures

import (
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/broadphase/figures/internal/render"
	"example.com/broadphase/figures/internal/slicex"
	"example.com/broadphase/reference/geom"
)

// canvas is the render target of a sketch. It converts world units to pixels, and clips shapes to the frame.
type canvas struct {
	render.Drawing
	camera render.Camera
	view   render.Rect  // the visible area, in world units
	frame  render.Rect  // the same area, in pixels
	scale  render.Point // pixels per world unit
	labels render.LabelLayout
	notes  []string // shown below the sketch

	isDense bool // there are many boxes, so they are drawn with thin lines
}

func (c *canvas) convertToPixel(p render.Point) render.Point {
	return render.NewPoint((p.X-c.view.Min.X)*c.scale.X, (c.view.Max.Y-p.Y)*c.scale.Y)
}

// convertToPixels converts points to pixels, clamped to 1e9 pixels from the frame. Clipping a line to a more
// distant point would lose all precision.
func (c *canvas) convertToPixels(points []render.Point) []render.Point {
	result := make([]render.Point, len(points))
	for i, p := range points {
		result[i] = c.frame.Expand(1e9).Clamp(c.convertToPixel(p))
	}
	return result
}

func (c *canvas) intersectsView(points []render.Point) bool {
	r := render.EmptyRect.IncludePoints(points...)
	return r.Min.X <= c.view.Max.X && c.view.Min.X <= r.Max.X && r.Min.Y <= c.view.Max.Y && c.view.Min.Y <= r.Max.Y
}

// computePixelBounds returns the bounding rectangle of points in pixels, clamped to the frame.
func (c *canvas) computePixelBounds(points []render.Point) render.Rect {
	r := render.EmptyRect.IncludePoints(c.convertToPixels(points)...)
	return render.Rect{Min: c.frame.Clamp(r.Min), Max: c.frame.Clamp(r.Max)}
}

func (c *canvas) containsPixels(points []render.Point) bool {
	return c.frame.Expand(0.5).Contains(render.EmptyRect.IncludePoints(points...))
}

func (c *canvas) newClipper() *draw.Canvas {
	r := c.frame.Expand(0.5)
	return &draw.Canvas{Rectangle: vg.Rectangle{Min: render.NewPoint(r.Min.X, r.Max.Y).ToVG(), Max: render.NewPoint(r.Max.X, r.Min.Y).ToVG()}}
}

// drawClippedLine draws the polyline through points, clipped to the frame.
func (c *canvas) drawClippedLine(style render.Style, points ...render.Point) {
	style.Fill.A = 0
	for _, part := range c.newClipper().ClipLinesXY(slicex.Map(points, render.Point.ToVG)) {
		if len(part) > 1 {
			c.AddLine(style, slicex.Map(part, render.FromVG)...)
		}
	}
}

// drawClippedPolygon draws the polygon of points, clipped to the frame. Edges that result from clipping are
// not stroked.
func (c *canvas) drawClippedPolygon(style render.Style, points []render.Point) {
	if c.containsPixels(points) {
		c.AddPolygon(style, points...)
		return
	}
	if inside := c.newClipper().ClipPolygonXY(slicex.Map(points, render.Point.ToVG)); len(inside) > 2 && style.Fill.A > 0 {
		c.AddPolygon(render.Style{Fill: style.Fill}, slicex.Map(inside, render.FromVG)...)
	}
	if style.Stroke.A > 0 {
		c.drawClippedLine(style, append(points, points[0])...)
	}
}

// drawBox draws b, enlarged to at least two pixels in width and in height.
func (c *canvas) drawBox(b geom.AABB, style render.Style) {
	outline := c.camera.ProjectSilhouette(b)
	if !c.intersectsView(outline) {
		return
	}
	if r := c.computePixelBounds(outline); c.camera != render.OrthographicCamera || max(r.Width(), r.Height()) < 2 {
		c.AddRect(style, render.NewCentredRect(r.Centre(), max(r.Width(), 2), max(r.Height(), 2)))
		return
	}
	if c.isDense { // one path: the silhouette and the edges to the nearest corner
		c.drawClippedPolygon(shadeFace(style, 1), c.convertToPixels(c.camera.ProjectCorners(b, 1, 0, 2, 0, 4, 6, 2, 6, 7, 3, 2, 3)))
		return
	}
	top, front, left := []int{2, 3, 7, 6}, []int{0, 1, 3, 2}, []int{0, 4, 6, 2}
	for i, face := range [][]int{top, front, left} {
		c.drawClippedPolygon(shadeFace(style, i), c.convertToPixels(c.camera.ProjectCorners(b, face...)))
	}
}

// shadeFace returns style, shaded for the top (face 0), front (1) or left (2) of a box.
func shadeFace(style render.Style, face int) render.Style {
	if style.Fill.A > 0 {
		hue := render.RGB(style.Fill.R)<<16 | render.RGB(style.Fill.G)<<8 | render.RGB(style.Fill.B)
		strength := min(1, float64(style.Fill.A)/255+0.17*float64(face))
		style.Fill = render.BackgroundColour.Blend(hue, strength).WithAlpha(0.82)
	}
	style.StrokeWidth = min(style.StrokeWidth, 1.2)
	return style
}
