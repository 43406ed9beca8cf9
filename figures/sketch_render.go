package figures

import (
	"strings"

	"example.com/broadphase/figures/internal/render"
)

func (s *sketchModel) draw(maxWidth float64) render.Drawing {
	c := s.newCanvas(maxWidth)
	c.Primitives = make([]render.Primitive, 0, len(s.shapes)+min(len(s.boxes), MaxBoxes))
	if s.camera == render.OrthographicCamera && len(s.boxes) > 0 {
		c.drawFloor(s)
	}
	if s.hasAxes && s.camera != render.OrthographicCamera {
		c.drawAxes(s.xName, s.yName)
	}
	c.drawShapes(s.shapes, true)
	c.drawBoxes(s)
	c.drawPairs(s)
	c.drawShapes(s.shapes, false)
	c.labels.PlaceLabels(&c.Drawing, c.frame)
	if s.hasHandles {
		c.Viewports = []render.Viewport{{Camera: s.camera, IntervalAxis: s.intervalAxis, View: c.view, Frame: c.frame}}
	}
	d := c.FitToContent()
	d.AppendBelow(render.DrawParagraph(render.NewTextStyle(render.SecondaryTextColour, render.SmallFontSize), strings.Join(c.notes, " "), max(d.Width, 200)), 4)
	d.Alt = strings.Join(append([]string{s.formatAltText()}, c.notes...), " ")
	return d
}

func (s *sketchModel) newCanvas(maxWidth float64) *canvas {
	c := &canvas{camera: s.camera, view: s.view, isDense: len(s.boxes) > 80}
	if c.view == render.EmptyRect {
		c.view = s.addPadding(s.computeBounds())
	}
	width := max(20, min(s.maxSize.X, maxWidth-36))
	scale := min(width/c.view.Width(), s.maxSize.Y/c.view.Height())
	c.scale = render.NewPoint(scale, scale)
	if s.camera == render.IntervalCamera {
		c.scale = render.NewPoint(width/c.view.Width(), min(24, s.maxSize.Y/c.view.Height()))
	}
	c.frame = render.NewRect(0, 0, c.view.Width()*c.scale.X, c.view.Height()*c.scale.Y)
	c.Width, c.Height = c.frame.Width(), c.frame.Height()
	return c
}
