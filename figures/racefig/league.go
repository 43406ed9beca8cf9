package racefig

import (
	"math"
	"slices"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/scene"
)

// A League is a matrix of benchmark results for several structures on several scenes.
type League struct {
	Tracks  []*Track
	Names   []string
	Results [][]Lap // indexed by track, then by name; a skipped run has no FrameTimes

	exclusions exclusionList
}

// newLeague returns an empty League of the names that can be run, and a benchmarkFunc for each. Call
// cleanup after the last benchmark.
func newLeague(names []string) (l *League, runners []benchmarkFunc, cleanup func()) {
	l = &League{}
	var closers []func()
	for _, name := range names {
		run, closer, err := resolveBenchmark(name)
		if err != nil {
			l.exclusions = append(l.exclusions, excludedAnswer{name, err})
			continue
		}
		l.Names = append(l.Names, name)
		runners = append(runners, run)
		closers = append(closers, closer)
	}
	return l, runners, func() {
		for _, closer := range closers {
			closer()
		}
	}
}

// Race benchmarks each of names on each of tracks. The names are those that [Track.Run] accepts. If an
// answer fails, the League's figures show the error.
func Race(tracks []*Track, names ...string) *League {
	l, runners, cleanup := newLeague(names)
	defer cleanup()
	for _, t := range tracks {
		l.runTrack(t, runners, func(int) bool { return true })
	}
	return l
}

// Tour benchmarks each of names for three frames on a scene of n boxes of each of kinds.
func Tour(kinds []scene.Kind, n int, names ...string) *League {
	var tracks []*Track
	for _, kind := range kinds {
		tracks = append(tracks, Make(kind, n, 3))
	}
	return Race(tracks, names...)
}

// maxWorkPerBox is the operation count per box above which [Climb] skips a structure's larger sizes.
const maxWorkPerBox = 350

// Climb runs a scaling benchmark on one kind of scene at increasing sizes. It skips a structure's
// remaining sizes once its frames become expensive. The cutoff is an operation count, so it is the
// same on every machine.
func Climb(kind scene.Kind, sizes []int, names ...string) *League {
	l, runners, cleanup := newLeague(names)
	defer cleanup()
	for row, n := range sizes {
		l.runTrack(Make(kind, n, min(max(3000/max(n, 1), 3), 51)), runners, func(column int) bool {
			return row == 0 || l.evaluateMetric(row-1, column, computeRawWorkPerBox) <= maxWorkPerBox
		})
	}
	return l
}

// runTrack benchmarks on t each column for which shouldRun returns true. If an answer fails, its
// results on all tracks are discarded.
func (l *League) runTrack(t *Track, runners []benchmarkFunc, shouldRun func(column int) bool) {
	results := make([]Lap, len(l.Names))
	for column, name := range l.Names {
		if !shouldRun(column) || slices.ContainsFunc(l.exclusions, func(a excludedAnswer) bool { return a.name == name }) {
			continue
		}
		var err error
		if results[column], err = runners[column](t); err != nil {
			l.exclusions = append(l.exclusions, excludedAnswer{name, err})
			for _, earlier := range l.Results {
				earlier[column] = Lap{}
			}
		}
	}
	l.Tracks, l.Results = append(l.Tracks, t), append(l.Results, results)
}

// A metricFunc extracts one number from a benchmark result.
type metricFunc func(*Track, Lap) float64

// computeFrameWork returns the mean operation count per frame of result, or NaN if the structure counts no
// operations.
func computeFrameWork(_ *Track, result Lap) float64 {
	if total := result.Work().Total(); total > 0 {
		return float64(total)
	}
	return math.NaN()
}

func computeRawWorkPerBox(t *Track, result Lap) float64 {
	return float64(result.Work().Total()) / float64(t.Len())
}
func computeWorkPerBox(t *Track, result Lap) float64 {
	return computeFrameWork(t, result) / float64(t.Len())
}
func computeMedianTime(_ *Track, result Lap) float64 { return result.ComputeMedianTime() }

// evaluateMetric applies m to the result at row and column. It returns NaN if that run was skipped.
func (l *League) evaluateMetric(row, column int, m metricFunc) float64 {
	if result := l.Results[row][column]; len(result.FrameTimes) > 0 {
		return m(l.Tracks[row], result)
	}
	return math.NaN()
}

// WorkChart charts the operation count per box against the box count.
func (l *League) WorkChart() *figures.Chart {
	return l.drawChart("counted work per box", computeWorkPerBox).Title("Work in a frame: a flat line is linear growth")
}

