package figures

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"example.com/broadphase/figures/internal/render"
	"example.com/broadphase/figures/internal/slicex"
	"example.com/broadphase/figures/internal/textfmt"
	"example.com/broadphase/figures/internal/validate"
)

// MaxBars is the maximum number of bars in a [BarChart].
const MaxBars = 200

// BarChart is a horizontal bar chart, which leaves space for long names. Each bar is labelled with its value.
type BarChart struct {
	Card
	unit   string
	names  []string
	series []series
	roles  map[int]Role
	isLog  bool
}

// Bars returns a bar chart of values, with one bar for each of names. A bar that is named after an
// algorithm has that algorithm's colour.
func Bars(unit string, names []string, values []float64) *BarChart {
	return NewBars(unit, names...).Series("", values)
}

// NewBars returns a chart with a group of bars for each of names, to be filled by [BarChart.Series].
func NewBars(unit string, names ...string) *BarChart {
	b := &BarChart{unit: unit, names: slices.Clone(names), roles: map[int]Role{}}
	b.drawBody = b.draw
	return b
}

// Title sets the heading to text.
func (b *BarChart) Title(text string) *BarChart { b.title = text; return b }

// Alt replaces the generated alt text, which screen readers use.
func (b *BarChart) Alt(text string) *BarChart { b.alt = text; return b }

// Legend adds a legend entry that explains role with text.
func (b *BarChart) Legend(role Role, text string) *BarChart { b.addLegendEntry(role, text); return b }

// Log makes the bars' lengths logarithmic.
func (b *BarChart) Log() *BarChart { b.isLog = true; return b }

// Series adds one bar of values to each group. NaN means "not measured".
func (b *BarChart) Series(name string, values []float64) *BarChart {
	if len(values) != len(b.names) {
		validate.Panicf("Series(%q): got %d values for %d names, expected one each", name, len(values), len(b.names))
	}
	validate.CheckLimit("bars", (len(b.series)+1)*len(values), MaxBars)
	if finite := dropNaNs(values); len(finite) > 0 && slices.Min(finite) < 0 {
		validate.Panicf("Series(%q): values must be >= 0, got %g: use a Chart for negative values", name, slices.Min(finite))
	}
	b.series = append(b.series, series{name: name, ys: slices.Clone(values), role: chooseSeriesRole(name, b.series)})
	return b
}

// Colour sets the colour of the last series to role.
func (b *BarChart) Colour(role Role) *BarChart {
	if len(b.series) == 0 {
		validate.Panicf("there is no series to colour yet: call Series first")
	}
	b.series[len(b.series)-1].role = role
	return b
}

// Mark colours the groups whose indices are in bars.
func (b *BarChart) Mark(role Role, bars ...int) *BarChart {
	for _, i := range bars {
		validate.CheckIndex("bar", i, len(b.names))
		b.roles[i] = role
	}
	return b
}

func (b *BarChart) draw(maxWidth float64) render.Drawing {
	var legendEntries []legendEntry
	for _, s := range b.series {
		if s.name != "" {
			legendEntries = append(legendEntries, legendEntry{text: s.name, style: render.NewFillStyle(s.role.getColour())})
		}
	}
	thickness := 20.0
	if len(b.series) > 1 {
		thickness = 14
	}
	pitch := thickness*float64(len(b.series)) + 8
	left := math.Ceil(render.NewTextStyle(render.TextColour, render.NormalFontSize).MeasureMaxWidth(b.names...)) + 8
	w := max(left+60, min(maxWidth, 600)-44) // 44 pixels are reserved for the label of the longest bar
	d := render.RecordPlot(b.buildPlot(thickness, pitch), w, pitch*float64(len(b.names)), math.MaxInt)
	unit := b.unit
	if b.isLog {
		unit += " (logarithmic)"
	}
	d.Width, d.Height = w+44, d.AddText(render.NewTextStyle(render.SecondaryTextColour, 12).WithAnchor(render.AnchorStart), render.NewPoint(left, d.Height+12), unit).Max.Y
	d.AppendBelow(drawLegend(legendEntries, d.Width), 8)
	d.Alt = b.formatAltText()
	return d
}

// buildPlot places group i at y = −i. A gonum bar chart has one colour and starts at zero, so each bar is a
// separate plotter of normalised length.
func (b *BarChart) buildPlot(thickness, pitch float64) *plot.Plot {
	p := newPlot()
	p.HideX()
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0, 1, 0.5-float64(len(b.names)), 0.5
	normaliseValue := newNormaliser(slices.Concat(slicex.Map(b.series, func(s series) []float64 { return s.ys })...), b.isLog)
	style := render.NewTextStyle(render.SecondaryTextColour, 12).ApplyToTextStyle(p.Y.Tick.Label)
	style.XAlign = text.XLeft
	values := &plotter.Labels{Offset: vg.Point{X: 5, Y: 2.5}}
	var names plot.ConstantTicks
	for i, name := range b.names {
		names = append(names, plot.Tick{Value: float64(-i), Label: name})
		for j, s := range b.series {
			tip := plotter.XY{X: normaliseValue(s.ys[i]), Y: (float64(len(b.series)-1)/2-float64(j))*thickness/pitch - float64(i)}
			addOverlay(p, &plotter.BarChart{Values: plotter.Values{tip.X}, XMin: tip.Y, Width: vg.Length(thickness - 1), Color: b.getBarRole(s, i), Horizontal: true})
			values.XYs = append(values.XYs, tip)
			values.Labels = append(values.Labels, formatMeasurement(s.ys[i]))
			values.TextStyle = append(values.TextStyle, style)
		}
	}
	addOverlay(p, values)
	p.Y.Tick.Marker, p.Y.Tick.Label = names, render.NewTextStyle(render.TextColour, render.NormalFontSize).ApplyToTextStyle(p.Y.Tick.Label)
	return p
}

func (b *BarChart) formatAltText() string {
	var descriptions []string
	for i, name := range b.names {
		for _, s := range b.series {
			descriptions = append(descriptions, strings.TrimSpace(name+" "+s.name)+" "+formatMeasurement(s.ys[i]))
		}
	}
	return textfmt.FormatList("Bars of "+b.unit+": ", descriptions)
}

func (b *BarChart) getBarRole(s series, i int) Role {
	if role, ok := b.roles[i]; ok {
		return role
	}
	if s.name == "" && s.role == Group(0) {
		return Algorithm(b.names[i])
	}
	return s.role
}
