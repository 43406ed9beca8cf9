package render

import (
	"math"

	"gonum.org/v1/plot"

	"example.com/broadphase/figures/internal/textfmt"
)

// ComputeLinearTicks returns at most about maxCount ticks from lo to hi, at multiples of 1, 2 or 5 times a
// power of ten. Gonum's tickers ignore the available space, and may leave a logarithmic axis without a label.
func ComputeLinearTicks(lo, hi, maxCount float64) (ticks []plot.Tick) {
	minStep := (hi - lo) / max(maxCount, 2)
	power := math.Pow10(int(math.Floor(math.Log10(minStep))))
	step := 10 * power
	for _, m := range []float64{5, 2, 1} {
		if m*power >= minStep {
			step = m * power
		}
	}
	first := math.Ceil(lo/step - 1e-9)
	for i := 0.0; i <= maxCount+2 && (first+i)*step <= hi+step*1e-9; i++ {
		v := (first + i) * step
		ticks = append(ticks, plot.Tick{Value: min(max(v, lo), hi), Label: textfmt.FormatSignificant(v, 10)})
	}
	return ticks
}

// ComputeLogTicks returns at most about maxCount ticks from lo to hi, at powers of ten. A range of under two
// decades also gets their multiples by 2 and 5.
func ComputeLogTicks(lo, hi, maxCount float64) (ticks []plot.Tick) {
	decades, multiples := math.Log10(hi)-math.Log10(lo), []float64{1}
	if decades < 0.8 {
		return ComputeLinearTicks(lo, hi, maxCount-2)
	}
	if decades < 1.9 {
		multiples = []float64{1, 2, 5}
	}
	for e := int(math.Floor(math.Log10(lo))); math.Pow10(e) <= hi; e += int(math.Ceil(decades / max(maxCount, 2))) {
		for _, m := range multiples {
			if v := m * math.Pow10(e); lo <= v && v <= hi {
				ticks = append(ticks, plot.Tick{Value: v, Label: textfmt.FormatSignificant(v, 3)})
			}
		}
	}
	return ticks
}
