package figures

import (
	"math"

	"example.com/broadphase/figures/internal/render"
	"example.com/broadphase/figures/internal/slicex"
)

func (c *canvas) drawAxes(xName, yName string) {
	tickStyle, nameStyle, bottom := render.NewTextStyle(render.SecondaryTextColour, render.SmallFontSize), render.NewTextStyle(render.TextColour, render.NormalFontSize), c.frame.Max.Y
	var textLayer render.Drawing // contiguous, so that the SVG has one style for all tick labels
	defer func() { c.Paste(textLayer, render.Point{}) }()
	isFarFromOrigin := max(math.Abs(c.view.Min.X), math.Abs(c.view.Max.X)) > 1000*c.view.Width()
	spacing := 42.0
	if isFarFromOrigin || c.view.Width() > 1e15 || c.view.Width() < 0.1 {
		spacing = 90 // for long numbers
	}
	for _, t := range render.ComputeLinearTicks(c.view.Min.X, c.view.Max.X, c.frame.Width()/spacing) {
		x := c.convertToPixel(render.NewPoint(t.Value, 0)).X
		c.AddLine(render.NewStrokeStyle(render.SurfaceColour, 1), render.NewPoint(x, 0), render.NewPoint(x, bottom))
		textLayer.AddText(tickStyle, render.NewPoint(x, bottom+11), t.Label)
	}
	c.labels.Reserve(render.NewRect(0, bottom, c.Width, 18))
	textLayer.AddText(nameStyle, render.NewPoint(c.Width/2, bottom+26), xName)
	if c.camera == render.IntervalCamera {
		// Extend the line by the width of y-axis labels, so that it aligns with other sketches in a Stack.
		c.AddLine(render.NewStrokeStyle(Muted.getColour(), 1), render.NewPoint(-31, bottom), c.frame.Max)
		return
	}
	maxLabelWidth := 14.0
	for i, t := range render.ComputeLinearTicks(c.view.Min.Y, c.view.Max.Y, c.frame.Height()/42) {
		y := c.convertToPixel(render.NewPoint(0, t.Value)).Y
		c.AddLine(render.NewStrokeStyle(render.SurfaceColour, 1), render.NewPoint(0, y), render.NewPoint(c.Width, y))
		if c.Height > 50 || i == 0 {
			textLayer.AddText(tickStyle.WithAnchor(render.AnchorEnd), render.NewPoint(-5, y), t.Label)
		}
		maxLabelWidth = max(maxLabelWidth, tickStyle.MeasureMaxWidth(t.Label))
	}
	c.AddRect(render.NewStrokeStyle(render.BorderColour, 1), c.frame)
	c.labels.Reserve(render.NewRect(-maxLabelWidth-5, 0, maxLabelWidth+5, c.Height))
	c.AddText(nameStyle.WithAnchor(render.AnchorEnd), render.NewPoint(-maxLabelWidth-10, c.Height/2), yName)
}

func (c *canvas) drawShapes(shapes []shape, isBehind bool) {
	for _, sh := range shapes {
		if sh.isBehind != isBehind {
			continue
		}
		firstLabel, firstPrimitive := len(c.labels.Labels), len(c.Primitives)
		if c.drawShape(sh); sh.kind != gridShape {
			c.labels.AddObstacles(c.Primitives[firstPrimitive:])
		}
		if len(c.labels.Labels) > firstLabel {
			label := &c.labels.Labels[firstLabel]
			label.Offset = sh.labelOffset
			if sh.isFilled && sh.kind != pointShape {
				label.InsideColour = sh.role.getColour().ChooseTextColour().WithAlpha(1)
			}
		}
	}
}

