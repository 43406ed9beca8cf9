package figures

import (
	"gonum.org/v1/plot"

	"example.com/broadphase/figures/internal/render"
	"example.com/broadphase/figures/internal/validate"
)

// Plot converts the gonum plot p to a figure, in the course's typeface.
func Plot(p *plot.Plot) *Panels {
	if p == nil {
		validate.Panicf("Plot: p must not be nil: create it with plot.New()")
	}
	return &Panels{Card: Card{drawBody: func(maxWidth float64) render.Drawing {
		drawing := render.RecordPlot(p, min(maxWidth, 620), 340, render.MaxPlotPrimitives)
		drawing.Alt = "A plot."
		if p.X.Label.Text != "" && p.Y.Label.Text != "" {
			drawing.Alt = "A plot of " + p.Y.Label.Text + " against " + p.X.Label.Text + "."
		}
		return drawing
	}}}
}

// newPlot returns an empty plot whose axes have the theme colours.
func newPlot() *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	for _, a := range []*plot.Axis{&p.X, &p.Y} {
		a.Padding, a.Tick.Length = 0, 4
		a.Tick.Label = render.NewTextStyle(render.SecondaryTextColour, render.SmallFontSize).ApplyToTextStyle(a.Tick.Label)
		a.Color, a.Width, a.Tick.Color, a.Tick.Width = Muted, 1, Muted, 1
	}
	return p
}

// addOverlay adds plotters to p, exposing only their Plot method. They therefore affect neither the axis
// ranges nor the margins, which stay constant between a player's steps.
func addOverlay(p *plot.Plot, plotters ...plot.Plotter) {
	for _, overlay := range plotters {
		p.Add(struct{ plot.Plotter }{overlay})
	}
}
