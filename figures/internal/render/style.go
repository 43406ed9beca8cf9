package render

import (
	"image/color"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// Style is the fill, stroke and font of a [Primitive]. A fully transparent colour is not drawn.
type Style struct {
	Fill, Stroke color.NRGBA
	StrokeWidth  float64
	IsDashed     bool

	FontSize float64 // in pixels
	IsBold   bool
	Anchor   TextAnchor
}

// DashPattern is the dash and gap length of every dashed line.
var DashPattern = []vg.Length{5, 4}

// TextAnchor is the horizontal alignment of text: the offset of its position from its centre, as a fraction of
// its width.
type TextAnchor float64

// The values of SVG's text-anchor.
const (
	AnchorStart  TextAnchor = -0.5
	AnchorMiddle TextAnchor = 0
	AnchorEnd    TextAnchor = 0.5
)

// Font sizes, in pixels.
const (
	SmallFontSize  = 11
	NormalFontSize = 13
	TitleFontSize  = 15
)

// NewStrokeStyle returns the style of a solid, unfilled line with the colour c and width in pixels.
func NewStrokeStyle(c RGB, width float64) Style {
	return Style{Stroke: c.WithAlpha(1), StrokeWidth: width}
}

// NewFillStyle returns the style of an opaque shape with the colour c and without an outline.
func NewFillStyle(c RGB) Style { return Style{Fill: c.WithAlpha(1)} }

// NewTextStyle returns the style of centred text with the colour c and the font size in pixels.
func NewTextStyle(c RGB, size float64) Style { return Style{Fill: c.WithAlpha(1), FontSize: size} }

// WithAnchor returns a copy of s with the given anchor.
func (s Style) WithAnchor(anchor TextAnchor) Style { s.Anchor = anchor; return s }

// WithBold returns a copy of s with a bold font.
func (s Style) WithBold() Style { s.IsBold = true; return s }

// ApplyToTextStyle returns gonum's style with the typeface, font size and colour of s.
func (s Style) ApplyToTextStyle(style text.Style) text.Style {
	style.Font.Variant, style.Font.Size, style.Color = "Sans", vg.Length(s.FontSize), s.Fill
	return style
}