func (c *canvas) drawShape(sh shape) {
	style, points := sh.getStyle(), c.convertToPixels(sh.computePath())
	switch sh.kind {
	case polygonShape, boxShape:
		if sh.kind == boxShape {
			c.drawBox(sh.box, style)
		} else {
			c.drawClippedPolygon(style, points)
		}
		if c.intersectsView(sh.points) {
			c.labels.AddRegionLabel(c.computePixelBounds(sh.points), sh.label, sh.getTextStyle(), sh.isOutline || sh.isBehind)
		}
	case circleShape:
		c.drawCircle(sh)
	case pointShape:
		if c.containsPixels(points) {
			c.AddCircle(render.NewFillStyle(sh.role.getColour()), points[0], 0.5+2*style.StrokeWidth)
			c.labels.AddPointLabel(points[0], render.NewPoint(1, -1), 3+2*style.StrokeWidth, sh.label, sh.getTextStyle())
		}
	case lineShape, arrowShape:
		c.drawLine(sh, points)
	case textShape:
		if c.frame.Expand(40).Contains(render.EmptyRect.IncludePoints(points...)) {
			c.labels.AddFixedLabel(points[0], sh.label, sh.getTextStyle())
		}
	case cursorShape:
		if x := points[0].X; c.containsPixels([]render.Point{render.NewPoint(x, 0)}) {
			c.drawClippedLine(style, render.NewPoint(x, 0), render.NewPoint(x, c.Height))
			c.labels.AddPointLabel(render.NewPoint(x, 9), render.NewPoint(1, 0), 4, sh.label, sh.getTextStyle())
		}
	case gridShape:
		c.drawGrid(sh)
	}
}

func (c *canvas) drawCircle(sh shape) {
	square := render.NewCentredRect(sh.points[0], 2*sh.size, 2*sh.size).ListCorners()
	centre, radius := c.convertToPixel(sh.points[0]), max(1, sh.size*c.scale.X)
	switch {
	case !c.intersectsView(square):
		return
	case c.containsPixels(c.convertToPixels(square)):
		c.AddCircle(sh.getStyle(), centre, radius)
	default:
		c.drawClippedPolygon(sh.getStyle(), slicex.Map(render.SampleArc(centre, radius, 0, 2*math.Pi), c.frame.Expand(1e9).Clamp))
	}
	if w, _ := sh.getTextStyle().MeasureText(sh.label); w+2 < 2*radius && radius > 7 && c.containsPixels([]render.Point{centre}) {
		c.labels.AddCircleLabel(centre, radius, c.computePixelBounds(square), sh.label, sh.getTextStyle())
	} else {
		c.labels.AddRegionLabel(c.computePixelBounds(square), sh.label, sh.getTextStyle(), false)
	}
}

func (c *canvas) drawLine(sh shape, points []render.Point) {
	style := sh.getStyle()
	style.Fill.A = 0
	parts := c.newClipper().ClipLinesXY(slicex.Map(points, render.Point.ToVG))
	for i, part := range parts {
		if len(part) < 2 {
			continue
		}
		line := slicex.Map(part, render.FromVG)
		if sh.kind == arrowShape && i == len(parts)-1 {
			c.AddArrow(style, line...)
		} else {
			c.AddLine(style, line...)
		}
		if i == 0 {
			a, b := line[(len(line)-1)/2], line[len(line)/2]
			side := line[len(line)-1].Sub(line[0]).RotateQuarterTurn()
			if sh.bend < 0 || sh.bend == 0 && side.Y > 0 {
				side = side.Scale(-1)
			}
			c.labels.AddPointLabel(a.ComputeMidpoint(b), side, 4, sh.label, sh.getTextStyle())
		}
	}
}

func (c *canvas) drawGrid(sh shape) {
	if sh.size*min(c.scale.X, c.scale.Y) < 3 {
		return
	}
	style := render.Style{Stroke: sh.role.getColour().WithAlpha(0.6), StrokeWidth: sh.getStyle().StrokeWidth - 0.5, IsDashed: sh.isDashed}
	style.StrokeWidth = max(style.StrokeWidth, 0.5)
	first := c.convertToPixel(render.NewPoint(math.Ceil(c.view.Min.X/sh.size)*sh.size, math.Floor(c.view.Max.Y/sh.size)*sh.size))
	for x := max(first.X, 0); x <= c.Width+0.01; x += sh.size * c.scale.X {
		c.AddLine(style, render.NewPoint(x, 0), render.NewPoint(x, c.Height))
	}
	for y := max(first.Y, 0); y <= c.Height+0.01; y += sh.size * c.scale.Y {
		c.AddLine(style, render.NewPoint(0, y), render.NewPoint(c.Width, y))
	}
}