// TimeChart charts the median frame time per box against the box count.
func (l *League) TimeChart() *figures.Chart {
	return l.drawChart("nanoseconds per box", func(t *Track, result Lap) float64 { return 1e6 * result.ComputeMedianTime() / float64(t.Len()) }).
		Title("Time of a frame, on one thread")
}

// MemoryChart reruns the tracks of at least 500 boxes, and charts each structure's retained heap
// memory per box.
func (l *League) MemoryChart() *figures.Chart {
	meter := newHeapMeter()
	return l.drawChart("bytes per box", func(t *Track, result Lap) float64 {
		if t.Len() < 500 || isExerciseID(result.Name) { // a small scene's heap size is below the measurement noise, and an answer runs in another process
			return math.NaN()
		}
		return meter.measureStructure(result.Name, t.Scene) / float64(t.Len())
	}).Title("Memory kept between frames, besides the pairs")
}

func (l *League) drawChart(unit string, m metricFunc) *figures.Chart {
	c := figures.NewChart("boxes", unit).LogX().LogY().Size(640, 380)
	for column, name := range l.Names {
		var xs, ys []float64
		for row, t := range l.Tracks {
			if y := l.evaluateMetric(row, column, m); !math.IsNaN(y) {
				xs, ys = append(xs, float64(t.Len())), append(ys, y)
			}
		}
		if len(xs) > 0 {
			c.Line(name, xs, ys)
		}
	}
	l.exclusions.addExclusionNotes(&c.Card)
	return c
}

// WorkMap draws a heat map of the operation count per box.
func (l *League) WorkMap() *figures.Heat {
	return l.drawHeatMap(func(row, column int) float64 { return math.Round(l.evaluateMetric(row, column, computeWorkPerBox)) }).
		Log().Title("Counted work per box in a frame")
}

// TimeMap draws a heat map of the median frame time.
func (l *League) TimeMap() *figures.Heat {
	return l.drawHeatMap(func(row, column int) float64 { return l.evaluateMetric(row, column, computeMedianTime) }).
		Log().Title("Milliseconds per frame, on one thread")
}

// GrowthMap draws a heat map of the empirical complexity exponent e, where the operation count grows
// as nᵉ. smaller must have the same scene kinds and names as l, with fewer boxes.
func (l *League) GrowthMap(smaller *League) *figures.Heat {
	return l.drawHeatMap(func(row, column int) float64 {
		boxes := float64(l.Tracks[row].Len()) / float64(smaller.Tracks[row].Len())
		return math.Round(10*math.Log(l.evaluateMetric(row, column, computeFrameWork)/smaller.evaluateMetric(row, column, computeFrameWork))/math.Log(boxes)) / 10
	}).Title("How the work grows: 1 is linear, 2 is quadratic")
}

func (l *League) drawHeatMap(value func(row, column int) float64) *figures.Heat {
	values := make([][]float64, len(l.Tracks))
	for row := range values {
		for column := range l.Names {
			values[row] = append(values[row], value(row, column))
		}
	}
	names := l.Names
	if len(names) == 0 { // every name was excluded, and a heat map needs at least one column
		names, values = []string{"nobody"}, slices.Repeat([][]float64{{math.NaN()}}, len(values))
	}
	heat := figures.HeatMap(l.listSceneNames(), names, values)
	l.exclusions.addExclusionNotes(&heat.Card)
	return heat
}

func (l *League) listSceneNames() (names []string) {
	for _, t := range l.Tracks {
		names = append(names, t.Name)
	}
	return names
}

// TimeBars draws a bar chart of the median frame times, grouped by scene.
func (l *League) TimeBars() *figures.BarChart {
	return l.drawBars("milliseconds per frame", computeMedianTime)
}

// WorkBars draws a bar chart of the operation counts per box, grouped by scene.
func (l *League) WorkBars() *figures.BarChart {
	return l.drawBars("counted work per box", computeWorkPerBox)
}

func (l *League) drawBars(unit string, m metricFunc) *figures.BarChart {
	b := figures.NewBars(unit, l.listSceneNames()...)
	if len(l.Names) == 0 {
		b.Series("nobody", slices.Repeat([]float64{math.NaN()}, len(l.Tracks)))
	}
	for column, name := range l.Names {
		var values []float64
		for row := range l.Tracks {
			values = append(values, l.evaluateMetric(row, column, m))
		}
		b.Series(name, values)
		if !isExerciseID(name) { // getColourRole returns one colour for all answers
			b.Colour(getColourRole(name))
		}
	}
	l.exclusions.addExclusionNotes(&b.Card)
	return b
}
