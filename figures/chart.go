package figures

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/plotter"

	"example.com/broadphase/figures/internal/render"
	"example.com/broadphase/figures/internal/slicex"
	"example.com/broadphase/figures/internal/textfmt"
	"example.com/broadphase/figures/internal/validate"
)

// A Chart plots series of numbers, with their names in a legend below it.
// [Chart.Colour] and [Chart.Dashed] change the series added last.
type Chart struct {
	Card
	x, y   axisScale
	size   render.Point
	series []series
	notes  []string
}

// NewChart returns an empty chart whose axes have the names x and y.
func NewChart(x, y string) *Chart {
	c := &Chart{x: axisScale{name: x}, y: axisScale{name: y}, size: render.NewPoint(600, 320)}
	c.drawBody = c.draw
	return c
}

// Title sets the heading to text.
func (c *Chart) Title(text string) *Chart { c.title = text; return c }

// Alt replaces the generated alt text, which screen readers use.
func (c *Chart) Alt(text string) *Chart { c.alt = text; return c }

// Size sets the chart's width and height in pixels. The default is 600 by 320.
func (c *Chart) Size(width, height float64) *Chart { c.size = checkSize(width, height); return c }

// LogX makes the x axis logarithmic. Points at or below zero are left out, with a note.
func (c *Chart) LogX() *Chart { c.x.isLog = true; return c }

// LogY makes the y axis logarithmic. Points at or below zero are left out, with a note.
func (c *Chart) LogY() *Chart { c.y.isLog = true; return c }

// XRange sets the range of the x axis to [lo, hi].
func (c *Chart) XRange(lo, hi float64) *Chart { c.x.setRange(lo, hi); return c }

// YRange sets the range of the y axis to [lo, hi]. By default, a linear y axis includes zero.
func (c *Chart) YRange(lo, hi float64) *Chart { c.y.setRange(lo, hi); return c }

func (c *Chart) addSeries(kind seriesKind, name string, xs, ys []float64) *Chart {
	if len(xs) != len(ys) {
		validate.Panicf("series %q has %d x values and %d y values: give one of each per point", name, len(xs), len(ys))
	}
	validate.CheckLimit("points in a series", len(xs), MaxPoints)
	validate.CheckFinite(xs...)
	validate.CheckFinite(ys...)
	c.series = append(c.series, series{kind: kind, name: name, xs: slices.Clone(xs), ys: slices.Clone(ys), role: chooseSeriesRole(name, c.series)})
	return c
}

// Line adds a line through the points (xs[i], ys[i]). If name is an algorithm's, the line has that algorithm's
// colour. An empty name has no legend entry.
func (c *Chart) Line(name string, xs, ys []float64) *Chart {
	return c.addSeries(lineSeries, name, xs, ys)
}

// Points adds a scatter plot of the points (xs[i], ys[i]).
func (c *Chart) Points(name string, xs, ys []float64) *Chart {
	return c.addSeries(pointSeries, name, xs, ys)
}

// Curve adds the graph of f from lo to hi. On a logarithmic x axis, call [Chart.LogX] first.
func (c *Chart) Curve(name string, lo, hi float64, f func(float64) float64) *Chart {
	xs := make([]float64, 81)
	for i := range xs {
		t := float64(i) / 80
		if xs[i] = lo + t*(hi-lo); c.x.isLog && lo > 0 {
			xs[i] = lo * math.Pow(hi/lo, t)
		}
	}
	xs[80] = hi
	return c.addSeries(curveSeries, name, xs, slicex.Map(xs, f))
}

// Level adds a dashed horizontal line at y, such as a limit or a prediction.
func (c *Chart) Level(name string, y float64) *Chart {
	return c.addSeries(levelSeries, name, []float64{1}, []float64{y}).Colour(Plain).Dashed()
}

// Cursor adds a dashed vertical line at x.
func (c *Chart) Cursor(name string, x float64) *Chart {
	return c.addSeries(cursorSeries, name, []float64{x}, []float64{1}).Colour(Focus).Dashed()
}

func (c *Chart) getLastSeries() *series {
	if len(c.series) == 0 {
		validate.Panicf("there is no series to change yet: call Line, Points or Curve first")
	}
	return &c.series[len(c.series)-1]
}

