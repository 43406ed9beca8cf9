package figures

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/broadphase/figures/internal/render"
)

type seriesKind int

const (
	lineSeries seriesKind = iota
	curveSeries
	pointSeries
	binSeries // each bin's left edge and height, then the last right edge
	levelSeries
	cursorSeries
)

type series struct {
	kind     seriesKind
	name     string
	xs, ys   []float64
	role     Role
	isDashed bool
}

// seriesGlyphs mark the points of a series. Consecutive roles have different glyphs, so that series differ in
// more than colour.
var seriesGlyphs = []draw.GlyphDrawer{draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, diamondGlyph{}}

// diamondGlyph is a fourth filled glyph. Gonum's remaining glyphs are thin outlines.
type diamondGlyph struct{}

func (diamondGlyph) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	c.Push()
	c.Translate(at)
	c.Rotate(math.Pi / 4)
	draw.BoxGlyph{}.DrawGlyph(c, style, vg.Point{})
	c.Pop()
}

// buildLegendEntry returns the name, line style and glyph of s.
func (s series) buildLegendEntry() legendEntry {
	entry := legendEntry{text: s.name, style: render.Style{Stroke: s.role.getColour().WithAlpha(1), StrokeWidth: 2, IsDashed: s.isDashed}}
	if s.isDashed {
		entry.style.StrokeWidth = 1.5
	}
	if s.kind == pointSeries {
		entry.style.StrokeWidth = 0
	}
	if s.kind == pointSeries || s.kind == lineSeries && !s.isDashed && len(s.xs) <= 24 {
		entry.glyph = draw.GlyphStyle{Color: s.role, Radius: 3.5, Shape: seriesGlyphs[int(s.role+1)%len(seriesGlyphs)]}
	}
	return entry
}

// listPlottablePoints returns the points that are valid on the scales x and y. Empty histogram bins are
// always included.
func (s series) listPlottablePoints(x, y axisScale) (points plotter.XYs) {
	for i := range s.xs {
		if x.canPlot(s.xs[i]) && (y.canPlot(s.ys[i]) || s.kind == binSeries) {
			points = append(points, plotter.XY{X: s.xs[i], Y: s.ys[i]})
		}
	}
	return points
}

// addToPlot adds points to p, which is width pixels wide and whose axis ranges are already set.
func (s series) addToPlot(p *plot.Plot, points plotter.XYs, width float64) {
	if len(points) == 0 {
		return
	}
	switch first := points[0]; s.kind {
	case binSeries:
		addOverlay(p, &plotter.Histogram{Bins: buildHistogramBins(points, width), FillColor: render.BackgroundColour.Blend(s.role.getColour(), 0.8).WithAlpha(1)})
		return
	case levelSeries:
		points = plotter.XYs{{X: p.X.Min, Y: first.Y}, {X: p.X.Max, Y: first.Y}}
	case cursorSeries:
		points = plotter.XYs{{X: first.X, Y: p.Y.Min}, {X: first.X, Y: p.Y.Max}}
	}
	entry := s.buildLegendEntry()
	line := draw.LineStyle{Color: s.role, Width: vg.Length(entry.style.StrokeWidth)}
	if s.isDashed {
		line.Dashes = render.DashPattern
	}
	addOverlay(p, &plotter.Line{XYs: points, LineStyle: line}, &plotter.Scatter{XYs: points, GlyphStyle: entry.glyph})
}

// buildHistogramBins returns the non-empty bins, about one pixel apart in a plot that is width pixels wide.
func buildHistogramBins(edges plotter.XYs, width float64) (bins []plotter.HistogramBin) {
	for i, right := range edges[1:] {
		left := edges[i]
		gap := (right.X - left.X) * min(0.125, 0.7*float64(len(edges))/width)
		if left.Y > 0 {
			bins = append(bins, plotter.HistogramBin{Min: left.X + gap, Max: right.X - gap, Weight: left.Y})
		}
	}
	return bins
}

// chooseSeriesRole returns the colour of the algorithm called name, or else the first role that others do not
// use. If others include an algorithm, every algorithm's colour is reserved.
func chooseSeriesRole(name string, others []series) Role {
	if role := Algorithm(name); role != Plain {
		return role
	}
	var candidates []Role
	for i := range groupColours {
		candidates = append(candidates, Group(i))
	}
	if slices.ContainsFunc(others, func(s series) bool { return Algorithm(s.name) != Plain }) {
		candidates = append([]Role{Plain}, append(candidates[len(algorithmOrder):], Muted)...)
	}
	for _, role := range candidates {
		if !slices.ContainsFunc(others, func(s series) bool { return s.role == role }) {
			return role
		}
	}
	return Plain
}
