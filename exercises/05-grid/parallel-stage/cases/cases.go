// Package cases defines the test cases of the exercise parallel-stage.
package cases

import (
	"slices"
	"sync/atomic"

	"example.com/broadphase/internal/harness"
)

// rows are the fixed cases. Rows with the same name form one case.
var rows = []struct {
	name       string
	n, workers int
	unswapped  []int // the comparators for which exchange returns false

	concurrency       int // the expected peak number of simultaneous calls of exchange
	maxCallsPerWorker int
	expected          int // the result of RunStage
}{
	{"one worker runs every comparator", 4, 1, []int{1}, 1, 4, 3},
	{"two workers run side by side", 8, 2, []int{1}, 2, 4, 7},
	{"two workers run side by side", 4, 2, []int{0, 1, 2, 3}, 2, 2, 0},
	{"four workers share sixteen comparators", 16, 4, []int{1}, 4, 4, 15},
	{"ten comparators are shared fairly among three", 10, 3, []int{1}, 3, 4, 9},
	{"ten comparators are shared fairly among three", 10, 3, []int{0, 5, 9}, 3, 4, 7},
	{"eleven comparators are shared fairly among four, and hundreds among seven", 11, 4, []int{1}, 4, 3, 10},
	{"eleven comparators are shared fairly among four, and hundreds among seven", 270, 7, []int{1}, 7, 39, 269},
	{"there may be more workers than comparators", 3, 8, []int{1}, 3, 1, 2},
	{"there may be more workers than comparators", 2, 270, []int{1}, 2, 1, 1},
	{"there may be more workers than comparators", 20, 21, []int{1}, 20, 1, 19},
	{"there may be more workers than comparators", 1, 2, nil, 1, 1, 1},
	{"there may be more workers than comparators", 0, 2, nil, 0, 0, 0},
}

// Table returns the fixed cases.
func Table(runStage func(n, workers int, exchange func(c int) bool) int) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			t.Call("RunStage(%d, %d, exchange)", row.n, row.workers)
			actual := 0
			concurrency, roundCount := scheduleCalls(t, row.n, func(hold func(int)) {
				actual = runStage(row.n, row.workers, func(c int) bool {
					hold(c)
					return !slices.Contains(row.unswapped, c)
				})
			})
			switch {
			case concurrency < row.concurrency:
				t.Failf("never had more than %d of its calls running at once, expected %d: start every worker before you wait for any", concurrency, row.concurrency)
			case concurrency > row.concurrency:
				t.Failf("had %d calls running at once, expected %d: start a goroutine for each worker, and no more", concurrency, row.concurrency)
			case roundCount > row.maxCallsPerWorker:
				t.Failf("made %d calls one after another, expected at most %d for each goroutine", roundCount, row.maxCallsPerWorker)
			}
			harness.Equal(t, actual, row.expected)
		})
	}
	return cases
}

// scheduleCalls runs stage under [harness.Lockstep], and asserts that it calls hold once for each of
// the n comparators. It returns the peak number of simultaneous calls and the number of rounds.
func scheduleCalls(t *harness.T, n int, stage func(hold func(c int))) (concurrency, roundCount int) {
	counters := make([]atomic.Int32, n)
	roundCount = harness.Lockstep(t, func(hold func(int)) {
		stage(func(c int) {
			hold(c)
			counters[c].Add(1)
		})
	}, func(blocked []int) {
		t.Show(harness.Picture{Rows: []harness.Row{harness.RowOf("running", blocked)}})
		if blocked[0] < 0 || blocked[len(blocked)-1] >= n {
			t.Failf("called exchange with %v, but the comparators are 0 to %d", blocked, n-1)
		}
		concurrency = max(concurrency, len(blocked))
	})
	callCounts := make([]int, n)
	for c := range callCounts {
		callCounts[c] = int(counters[c].Load())
	}
	t.Show(harness.Picture{Rows: []harness.Row{harness.RowOf("calls of each", callCounts)}})
	if c := slices.IndexFunc(callCounts, func(count int) bool { return count != 1 }); c >= 0 {
		t.Failf("called exchange(%d) %d times, expected once", c, callCounts[c])
	}
	return concurrency, roundCount
}
