// Compare prints the tables of docs/performance.md in Markdown. Run it in the project's root
// directory:
//
//	go run ./internal/bench/compare [TABLE...]
//
// With no argument it prints every table. The tables "pairs" and "rays" also measure third-party
// libraries, and need their Debian packages.
package main

import (
	"fmt"
	"log"
	"os"
	"slices"
	"strconv"
	"strings"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/scene"
)

type tableCommand struct {
	name       string
	printTable func() error
}

var tableCommands = []tableCommand{
	{"pairs", printPairsTable}, {"steady", printFrameVariationTable}, {"game", printGameTable},
	{"rays", printRaysTable}, {"scale", printScalingTable}, {"chapters", printChaptersTable},
}

var boxCounts = []int{1000, 10_000, 100_000}

// generateScene generates a scene from a seed that no test or notebook uses.
func generateScene(kind scene.Kind, n, frameCount int) scene.Scene {
	return scene.Generate(kind, n, frameCount, 2027)
}

func main() {
	log.SetFlags(0)
	var names []string
	for _, t := range tableCommands {
		names = append(names, t.name)
	}
	selectedNames := os.Args[1:]
	for _, name := range selectedNames {
		if !slices.Contains(names, name) {
			log.Fatalf("unknown table %q: choose from %s", name, strings.Join(names, ", "))
		}
	}
	for _, t := range tableCommands {
		if len(selectedNames) == 0 || slices.Contains(selectedNames, t.name) {
			if err := t.printTable(); err != nil {
				log.Fatal(err)
			}
			fmt.Println()
		}
	}
}

// measureBestOfThree calls measure three times, and returns the element-wise minimum of the results.
// Each run does the same work, so the minimum removes noise from other processes.
func measureBestOfThree(measure func() ([]float64, error)) (minTimes []float64, err error) {
	for range 3 {
		times, err := measure()
		if err != nil {
			return nil, err
		}
		if minTimes == nil {
			minTimes = times
		}
		for i, time := range times {
			minTimes[i] = min(minTimes[i], time)
		}
	}
	return minTimes, nil
}

// printHeader prints a table header with a left-aligned first column and right-aligned numeric
// columns.
func printHeader(columns ...string) {
	printRow(columns...)
	fmt.Println("|---|" + strings.Repeat("--:|", len(columns)-1))
}

func printRow(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func printSceneRow(s scene.Scene, cells ...string) {
	printRow(append([]string{s.Name, figures.Commas(s.Len())}, cells...)...)
}

// formatNumber formats x with three significant digits.
func formatNumber(x float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', 2, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

func formatRatio(a, b float64) string { return fmt.Sprintf("%.1f", a/b) }
