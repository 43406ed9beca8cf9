package render

import (
	"bytes"
	"image/color"
	"image/png"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

// EncodePNG rasterises d at twice its size, for high-density screens.
func (d Drawing) EncodePNG() ([]byte, error) {
	c := vgimg.NewWith(vgimg.UseWH(vg.Length(d.Width+2*CardMargin), vg.Length(d.Height+2*CardMargin)), vgimg.UseDPI(144))
	c.Translate(vg.Point{X: CardMargin, Y: vg.Length(d.Height + CardMargin)})
	for _, m := range d.Primitives {
		c.Push()
		m.rasterise(c)
		c.Pop()
	}
	var b bytes.Buffer
	err := png.Encode(&b, c.Image())
	return b.Bytes(), err
}

func (prim Primitive) rasterise(c vg.Canvas) {
	switch prim.Kind {
	case TextPrimitive:
		c.SetColor(prim.Fill)
		c.Translate(prim.Points[0].ToVG())
		c.Rotate(-prim.rotationDegrees * math.Pi / 180)
		c.FillString(prim.lookUpFace(), Point{-prim.MeasureMaxWidth(prim.Text) * (0.5 + float64(prim.Anchor)), 0}.ToVG(), prim.Text)
	case ImagePrimitive:
		r := prim.ComputeBounds()
		c.DrawImage(vg.Rectangle{Min: Point{r.Min.X, r.Max.Y}.ToVG(), Max: Point{r.Max.X, r.Min.Y}.ToVG()}, prim.image)
	default:
		c.SetLineWidth(vg.Length(prim.StrokeWidth))
		if prim.IsDashed {
			c.SetLineDash(DashPattern, 0)
		}
		drawWithColour := func(colour color.NRGBA, draw func(vg.Path)) {
			if colour.A > 0 {
				c.SetColor(colour)
				draw(prim.buildPath())
			}
		}
		drawWithColour(prim.Fill, c.Fill)
		drawWithColour(prim.Stroke, c.Stroke)
	}
}

func (prim Primitive) buildPath() (path vg.Path) {
	points := prim.Points
	switch prim.Kind {
	case CirclePrimitive:
		points = SampleArc(prim.Points[0], prim.radius, 0, 2*math.Pi)
	case RoundedRectPrimitive:
		points = nil
		for i, centre := range prim.ComputeBounds().Expand(-prim.radius).ListCorners() {
			points = append(points, SampleArc(centre, prim.radius, float64(i+2)*math.Pi/2, math.Pi/2)...)
		}
	}
	path.Move(points[0].ToVG())
	for _, p := range points[1:] {
		path.Line(p.ToVG())
	}
	if prim.Kind != LinePrimitive {
		path.Close()
	}
	return path
}
