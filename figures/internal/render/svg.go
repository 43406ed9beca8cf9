package render

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image/color"
	"image/png"
	"math"
	"strconv"
	"strings"

	"example.com/broadphase/figures/internal/textfmt"
	"example.com/broadphase/figures/internal/validate"
)

// CardMargin is the padding between a drawing and the border of its background, in pixels.
const CardMargin = 14

// EncodeSVG returns d as an SVG document.
func (d Drawing) EncodeSVG() string {
	b := make(svgBuffer, 0, 1000+100*len(d.Primitives))
	b.writeString(FormatSVGHeader(d.Width, d.Height, d.Alt)).writePrimitives(d.Primitives, func() {})
	return string(*b.writeString("</svg>"))
}

// FormatSVGHeader returns the opening svg tag, title and background for a drawing of w by h pixels.
func FormatSVGHeader(w, h float64, alt string) string {
	return fmt.Sprintf("<svg xmlns='http://www.w3.org/2000/svg' width='%[1]s' height='%[2]s' viewBox='-%[3]d -%[3]d %[1]s %[2]s' role='img'"+
		" font-family='Arial,Helvetica,Liberation Sans,sans-serif' text-anchor='middle' stroke-linejoin='round' fill='none'>"+
		"<title>%[4]s</title><rect x='-%[5]s' y='-%[5]s' width='%[6]s' height='%[7]s' rx='8' fill='#fff' stroke='%[8]s'/>",
		formatPixels(w+2*CardMargin), formatPixels(h+2*CardMargin), CardMargin, textfmt.EscapeMarkup(alt), formatPixels(CardMargin-0.5), formatPixels(w+2*CardMargin-1), formatPixels(h+2*CardMargin-1), FormatHexColour(BorderColour.WithAlpha(1)))
}

// EncodeTokens returns the primitives as SVG fragments. Style and geometry are separate tokens, so that a
// player's steps can share a shape that only changes colour.
func (d Drawing) EncodeTokens() (tokens []string) {
	var buffer svgBuffer
	buffer.writePrimitives(d.Primitives, func() { tokens, buffer = append(tokens, string(buffer)), buffer[:0] })
	return tokens
}

// svgBuffer is an append-only buffer of SVG text. It formats numbers without allocating, because a live figure
// writes thousands of them in each frame.
type svgBuffer []byte

func (b *svgBuffer) writeString(s string) *svgBuffer { *b = append(*b, s...); return b }

// writeNumber appends v, rounded to a tenth of a pixel.
func (b *svgBuffer) writeNumber(v float64) *svgBuffer {
	tenths := math.Floor(v*10 + roundingBias)
	if !(math.Abs(tenths) < 1e14) {
		*b = strconv.AppendFloat(*b, tenths/10, 'f', -1, 64)
		return b
	}
	n := int64(tenths)
	if n < 0 {
		*b, n = append(*b, '-'), -n
	}
	if *b = strconv.AppendInt(*b, n/10, 10); n%10 != 0 {
		*b = append(*b, '.', byte('0'+n%10))
	}
	return b
}

func (b *svgBuffer) writeAttribute(name string, v float64) *svgBuffer {
	return b.writeString(" ").writeString(name).writeString("='").writeNumber(v).writeString("'")
}

// writePrimitives appends primitives, with one g element for each run of equal styles. It calls endToken after
// each token.
func (b *svgBuffer) writePrimitives(primitives []Primitive, endToken func()) {
	closingTag := ""
	for i := range primitives {
		if i == 0 || primitives[i].Style != primitives[i-1].Style {
			b.writeString(closingTag).writeString("<g").writeStyle(primitives[i].Style).writeString(">")
			closingTag = "</g>"
			endToken()
		}
		b.writeElement(&primitives[i])
		endToken()
	}
	b.writeString(closingTag)
	endToken()
}

func (b *svgBuffer) writeStyle(p Style) *svgBuffer {
	b.writeColour("fill", p.Fill).writeColour("stroke", p.Stroke)
	if p.Stroke.A > 0 && p.StrokeWidth != 1 {
		b.writeAttribute("stroke-width", p.StrokeWidth)
	}
	if p.IsDashed {
		b.writeString(" stroke-dasharray='5 4'")
	}
	if p.FontSize > 0 {
		b.writeAttribute("font-size", p.FontSize)
	}
	if p.IsBold {
		b.writeString(" font-weight='700'")
	}
	switch p.Anchor {
	case AnchorStart:
		b.writeString(" text-anchor='start'")
	case AnchorEnd:
		b.writeString(" text-anchor='end'")
	}
	return b
}

