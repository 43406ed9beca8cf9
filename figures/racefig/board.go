package racefig

import (
	"fmt"
	"math"
	"slices"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/broad"
)

// A Board accumulates benchmark results for one [Track], for side-by-side comparison.
type Board struct {
	Track   *Track
	Results []Lap
}

// NewBoard returns an empty Board for t.
func NewBoard(t *Track) *Board { return &Board{Track: t} }

// Run benchmarks each of names as [Track.Run] does, and charts the accumulated results. If an answer fails,
// its previous result is removed and a remark shows the error.
func (b *Board) Run(names ...string) *figures.BarChart {
	var exclusions exclusionList
	for _, name := range names {
		if result, err := b.Track.runNamedAlgorithm(name); err != nil {
			b.Results = slices.DeleteFunc(b.Results, func(old Lap) bool { return old.Name == name })
			exclusions = append(exclusions, excludedAnswer{name, err})
		} else {
			b.storeResult(result)
		}
	}
	bars := b.drawChart()
	exclusions.addExclusionNotes(&bars.Card)
	return bars
}

// Enter benchmarks the empty structure p, replaces any previous result for name, and charts the
// accumulated results.
func (b *Board) Enter(name string, p broad.Phase) *figures.BarChart {
	b.storeResult(b.Track.Enter(name, p))
	return b.drawChart()
}

func (b *Board) storeResult(result Lap) {
	if index := slices.IndexFunc(b.Results, func(old Lap) bool { return old.Name == result.Name }); index >= 0 {
		b.Results[index] = result
	} else {
		b.Results = append(b.Results, result)
	}
}

func (b *Board) drawChart() *figures.BarChart {
	if len(b.Results) == 0 {
		return figures.Bars("milliseconds per frame", []string{"nobody"}, []float64{math.NaN()})
	}
	var names []string
	var times []float64
	for _, result := range b.Results {
		names, times = append(names, result.Name), append(times, result.ComputeMedianTime())
	}
	title := fmt.Sprintf("%s, %s boxes: %s pairs in the last frame, and the oracle agrees",
		b.Track.Name, figures.Commas(b.Track.Len()), figures.Commas(b.Results[0].Pairs))
	if b.Track.sampleStride > 1 {
		title += " on a sample"
	}
	bars := figures.Bars("milliseconds per frame", names, times).Title(title)
	for i, name := range names {
		bars.Mark(getColourRole(name), i)
	}
	return bars
}

// Counts tabulates the mean operation counts per box and frame of each result.
func (b *Board) Counts() *figures.Tabular {
	table := figures.Table([]string{"per box", "tests", "comparisons", "visits"}, nil)
	formatPerBox := func(count int) string { return fmt.Sprintf("%.1f", float64(count)/float64(b.Track.Len())) }
	for _, result := range b.Results {
		w := result.Work()
		table.Row(result.Name, formatPerBox(w.Tests), formatPerBox(w.Comparisons), formatPerBox(w.Visits))
	}
	return table
}

// EachFrame charts the operation count per box in each frame of t, for each of names.
func (t *Track) EachFrame(names ...string) *figures.Chart {
	c := figures.NewChart("frame", "counted work per box")
	for _, name := range names {
		c.Line(name, t.listMeasuredFrames(), t.measureFrameWork(name)).Colour(getColourRole(name))
	}
	return c
}

// listMeasuredFrames returns the frame indices from 1, as chart coordinates.
func (t *Track) listMeasuredFrames() (frames []float64) {
	for f := 1; f < len(t.Frames); f++ {
		frames = append(frames, float64(f))
	}
	return frames
}

// measureFrameWork returns the operation count per box of the structure called name, in each frame
// after frame 0.
func (t *Track) measureFrameWork(name string) (works []float64) {
	for _, w := range t.Run(name).FrameWork {
		works = append(works, float64(w.Total())/float64(t.Len()))
	}
	return works
}
