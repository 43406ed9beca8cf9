package render

import (
	"image"
	"image/color"
	"math"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/broadphase/figures/internal/slicex"
	"example.com/broadphase/figures/internal/validate"
)

// MaxPlotPrimitives limits the output of a user-supplied plot to about 2 MB.
const MaxPlotPrimitives = 20000

// RecordPlot renders original to a drawing of w by h pixels. It panics if the plot exceeds maxPrimitives.
func RecordPlot(original *plot.Plot, w, h float64, maxPrimitives int) Drawing {
	p := *original
	for _, f := range []*font.Font{&p.Title.TextStyle.Font, &p.Legend.TextStyle.Font,
		&p.X.Label.TextStyle.Font, &p.Y.Label.TextStyle.Font, &p.X.Tick.Label.Font, &p.Y.Tick.Label.Font} {
		f.Variant = "Sans"
	}
	r := newPlotRecorder(w, h, maxPrimitives)
	p.Draw(draw.NewCanvas(r, vg.Length(w), vg.Length(h)))
	return r.Drawing
}

// RecordGlyph returns a drawing of the glyph of style, centred on the origin.
func RecordGlyph(style draw.GlyphStyle) Drawing {
	r := newPlotRecorder(0, 0, MaxPlotPrimitives)
	(&draw.Canvas{Canvas: r}).DrawGlyphNoClip(style, vg.Point{})
	return r.Drawing
}

// plotRecorder is a [vg.Canvas] that records primitives. Their SVG is much shorter than the output of gonum's
// SVG backend.
type plotRecorder struct {
	Drawing
	graphicsState
	stateStack    []graphicsState
	maxPrimitives int
}

func newPlotRecorder(w, h float64, maxPrimitives int) *plotRecorder {
	r := &plotRecorder{Drawing: Drawing{Width: w, Height: h}, graphicsState: graphicsState{origin: Point{0, h}, xAxis: Point{1, 0}, yAxis: Point{0, -1}}, maxPrimitives: maxPrimitives}
	vg.Initialize(r)
	return r
}

type graphicsState struct {
	origin, xAxis, yAxis Point // the affine transform from gonum's coordinates to pixels
	colour               color.NRGBA
	lineWidth            float64
	isDashed             bool
}

func (r *plotRecorder) transformPoint(p vg.Point) Point {
	return r.origin.Add(r.xAxis.Scale(float64(p.X))).Add(r.yAxis.Scale(float64(p.Y)))
}

func (r *plotRecorder) SetLineWidth(w vg.Length)                  { r.lineWidth = float64(w) }
func (r *plotRecorder) SetLineDash(dash []vg.Length, _ vg.Length) { r.isDashed = len(dash) > 0 }
func (r *plotRecorder) Translate(p vg.Point)                      { r.origin = r.transformPoint(p) }
func (r *plotRecorder) Scale(x, y float64)                        { r.xAxis, r.yAxis = r.xAxis.Scale(x), r.yAxis.Scale(y) }
func (r *plotRecorder) Push()                                     { r.stateStack = append(r.stateStack, r.graphicsState) }

func (r *plotRecorder) Pop() {
	r.graphicsState, r.stateStack = r.stateStack[len(r.stateStack)-1], r.stateStack[:len(r.stateStack)-1]
}

func (r *plotRecorder) SetColor(c color.Color) {
	if c == nil {
		c = color.Black
	}
	r.colour = color.NRGBAModel.Convert(c).(color.NRGBA)
}

func (r *plotRecorder) Rotate(angle float64) {
	sin, cos := math.Sincos(angle)
	r.xAxis, r.yAxis = r.xAxis.Scale(cos).Add(r.yAxis.Scale(sin)), r.yAxis.Scale(cos).Sub(r.xAxis.Scale(sin))
}

func (r *plotRecorder) Fill(path vg.Path) { r.recordPath(path, Style{Fill: r.colour}) }

func (r *plotRecorder) Stroke(path vg.Path) {
	if r.lineWidth > 0 {
		r.recordPath(path, Style{Stroke: r.colour, StrokeWidth: r.lineWidth, IsDashed: r.isDashed})
	}
}

func (r *plotRecorder) recordPath(path vg.Path, style Style) {
	validate.CheckLimit("primitives in a plot", len(r.Primitives), r.maxPrimitives)
	var points []Point
	flushSubpath := func(draw func(Style, ...Point)) {
		if len(points) > 1 {
			draw(style, points...)
		}
		points = nil
	}
	for _, c := range path {
		switch c.Type {
		case vg.MoveComp:
			flushSubpath(r.AddLine)
			points = []Point{r.transformPoint(c.Pos)}
		case vg.LineComp:
			if p := r.transformPoint(c.Pos); len(points) == 0 || p.Sub(points[len(points)-1]).Length() > 0.2 {
				points = append(points, p)
			}
		case vg.ArcComp:
			if math.Abs(c.Angle) >= 2*math.Pi && len(points) < 2 {
				r.AddCircle(style, r.transformPoint(c.Pos), float64(c.Radius)*r.xAxis.Length())
				continue
			}
			for _, p := range SampleArc(FromVG(c.Pos), float64(c.Radius), -c.Start, -c.Angle) {
				points = append(points, r.transformPoint(p.ToVG()))
			}
		case vg.CurveComp:
			if len(points) > 0 {
				points = append(points, sampleBezier(append(append([]Point{points[len(points)-1]}, slicex.Map(c.Control, r.transformPoint)...), r.transformPoint(c.Pos)))...)
			}
		case vg.CloseComp:
			flushSubpath(r.AddPolygon)
		}
	}
	flushSubpath(r.AddLine)
}

func (r *plotRecorder) FillString(f font.Face, position vg.Point, text string) {
	position.X += f.Width(text) / 2
	style := Style{Fill: r.colour, FontSize: float64(f.Font.Size) * r.xAxis.Length(), IsBold: f.Font.Weight >= xfont.WeightBold}
	degrees := RoundToTenth(math.Atan2(r.xAxis.Y, r.xAxis.X) * 180 / math.Pi)
	r.Primitives = append(r.Primitives, Primitive{Kind: TextPrimitive, Style: style, Points: []Point{r.transformPoint(position)}, rotationDegrees: degrees, Text: text})
}

func (r *plotRecorder) DrawImage(bounds vg.Rectangle, img image.Image) {
	r.Primitives = append(r.Primitives, Primitive{Kind: ImagePrimitive, Points: []Point{r.transformPoint(bounds.Min), r.transformPoint(bounds.Max)}, image: img})
}
