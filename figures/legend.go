package figures

import (
	"math"

	"gonum.org/v1/plot/vg/draw"

	"example.com/broadphase/figures/internal/render"
)

// legendEntry is the text and swatch of one line style, glyph or colour in a legend.
type legendEntry struct {
	text  string
	style render.Style
	glyph draw.GlyphStyle
}

// drawLegend lays out entries in rows of at most maxWidth pixels, for placement below a figure. Gonum's legend
// is a column that covers the data.
func drawLegend(entries []legendEntry, maxWidth float64) (d render.Drawing) {
	style, position := render.NewTextStyle(render.TextColour, 12).WithAnchor(render.AnchorStart), render.NewPoint(0, 9)
	for _, entry := range entries {
		w := 25 + math.Ceil(style.MeasureMaxWidth(entry.text))
		if position.X > 0 && position.X+w > maxWidth {
			position = render.NewPoint(0, position.Y+19)
		}
		entry.drawSwatch(&d, position.Add(render.NewPoint(10, 0)))
		d.AddText(style, position.Add(render.NewPoint(25, 0)), entry.text)
		d.Width, d.Height = max(d.Width, position.X+w), position.Y+9
		position.X += w + 16
	}
	return d
}

func (entry legendEntry) drawSwatch(d *render.Drawing, centre render.Point) {
	if entry.style.Fill.A > 0 {
		d.AddRoundedRect(entry.style, render.NewCentredRect(centre, 16, 12), 2)
	} else if entry.style.StrokeWidth > 0 {
		d.AddLine(entry.style, centre.Sub(render.NewPoint(10, 0)), centre.Add(render.NewPoint(10, 0)))
	}
	d.Paste(render.RecordGlyph(entry.glyph), centre)
}
