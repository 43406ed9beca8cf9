package bench

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"example.com/broadphase/figures"
)

const timeAxisLabel = "ms a frame"

// PlotResults draws one result as a bar chart, and several results as one chart of frame time against
// box count for each scene. Results for the same scene must be adjacent.
func PlotResults(results []SceneResult) figures.Figure {
	if len(results) == 1 {
		return results[0].drawBars()
	}
	var charts, rows []figures.Figure
	for len(results) > 0 {
		n := 1
		for n < len(results) && results[n].SceneName == results[0].SceneName {
			n++
		}
		charts, results = append(charts, drawScalingChart(results[:n])), results[n:]
	}
	for row := range slices.Chunk(charts, 2) {
		rows = append(rows, figures.Beside(row...))
	}
	return figures.Stack(rows...).Title("The median frame of each algorithm")
}

func (r SceneResult) drawBars() figures.Figure {
	var names []string
	var times []float64
	for _, t := range r.CollectTimings() {
		names, times = append(names, t.Algorithm), append(times, t.MedianMS)
	}
	return figures.Bars(timeAxisLabel, names, times).Log().Title(r.SceneName)
}

func drawScalingChart(results []SceneResult) figures.Figure {
	c := figures.NewChart("boxes", timeAxisLabel).LogX().LogY().Size(380, 280).Title(results[0].SceneName)
	for i, first := range results[0].Results {
		var sizes, times []float64
		for _, r := range results {
			if t := r.Results[i]; !t.IsSkipped {
				sizes, times = append(sizes, float64(r.BoxCount)), append(times, t.MedianMS)
			}
		}
		if len(sizes) > 0 {
			c.Line(first.Algorithm, sizes, times)
		}
	}
	return c
}

// CreatePlotFile creates an empty bench.svg in the working directory and returns its name. If that
// file exists, it uses the first unused name of bench-2.svg, bench-3.svg, and so on.
func CreatePlotFile() (string, error) {
	for name, n := "bench.svg", 2; ; name, n = fmt.Sprintf("bench-%d.svg", n), n+1 {
		file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		if err == nil {
			return name, file.Close()
		} else if !errors.Is(err, fs.ErrExist) {
			return "", fmt.Errorf("cannot create the plot file in the working directory (%w): set another path with --plot", err)
		}
	}
}