func (b *svgBuffer) writeColour(name string, c color.NRGBA) *svgBuffer {
	if c.A > 0 {
		b.writeString(" ").writeString(name).writeString("='").writeString(FormatHexColour(c)).writeString("'")
	}
	if 0 < c.A && c.A < 255 {
		*b = strconv.AppendFloat(*b.writeString(" ").writeString(name).writeString("-opacity='"), float64(c.A)/255, 'f', 2, 64)
		b.writeString("'")
	}
	return b
}

func (b *svgBuffer) writeElement(prim *Primitive) {
	switch origin := prim.Points[0]; {
	case prim.Kind == CirclePrimitive:
		b.writeString("<circle").writeAttribute("cx", origin.X).writeAttribute("cy", origin.Y).writeAttribute("r", prim.radius).writeString("/>")
	case prim.Kind == TextPrimitive && prim.rotationDegrees != 0:
		b.writeString("<text transform='translate(").writeNumber(origin.X).writeString(" ").writeNumber(origin.Y).writeString(")rotate(").writeNumber(prim.rotationDegrees).writeString(")'>")
		b.writeString(textfmt.EscapeMarkup(prim.Text)).writeString("</text>")
	case prim.Kind == TextPrimitive:
		b.writeString("<text").writeAttribute("x", origin.X).writeAttribute("y", origin.Y).writeString(">").writeString(textfmt.EscapeMarkup(prim.Text)).writeString("</text>")
	case prim.Kind == RoundedRectPrimitive:
		b.writeString("<rect").writeBounds(prim.Points).writeAttribute("rx", prim.radius).writeString("/>")
	case prim.Kind == ImagePrimitive:
		var encoded bytes.Buffer
		validate.PanicOnError(png.Encode(&encoded, prim.image))
		b.writeString("<image").writeBounds(prim.Points).writeString(" preserveAspectRatio='none' href='data:image/png;base64,")
		b.writeString(base64.StdEncoding.EncodeToString(encoded.Bytes())).writeString("'/>")
	case prim.Kind == PolygonPrimitive:
		b.writeString("<path d='").writePath(prim.Points).writeString("z'/>")
	default:
		b.writeString("<path d='").writePath(prim.Points).writeString("'/>")
	}
}

func (b *svgBuffer) writeBounds(points []Point) *svgBuffer {
	r := EmptyRect.IncludePoints(points...)
	return b.writeAttribute("x", r.Min.X).writeAttribute("y", r.Min.Y).writeAttribute("width", r.Width()).writeAttribute("height", r.Height())
}

// writePath appends path data with relative coordinates. It rounds points before subtracting them, so rounding
// errors do not accumulate.
func (b *svgBuffer) writePath(points []Point) *svgBuffer {
	b.writeString("M").writeNumber(points[0].X).writeString(" ").writeNumber(points[0].Y)
	for i, p := range points[1:] {
		switch dx, dy := RoundToTenth(p.X)-RoundToTenth(points[i].X), RoundToTenth(p.Y)-RoundToTenth(points[i].Y); {
		case dx == 0 && dy == 0:
		case dy == 0:
			b.writeString("h").writeNumber(dx)
		case dx == 0:
			b.writeString("v").writeNumber(dy)
		default:
			b.writeString("l").writeNumber(dx).writeString(" ").writeNumber(dy)
		}
	}
	return b
}

// roundingBias is 0.5 plus an epsilon, so that ties round the same way on processors whose results differ in
// the last bit.
const roundingBias = 0.500001

// RoundToTenth rounds v to one decimal place.
func RoundToTenth(v float64) float64 { return math.Floor(v*10+roundingBias) / 10 }

func formatPixels(v float64) string { return string(*new(svgBuffer).writeNumber(v)) }

var uriEscaper = strings.NewReplacer("%", "%25", "#", "%23", "<", "%3C", ">", "%3E", "&", "%26", "\n", "%0A", "\t", "%09", "$", "%24")

// EncodeImgElement returns d as an img element with a data URI, which is the only form of SVG that JupyterLab
// shows in an untrusted notebook.
func (d Drawing) EncodeImgElement() string {
	return fmt.Sprintf(`<img alt="%s" width="%s" style="max-width:100%%;height:auto" src="data:image/svg+xml,%s">`,
		textfmt.EscapeMarkup(d.Alt), formatPixels(d.Width+2*CardMargin), uriEscaper.Replace(d.EncodeSVG()))
}
