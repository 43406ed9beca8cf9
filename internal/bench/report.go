package bench

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strings"
	"text/tabwriter"
	"time"

	"example.com/broadphase/figures"
)

// WriteJSON writes one JSON line for each timing, with the scene's name and box count if includeScene
// is true.
func (r SceneResult) WriteJSON(w io.Writer, includeScene bool) error {
	for _, t := range r.CollectTimings() {
		line := struct {
			Timing
			Scene string `json:"scene,omitempty"`
			Boxes int    `json:"boxes,omitempty"`
		}{Timing: t}
		if includeScene {
			line.Scene, line.Boxes = r.SceneName, r.BoxCount
		}
		if err := json.NewEncoder(w).Encode(line); err != nil {
			return err
		}
	}
	return nil
}

// WriteTable writes a text table with one row for each algorithm.
func (r SceneResult) WriteTable(w io.Writer) error {
	rows := [][]string{{"algorithm", "median", "mean", "worst", "first", "pairs"}}
	for _, t := range r.Results {
		row := []string{t.Algorithm, t.formatMedian(), "", "", "", ""}
		if !t.IsSkipped {
			copy(row[2:], []string{formatTime(t.MeanMS), formatTime(t.WorstMS), formatTime(t.FirstMS), figures.Commas(t.PairCount)})
		}
		rows = append(rows, row)
	}
	return writeTable(w, fmt.Sprintf("%s, %s boxes: milliseconds a frame", r.SceneName, figures.Commas(r.BoxCount)), rows)
}

// WriteSummary writes a text table of median frame times, with one row for each scene and one column
// for each algorithm.
func WriteSummary(w io.Writer, results []SceneResult) error {
	rows := [][]string{{"scene", "boxes"}}
	for _, t := range results[0].Results {
		rows[0] = append(rows[0], t.Algorithm)
	}
	for _, r := range results {
		row := []string{r.SceneName, figures.Commas(r.BoxCount)}
		for _, t := range r.Results {
			row = append(row, t.formatMedian())
		}
		rows = append(rows, row)
	}
	return writeTable(w, "Milliseconds a frame (median)", rows)
}

// DescribeSkipped returns one message for each skipped algorithm, with its estimated duration.
func (r SceneResult) DescribeSkipped() (lines []string) {
	for _, t := range r.Results {
		if t.IsSkipped {
			lines = append(lines, fmt.Sprintf("skipped %s on %s, %s boxes: it would take about %v",
				t.Algorithm, r.SceneName, figures.Commas(r.BoxCount), roundDuration(t.EstimatedDuration)))
		}
	}
	return lines
}

func (t AlgorithmResult) formatMedian() string {
	if t.IsSkipped {
		return "skipped"
	}
	return formatTime(t.MedianMS)
}

// formatTime formats value with about three significant digits.
func formatTime(value float64) string {
	return fmt.Sprintf("%.*f", 2-int(math.Floor(math.Log10(min(max(value, 0.01), 100)))), value)
}

// roundDuration rounds d to two significant digits.
func roundDuration(d time.Duration) time.Duration {
	unit := time.Duration(1)
	for d/unit >= 100 {
		unit *= 10
	}
	return d.Round(unit)
}

func writeTable(w io.Writer, title string, rows [][]string) error {
	fmt.Fprintf(w, "%s\n\n", title)
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	for _, row := range rows {
		fmt.Fprintln(table, strings.Join(row, "\t")+"\t")
	}
	return table.Flush()
}
