package figures

import (
	"math"
	"slices"
	"strings"

	"example.com/broadphase/figures/internal/render"
	"example.com/broadphase/figures/internal/validate"
)

// Panels is a composite figure, whose children share one title and legend.
type Panels struct {
	Card
	children []Figure
}

const panelGap = 28

// Beside lays out parts side by side, top-aligned.
func Beside(parts ...Figure) *Panels {
	return newPanels(parts, func(maxWidth float64) []render.Drawing {
		// Figures of fixed width are subtracted from maxWidth, and resizable ones divide the remainder.
		maxWidth -= panelGap * float64(len(parts)-1)
		equalWidth, resizableIndices := maxWidth/float64(len(parts)), []int(nil)
		drawings := drawFigures(parts, equalWidth)
		for i, p := range drawings {
			if p.Width < 0.9*equalWidth || p.Width > 1.1*equalWidth {
				maxWidth -= p.Width
			} else {
				resizableIndices = append(resizableIndices, i)
			}
		}
		for _, i := range resizableIndices {
			drawings[i] = parts[i].Draw(max(equalWidth, math.Floor(maxWidth/float64(len(resizableIndices))/40)*40)).drawing
		}
		return drawings
	}, func(combined render.Drawing) render.Point { return render.NewPoint(combined.Width+panelGap, 0) })
}

// Stack lays out parts one below another, left-aligned.
func Stack(parts ...Figure) *Panels {
	return newPanels(parts, func(maxWidth float64) []render.Drawing { return drawFigures(parts, maxWidth) },
		func(combined render.Drawing) render.Point { return render.NewPoint(0, combined.Height+18) })
}

func drawFigures(parts []Figure, maxWidth float64) []render.Drawing {
	drawings := make([]render.Drawing, len(parts))
	for i, f := range parts {
		drawings[i] = f.Draw(maxWidth).drawing
	}
	return drawings
}

func newPanels(parts []Figure, drawChildren func(maxWidth float64) []render.Drawing, getNextOffset func(combined render.Drawing) render.Point) *Panels {
	if len(parts) == 0 || slices.Contains(parts, nil) {
		validate.Panicf("Beside and Stack: parts must have at least one figure and no nil, got %d parts", len(parts))
	}
	return &Panels{children: parts, Card: Card{drawBody: func(maxWidth float64) (combined render.Drawing) {
		var offset render.Point
		var alts []string
		for _, p := range drawChildren(maxWidth) {
			combined.Paste(p, offset)
			offset, alts = getNextOffset(combined), append(alts, p.Alt)
		}
		combined.Alt = strings.Join(alts, " ")
		return combined
	}}}
}

// Title sets the heading over all the panels to text.
func (p *Panels) Title(text string) *Panels { p.title = text; return p }

// Alt replaces the generated alt text, which screen readers use.
func (p *Panels) Alt(text string) *Panels { p.alt = text; return p }

// Legend adds a legend entry for role, shared by all the panels.
func (p *Panels) Legend(role Role, text string) *Panels { p.addLegendEntry(role, text); return p }
