// Package cases defines the test cases of the exercise best-plane.
package cases

import (
	"math"
	"math/rand/v2"
	"slices"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/geom"
)

// rows are the fixed cases. Each interval is the Min and the Max of a box on the x axis.
// A plane at bestX costs minTestCount tests, and any other plane with that cost is also correct.
var rows = []struct {
	name         string
	intervals    []interval
	bestX        float32
	minTestCount int
}{
	{"two groups with a gap between them", []interval{{1, 3}, {2, 4}, {6, 8}, {7, 9}}, 4, 2},
	{"two groups with a gap between them", []interval{{1e30, 3e30}, {2e30, 4e30}, {6e30, 8e30}, {7e30, 9e30}}, 4e30, 2},
	{"two groups with a gap between them", []interval{{-1e31, 3}, {-1e30, 4}, {6, 1e30}, {7, 1e31}}, 4, 2},
	{"uneven lists can beat even ones", []interval{{1, 2}, {3, 7}, {4, 8}, {5, 9}, {6, 10}, {3, 9}}, 2, 10},
	{"cutting a box can pay", []interval{{1, 2}, {2, 3}, {1, 3}, {1, 9}, {6, 7}, {7, 8}, {6, 9}}, 3, 12},
	{"a box that starts on the plane is in both lists", []interval{{1, 2}, {3, 4}, {4, 6}, {4, 7}, {4, 8}}, 2, 6},
	{"boxes may be flat, equal or below zero", []interval{{-3, -3}, {-7, -7}, {-3, -3}, {-7, -7}, {-5, -4}}, -7, 4},
	{"boxes may be flat, equal or below zero", []interval{{-1, 1}, {-1, 1}, {-1, 1}}, 1, 3},
	{"boxes may be flat, equal or below zero", []interval{{2, 2}}, 2, 0},
}

type (
	interval      struct{ min, max float32 }
	bestPlaneFunc = func(boxes []geom.AABB) float32
)

// Table returns the fixed cases, then the random case and the budget cases. Each has an input for
// which 0 is not a best plane.
func Table(bestPlane bestPlaneFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkBestPlane(t, bestPlane, row.intervals, row.bestX, row.minTestCount) })
	}
	return append(cases,
		harness.Case{Name: "random boxes", Run: func(t *harness.T) {
			rng := t.Rand()
			for _, transform := range harness.Places() {
				for i := range 200 {
					n := 1 + i/10
					intervals := generateIntervals(rng, n, 4+n, 2+rng.IntN(2*n))
					for k, span := range intervals {
						box := transform.Box(geom.Box(span.min, 0, 0, span.max, 0, 0))
						intervals[k] = interval{box.Min[geom.X], box.Max[geom.X]}
					}
					harness.Shrink(t, intervals, func(intervals []interval) { compareWithBruteForce(t, bestPlane, intervals) })
				}
			}
			// With three clusters, the cost has a local minimum that is not the global one.
			for _, sizes := range [][3]int{{180, 120, 300}, {300, 120, 180}} {
				var intervals []interval
				for cluster, size := range sizes {
					intervals = append(intervals, slices.Repeat([]interval{{float32(3 * cluster), float32(3*cluster + 2)}}, size)...)
				}
				compareWithBruteForce(t, bestPlane, harness.Shuffled(rng, intervals))
			}
		}},
		harness.Case{Name: "2,000 boxes are split within 400,000 statements", Run: func(t *harness.T) {
			checkBudget(t, bestPlane, generateIntervals(t.Rand(), 2000, 100000, 25001))
		}},
		harness.Case{Name: "so are 2,000 boxes that share many of their ends", Run: func(t *harness.T) {
			checkBudget(t, bestPlane, generateIntervals(t.Rand(), 2000, 600, 151))
		}})
}

func checkBestPlane(t *harness.T, bestPlane bestPlaneFunc, intervals []interval, bestX float32, minTestCount int) {
	var boxes []geom.AABB
	for i, span := range intervals {
		boxes = append(boxes, geom.Box(span.min, 0, float32(i), span.max, 1, float32(i)+0.75))
	}
	t.Call("BestPlane(%v)", harness.Boxes(boxes))
	x := bestPlane(slices.Clone(boxes))
	if math.IsNaN(float64(x)) {
		t.Failf("= NaN, expected a number")
	}
	if len(boxes) <= 40 {
		drawPlane := func(x float32) []geom.AABB { return []geom.AABB{geom.Box(x, 0, -1, x, 1, float32(len(boxes)+1))} }
		t.Show(harness.Picture{Boxes: boxes, Got: drawPlane(x), Want: drawPlane(bestX)})
	}
	if testCount := countTests(intervals, x); testCount != minTestCount {
		t.Failf("= %v, which costs %d tests, expected %d tests, as for a plane at %v", x, testCount, minTestCount, bestX)
	}
}

func checkBudget(t *harness.T, bestPlane bestPlaneFunc, intervals []interval) {
	const maxStatements = 400_000
	cost := t.Cost(func() { compareWithBruteForce(t, bestPlane, intervals) })
	t.Call("BestPlane(%d boxes)", len(intervals))
	harness.WithinBudget(t, cost, maxStatements, 1, "call")
}

// compareWithBruteForce finds the expected cost by counting the tests at every interval's max.
func compareWithBruteForce(t *harness.T, bestPlane bestPlaneFunc, intervals []interval) {
	if len(intervals) == 0 {
		return
	}
	bestX, minTestCount := float32(0), math.MaxInt
	for _, span := range intervals {
		if testCount := countTests(intervals, span.max); testCount < minTestCount {
			bestX, minTestCount = span.max, testCount
		}
	}
	checkBestPlane(t, bestPlane, intervals, bestX, minTestCount)
}

// countTests returns the cost of a plane at x.
func countTests(intervals []interval, x float32) int {
	lowCount, highCount := 0, 0
	for _, span := range intervals {
		if span.min <= x {
			lowCount++
		}
		if span.max > x {
			highCount++
		}
	}
	return (lowCount*(lowCount-1) + highCount*(highCount-1)) / 2
}

// generateIntervals returns n intervals that start in [1, maxStart] and are shorter than lengthLimit.
func generateIntervals(rng *rand.Rand, n, maxStart, lengthLimit int) []interval {
	intervals := make([]interval, n)
	for i := range intervals {
		start := 1 + rng.IntN(maxStart)
		intervals[i] = interval{float32(start), float32(start + rng.IntN(lengthLimit))}
	}
	return intervals
}
