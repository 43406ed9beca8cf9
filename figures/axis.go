package figures

import (
	"math"
	"slices"

	"gonum.org/v1/plot"

	"example.com/broadphase/figures/internal/render"
	"example.com/broadphase/figures/internal/validate"
)

type axisScale struct {
	name      string
	isLog     bool
	isInteger bool    // ticks are at integers only
	lo, hi    float64 // if equal, the range is fitted to the data
}

func (s *axisScale) setRange(lo, hi float64) {
	if validate.CheckFinite(lo, hi); lo >= hi {
		validate.Panicf("an axis range needs lo < hi, got %g and %g", lo, hi)
	}
	s.lo, s.hi = lo, hi
}

func (s axisScale) canPlot(v float64) bool { return !s.isLog || v > 0 }

// configureAxis fits the range of a to values, unless the range is fixed, and sets at most about maxTicks
// ticks.
func (s axisScale) configureAxis(a *plot.Axis, values []float64, maxTicks float64) {
	if a.Min, a.Max = s.lo, s.hi; s.lo == s.hi {
		if values = slices.DeleteFunc(values, func(v float64) bool { return !s.canPlot(v) }); len(values) == 0 {
			values = []float64{1}
		}
		a.Min, a.Max = slices.Min(values), slices.Max(values)
		padding := max((a.Max-a.Min)/40, math.Abs(a.Max)*1e-9)
		if a.Min == a.Max {
			padding = max(1, math.Abs(a.Max)/10)
		}
		switch factor := max(1.05, math.Pow(a.Max/a.Min, 0.025)); {
		case s.isLog:
			a.Min, a.Max = a.Min/factor, a.Max*factor
		case a.Min == 0:
			a.Max += padding
		default:
			a.Min, a.Max = a.Min-padding, a.Max+padding
		}
	}
	if !s.canPlot(a.Min) {
		validate.Panicf("the range of a logarithmic axis must start above 0, got %g", a.Min)
	}
	if s.isInteger {
		maxTicks = min(maxTicks, a.Max-a.Min)
	}
	a.Tick.Marker = plot.ConstantTicks(render.ComputeLinearTicks(a.Min, a.Max, maxTicks))
	if s.isLog {
		a.Scale, a.Tick.Marker = plot.LogScale{}, plot.ConstantTicks(render.ComputeLogTicks(a.Min, a.Max, maxTicks))
	}
}
