package figures

import (
	"math"
	"slices"

	"example.com/broadphase/figures/internal/slicex"
	"example.com/broadphase/figures/internal/textfmt"
	"example.com/broadphase/figures/internal/validate"
)

// Commas formats n with thousands separators: 36,747.
func Commas(n int) string { return textfmt.FormatInt(n) }

// FormatCompact formats v with three significant digits: 0.25, 512, 1.5k, 10M.
func FormatCompact(v float64) string { return textfmt.FormatSignificant(v, 3) }

// Floats converts counts to the float64 values that charts accept.
func Floats(counts []int) []float64 {
	return slicex.Map(counts, func(n int) float64 { return float64(n) })
}

// Counter is a named value shown below a player's step or a live figure.
type Counter struct {
	Name  string `json:"k"`
	Value string `json:"v"`
}

// Count returns a counter that displays the integer n with the label name.
func Count(name string, n int) Counter { return Counter{name, Commas(n)} }

// Show returns a counter that displays the string value with the label name.
func Show(name, value string) Counter { return Counter{name, value} }

// dropNaNs returns the values that are not NaN. It panics if one is infinite.
func dropNaNs(values []float64) []float64 {
	finite := slices.DeleteFunc(slices.Clone(values), math.IsNaN)
	validate.CheckFinite(finite...)
	return finite
}

// newNormaliser returns a function that maps the range of values to [0, 1]. If isLog is true, the mapping is
// logarithmic, and the smallest positive value maps to slightly above 0.
func newNormaliser(values []float64, isLog bool) func(float64) float64 {
	lo, hi := 0.0, 0.0
	if isLog {
		lo = math.Inf(1)
	}
	for _, v := range dropNaNs(values) {
		if !isLog || v > 0 {
			lo, hi = min(lo, v), max(hi, v)
		}
	}
	return func(v float64) float64 {
		switch {
		case math.IsNaN(v), isLog && v <= 0, lo == hi && !isLog:
			return 0
		case isLog:
			return math.Log(3*v/lo) / math.Log(3*hi/lo)
		}
		return (v - lo) / (hi - lo)
	}
}

func formatMeasurement(v float64) string {
	if math.IsNaN(v) {
		return "–"
	}
	return FormatCompact(v)
}