// Colour sets the colour of the last series to role.
func (c *Chart) Colour(role Role) *Chart { c.getLastSeries().role = role; return c }

// Dashed draws the last series with a dashed line and no symbols.
func (c *Chart) Dashed() *Chart { c.getLastSeries().isDashed = true; return c }

// Histogram counts values in binCount bins of equal width. Integer values get an integer bin width, so there
// may be fewer bins.
func Histogram(name string, values []float64, binCount int) *Chart {
	if binCount < 1 || binCount > 500 || len(values) == 0 {
		validate.Panicf("Histogram: values must not be empty and binCount must be from 1 to 500, got %d values and %d bins", len(values), binCount)
	}
	validate.CheckFinite(values...)
	lo, hi := slices.Min(values), slices.Max(values)
	width := (hi - lo) / float64(binCount)
	if width == 0 || hi-lo < 1e9 && !slices.ContainsFunc(values, func(v float64) bool { return v != math.Round(v) }) {
		width = math.Ceil((hi - lo + 1) / float64(binCount))
		lo, binCount = lo-0.5, int((hi-lo)/width)+1
	}
	edges, counts := make([]float64, binCount+1), make([]float64, binCount+1)
	for i := range edges {
		edges[i] = lo + width*float64(i)
	}
	for _, v := range values {
		counts[min(int((v-lo)/width), binCount-1)]++
	}
	c := NewChart(name, "count").Size(600, 260)
	c.y.isInteger = true
	return c.addSeries(binSeries, "", edges, counts).Colour(Plain)
}

func (c *Chart) draw(maxWidth float64) render.Drawing {
	var xs, ys []float64
	var legendEntries []legendEntry
	for _, s := range c.series {
		if s.kind != levelSeries {
			xs = append(xs, s.xs...)
		}
		if s.kind != cursorSeries {
			ys = append(ys, s.ys...)
		}
		if s.name != "" {
			legendEntries = append(legendEntries, s.buildLegendEntry())
		}
	}
	w := max(120, min(maxWidth, c.size.X))
	p := newPlot()
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = render.BorderColour.WithAlpha(1), render.BorderColour.WithAlpha(1)
	grid.Vertical.Width, grid.Horizontal.Width = 0.6, 0.6
	p.Add(grid)
	c.x.configureAxis(&p.X, xs, w/65)
	c.y.configureAxis(&p.Y, append(ys, 0), c.size.Y/38)
	hiddenCount := 0
	for _, s := range c.series {
		points := s.listPlottablePoints(c.x, c.y)
		hiddenCount += len(s.xs) - len(points)
		s.addToPlot(p, points, w)
	}
	area := render.RecordPlot(p, w, max(40, c.size.Y-44), math.MaxInt) // 44 pixels are reserved for the axis names
	drawing := render.DrawParagraph(render.NewTextStyle(render.TextColour, render.NormalFontSize), c.y.name, w)
	drawing.AppendBelow(area, 8)
	drawing.Height = drawing.AddText(render.NewTextStyle(render.TextColour, render.NormalFontSize), render.NewPoint(w/2+12, drawing.Height+13), c.x.name).Max.Y
	drawing.AppendBelow(drawLegend(legendEntries, w), 8)
	notes := slices.Clone(c.notes)
	if hiddenCount > 0 {
		notes = append(notes, textfmt.FormatQuantity(hiddenCount, "point", "points")+" at or below 0 left out.")
	}
	drawing.AppendBelow(render.DrawParagraph(render.NewTextStyle(render.SecondaryTextColour, render.SmallFontSize), strings.Join(notes, " "), w), 4)
	drawing.Alt = strings.Join(append([]string{c.formatAltText()}, notes...), " ")
	return drawing
}

func (c *Chart) formatAltText() string {
	text := fmt.Sprintf("A chart of %s against %s.", c.y.name, c.x.name)
	for _, s := range c.series {
		if n := len(s.xs) - 1; n > 0 && s.kind < pointSeries {
			text += fmt.Sprintf(" %s goes from %s at %s to %s at %s.", cmp.Or(s.name, "The line"), FormatCompact(s.ys[0]), FormatCompact(s.xs[0]), FormatCompact(s.ys[n]), FormatCompact(s.xs[n]))
		}
	}
	return text
}
