package figures

import (
	"fmt"
	"math"
	"slices"

	"example.com/broadphase/figures/internal/render"
	"example.com/broadphase/figures/internal/slicex"
	"example.com/broadphase/figures/internal/validate"
)

// Heat is a heat map: a table of numbers in which larger values are darker.
type Heat struct {
	Card
	rowNames, columnNames []string
	values                [][]float64
	xName, yName          string
	isLog                 bool
}

// HeatMap draws values[row][column], with row 0 at the top and at most 64 rows and columns. rows and columns
// are their names, and may be nil. NaN means "not measured".
func HeatMap(rows, columns []string, values [][]float64) *Heat {
	if len(values) == 0 || len(values[0]) == 0 || rows != nil && len(rows) != len(values) {
		validate.Panicf("HeatMap: values must not be empty, and rows must be nil or name every row, got %d rows of values and %d names", len(values), len(rows))
	}
	validate.CheckLimit("rows or columns in a heat map", max(len(values), len(values[0])), MaxCells)
	for i, row := range values {
		if len(row) != len(values[0]) || columns != nil && len(row) != len(columns) {
			validate.Panicf("row %d of the heat map has %d values: every row needs one for each column", i, len(row))
		}
	}
	h := &Heat{rowNames: slices.Clone(rows), columnNames: slices.Clone(columns), values: slicex.Map(values, slices.Clone)}
	h.drawBody = h.draw
	return h
}

// Title sets the heading to text.
func (h *Heat) Title(text string) *Heat { h.title = text; return h }

// Alt replaces the generated alt text, which screen readers use.
func (h *Heat) Alt(text string) *Heat { h.alt = text; return h }

// Axes sets the axis names: x for the columns and y for the rows.
func (h *Heat) Axes(x, y string) *Heat { h.xName, h.yName = x, y; return h }

// Log makes the colour scale logarithmic.
func (h *Heat) Log() *Heat { h.isLog = true; return h }

// computeHeatColour maps t in [0, 1] to a sequential colour scale from near white through blue to indigo,
// uniform in lightness.
func computeHeatColour(t float64) render.RGB {
	if t = math.Round(t*24) / 24; t < 0.5 {
		return render.RGB(0xf3f7fb).Blend(0x74a9d8, 2*t)
	}
	return render.RGB(0x74a9d8).Blend(0x26246e, 2*t-1)
}

// draw lays out the cells as a table. Gonum's heat map has no gaps between equal cells, and can place names
// only below the columns.
func (h *Heat) draw(maxWidth float64) (d render.Drawing) {
	values, style := slices.Concat(h.values...), render.NewTextStyle(render.TextColour, 12)
	normaliseValue, columnCount, rowCount := newNormaliser(values, h.isLog), float64(len(h.values[0])), float64(len(h.values))
	maxCellWidth := max(2, math.Floor((min(maxWidth, 700)-style.MeasureMaxWidth(h.rowNames...)-10)/columnCount))
	textWidth := math.Ceil(style.MeasureMaxWidth(slicex.Map(values, formatMeasurement)...)) + 8
	cellSize := render.NewPoint(min(maxCellWidth, max(textWidth, math.Ceil(style.MeasureMaxWidth(h.columnNames...))+10, 44)), min(30, math.Floor(400/rowCount)))
	showsValues := cellSize.X >= textWidth && cellSize.Y >= 16
	if !showsValues {
		cellSize = render.NewPoint(min(cellSize.X, cellSize.Y), min(cellSize.X, cellSize.Y))
	}
	var textLayer render.Drawing
	for i, row := range h.values {
		for j, v := range row {
			r, colour := render.NewRect(float64(j)*cellSize.X, float64(i)*cellSize.Y, cellSize.X-1, cellSize.Y-1), computeHeatColour(normaliseValue(v))
			if !math.IsNaN(v) {
				d.AddRect(render.NewFillStyle(colour), r)
			}
			if showsValues {
				textLayer.AddText(render.NewTextStyle(colour.ChooseTextColour(), 12), r.Centre(), formatMeasurement(v))
			}
		}
	}
	d.Paste(textLayer, render.Point{})
	h.drawNames(&d, cellSize)
	d.Width, d.Height = columnCount*cellSize.X, rowCount*cellSize.Y
	d.Alt = fmt.Sprintf("A heat map of %d rows and %d columns.", len(h.values), len(h.values[0]))
	if finite := dropNaNs(values); len(finite) > 0 {
		lo, hi := slices.Min(finite), slices.Max(finite)
		d.Alt += fmt.Sprintf(" Values run from %s to %s.", FormatCompact(lo), FormatCompact(hi))
		if !showsValues {
			d.AppendBelow(drawLegend([]legendEntry{{text: FormatCompact(lo), style: render.NewFillStyle(computeHeatColour(normaliseValue(lo)))}, {text: FormatCompact(hi), style: render.NewFillStyle(computeHeatColour(normaliseValue(hi)))}}, maxWidth), 8)
		}
	}
	return d
}

// drawNames draws the row and column names, skipping some at regular intervals if they would overlap.
func (h *Heat) drawNames(d *render.Drawing, cellSize render.Point) {
	style := render.NewTextStyle(render.TextColour, 12)
	for i := 0; i < len(h.rowNames); i += int(math.Ceil(14 / cellSize.Y)) {
		d.AddText(style.WithAnchor(render.AnchorEnd), render.NewPoint(-7, (float64(i)+0.5)*cellSize.Y), h.rowNames[i])
	}
	for j := 0; j < len(h.columnNames); j += int(math.Ceil((style.MeasureMaxWidth(h.columnNames...) + 4) / cellSize.X)) {
		d.AddText(style, render.NewPoint((float64(j)+0.5)*cellSize.X, -10), h.columnNames[j])
	}
	d.AddText(render.NewTextStyle(render.SecondaryTextColour, 12), render.NewPoint(cellSize.X*float64(len(h.values[0]))/2, -27), h.xName)
	d.AddText(render.NewTextStyle(render.SecondaryTextColour, 12).WithAnchor(render.AnchorEnd), render.NewPoint(-7, -10), h.yName)
}
