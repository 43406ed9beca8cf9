// Package render is the 2D renderer of package figures: a display list of styled primitives with SVG and PNG
// encoders, text metrics, label placement, cameras, and a recorder for gonum plots.
package render

import (
	"math"
	"strings"
)

// Drawing is a display list: primitives in pixels, in painting order, with y pointing down.
type Drawing struct {
	Width, Height float64
	Primitives    []Primitive
	Alt           string

	Viewports []Viewport // the viewports of the sketches on which a live figure's handles are dragged
}

// AddLine adds a polyline through points.
func (d *Drawing) AddLine(style Style, points ...Point) {
	d.Primitives = append(d.Primitives, Primitive{Kind: LinePrimitive, Style: style, Points: points})
}

// AddPolygon adds a closed polygon with the vertices points.
func (d *Drawing) AddPolygon(style Style, points ...Point) {
	d.Primitives = append(d.Primitives, Primitive{Kind: PolygonPrimitive, Style: style, Points: points})
}

// AddRect adds the rectangle r.
func (d *Drawing) AddRect(style Style, r Rect) { d.AddPolygon(style, r.ListCorners()...) }

// AddRoundedRect adds r with corners of at most radius.
func (d *Drawing) AddRoundedRect(style Style, r Rect, radius float64) {
	d.Primitives = append(d.Primitives, Primitive{Kind: RoundedRectPrimitive, Style: style, Points: []Point{r.Min, r.Max}, radius: min(radius, r.Width()/2, r.Height()/2)})
}

// AddCircle adds a circle of radius pixels around centre.
func (d *Drawing) AddCircle(style Style, centre Point, radius float64) {
	d.Primitives = append(d.Primitives, Primitive{Kind: CirclePrimitive, Style: style, Points: []Point{centre}, radius: radius})
}

// AddText adds the lines of text, centred vertically on position, and returns their bounds.
func (d *Drawing) AddText(style Style, position Point, text string) Rect {
	w, h := style.MeasureText(text)
	for i, line := range strings.Split(text, "\n") {
		if line != "" {
			baseline := Point{position.X, position.Y - h/2 + style.FontSize*(1.25*float64(i)+0.975)}
			d.Primitives = append(d.Primitives, Primitive{Kind: TextPrimitive, Style: style, Points: []Point{baseline}, Text: line})
		}
	}
	return NewCentredRect(Point{position.X - w*float64(style.Anchor), position.Y}, w, h)
}

// AddBadge adds text, wrapped to maxWidth, on a rounded rectangle of the colour fill. position is on the
// rectangle's bottom edge, at anchor. Empty text adds nothing.
func (d *Drawing) AddBadge(fill RGB, position Point, anchor TextAnchor, text string, maxWidth float64) {
	if text == "" {
		return
	}
	style := NewTextStyle(TextColour, SmallFontSize).WithBold()
	text = style.WrapText(text, maxWidth)
	w, h := style.MeasureText(text)
	centre := Point{position.X - (w+8)*float64(anchor), position.Y - h/2}
	d.AddRoundedRect(NewFillStyle(BackgroundColour.Blend(fill, 0.75)), NewCentredRect(centre, w+8, h+1), 5)
	d.AddText(style, centre, text)
}

// AddArrow adds a polyline through points, with an arrowhead at the last point.
func (d *Drawing) AddArrow(style Style, points ...Point) {
	headLength := 5 + 2*style.StrokeWidth
	tip, shaft := points[len(points)-1], points[:len(points)-1]
	for len(shaft) > 1 && tip.Sub(shaft[len(shaft)-1]).Length() < headLength {
		shaft = shaft[:len(shaft)-1]
	}
	direction := tip.Sub(shaft[len(shaft)-1]).Normalise().Scale(headLength)
	base, halfWidth := tip.Sub(direction), direction.RotateQuarterTurn().Scale(0.42)
	d.AddLine(style, append(shaft[:len(shaft):len(shaft)], base)...)
	d.AddPolygon(Style{Fill: style.Stroke}, tip, base.Add(halfWidth), base.Sub(halfWidth))
}

// Paste adds other with its top left corner at offset, and enlarges d to contain it.
func (d *Drawing) Paste(other Drawing, offset Point) {
	first := len(d.Primitives)
	if d.Primitives = append(d.Primitives, other.Primitives...); offset != (Point{}) {
		translatePrimitives(d.Primitives[first:], offset)
	}
	for _, viewport := range other.Viewports {
		viewport.Frame = Rect{viewport.Frame.Min.Add(offset), viewport.Frame.Max.Add(offset)}
		d.Viewports = append(d.Viewports, viewport)
	}
	d.Width, d.Height = max(d.Width, offset.X+other.Width), max(d.Height, offset.Y+other.Height)
}

// AppendBelow pastes other below d, left-aligned and gap pixels apart. There is no gap if either drawing is
// empty.
func (d *Drawing) AppendBelow(other Drawing, gap float64) {
	if d.Height == 0 || other.Height == 0 {
		gap = 0
	}
	d.Paste(other, Point{0, d.Height + gap})
}

// FitToContent returns a copy of d, enlarged and translated so that no primitive is clipped.
func (d Drawing) FitToContent() (fitted Drawing) {
	bounds := NewRect(0, 0, d.Width, d.Height)
	for _, m := range d.Primitives {
		r := m.ComputeBounds()
		bounds = bounds.IncludePoints(r.Min, r.Max)
	}
	shift := Point{math.Ceil(-bounds.Min.X), math.Ceil(-bounds.Min.Y)}
	d.Width, d.Height, fitted.Alt = math.Ceil(bounds.Max.X), math.Ceil(bounds.Max.Y), d.Alt
	fitted.Paste(d, shift)
	return fitted
}

// DrawParagraph returns a drawing of text, wrapped to maxWidth.
func DrawParagraph(style Style, text string, maxWidth float64) (d Drawing) {
	if text != "" {
		text = style.WrapText(text, maxWidth)
		w, h := style.MeasureText(text)
		d.Width, d.Height = math.Ceil(w), math.Ceil(h)
		d.AddText(style.WithAnchor(AnchorStart), Point{0, h / 2}, text)
	}
	return d
}
