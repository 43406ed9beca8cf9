package sectorfig

import (
	"fmt"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/geom"
)

// Stretches draws, for each axis, the jitter range of the splitting plane and the subinterval in which
// the plane separates the centres a and b.
func Stretches(a, b geom.Vec3, jitter float32) *figures.Sketch {
	s, halfExtent := figures.NewSketch().NoAxes().Size(640, 260), float64(jitter)
	unit := halfExtent / 10
	for axis := range 3 {
		y, from, to := -4*unit*float64(axis), float64(a[axis]), float64(b[axis])
		s.Line(-1.2*halfExtent, y, 1.8*halfExtent, y, figures.Muted).Small().Text(-1.3*halfExtent, y, geom.AxisName(axis), figures.Plain).Bold().
			Rect(-halfExtent, y-unit/2, halfExtent, y+unit/2, figures.Structure)
		if lo, hi := max(min(from, to), -halfExtent), min(max(from, to), halfExtent); lo < hi {
			s.Rect(lo, y-unit/2, hi, y+unit/2, figures.Missed).Filled()
		}
		for _, coordinate := range []float64{from, to} {
			s.Point(coordinate, y, figures.Plain).Bold().Text(coordinate, y+1.3*unit, fmt.Sprint(coordinate), figures.Plain)
		}
	}
	for _, coordinate := range []float64{-halfExtent, 0, halfExtent} {
		s.Text(coordinate, -9.5*unit, fmt.Sprint(coordinate), figures.Structure)
	}
	return s.Legend(figures.Plain, "the two centres").Legend(figures.Structure, "where the plane may fall").Legend(figures.Missed, "where it parts them").
		Alt("On each axis, the part of the plane's range that lies between the two centres.")
}

// MissesSoFar charts the cumulative false negative rate over the frames in missed, against the
// theoretical probability.
func MissesSoFar(missed []bool, probability float64) *figures.Chart {
	var frames, missRates []float64
	missCount, nextSample := 0.0, 1.0
	for i, miss := range missed {
		if miss {
			missCount++
		}
		if n := float64(i + 1); n >= nextSample || i == len(missed)-1 {
			frames, missRates, nextSample = append(frames, n), append(missRates, 100*missCount/n), 1.1*n
		}
	}
	return figures.NewChart("frames", "missed so far (%)").LogX().Level(fmt.Sprintf("formula: %.1f%%", 100*probability), 100*probability).
		Line(fmt.Sprintf("experiment: %.1f%% in the end", 100*missCount/float64(len(missed))), frames, missRates).Colour(figures.Missed)
}

// MissMap draws a top view of the first 500 positions of false negatives, in a cubic world whose side
// is width.
func MissMap(positions []geom.Vec3, width float32) *figures.Sketch {
	s := figures.NewSketch().Axes("x", "z").ViewBox(newCube(width/2)).Size(300, 300)
	for _, p := range positions[:min(len(positions), 500)] {
		s.Dot(p, figures.Missed).Small()
	}
	return s.Legend(figures.Missed, "a missed collision").Alt("Missed collisions from above. Most lie in a cross through the camera.")
}
