// Package cases defines the test cases of the exercise resting-sweep.
package cases

import (
	"fmt"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/aliascase"
	"example.com/broadphase/reference/geom"
)

// rows are the fixed cases. Rows with the same name form one case. An interval is {start, end,
// isActive}. Each row also limits the calls of ended to len(expected) + len(intervals).
var rows = []struct {
	name      string
	intervals []interval
	expected  []geom.Pair // the expected elements, in any order
}{
	{
		name:      "an active interval starts inside resting ones",
		intervals: []interval{{0, 9, false}, {1, 8, false}, {2, 3, true}},
		expected:  []geom.Pair{{A: 0, B: 2}, {A: 1, B: 2}},
	},
	{
		name:      "resting intervals start inside an active one",
		intervals: []interval{{0, 9, true}, {1, 4, false}, {2, 3, false}},
		expected:  []geom.Pair{{A: 0, B: 1}, {A: 0, B: 2}},
	},
	{
		name:      "active intervals meet each other",
		intervals: []interval{{0, 3, true}, {2, 5, true}, {6, 7, true}},
		expected:  []geom.Pair{{A: 0, B: 1}},
	},
	{
		name:      "a resting interval is met long after it started",
		intervals: []interval{{0, 9, false}, {1, 2, false}, {3, 4, true}, {5, 6, false}, {8, 9, true}},
		expected:  []geom.Pair{{A: 0, B: 2}, {A: 0, B: 4}},
	},
	{
		name:      "several active intervals follow a pile at rest",
		intervals: []interval{{0, 1, false}, {0, 1, false}, {0, 2, false}, {2, 3, true}, {4, 5, true}, {6, 7, true}, {8, 9, true}},
		expected:  []geom.Pair{{A: 2, B: 3}},
	},
	{name: "several active intervals follow a pile at rest", intervals: []interval{{0, 9, false}, {1, 8, false}}, expected: nil},
}

type interval struct {
	start, end float32
	isActive   bool
}

// String formats i as "[1,5]", or "[1,5]*" if i is active.
func (i interval) String() string {
	if i.isActive {
		return fmt.Sprintf("[%g,%g]*", i.start, i.end)
	}
	return fmt.Sprintf("[%g,%g]", i.start, i.end)
}

type sweepFunc = func(active []bool, ended func(earlier, later int) bool) []geom.Pair

// Table returns the fixed cases, then the random case.
func Table(answer sweepFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkSweep(t, answer, row.intervals, row.expected) })
	}
	return append(cases, harness.Case{Name: "random scenes, mostly at rest", CPU: harness.CrowdCPU, Run: func(t *harness.T) {
		compareWithOracle := func(intervals []interval) { checkSweep(t, answer, intervals, findPairsByBruteForce(intervals)) }
		rng := t.Rand()
		intervals := []interval{{0, 9, true}}
		for i := range 100 {
			intervals = append(intervals, interval{float32(i), float32(i + rng.IntN(9)), rng.IntN(4) == 0})
		}
		compareWithOracle(nil)
		compareWithOracle(intervals[:1])
		harness.Shrink(t, intervals, compareWithOracle)
		for _, activeStride := range []int{1, 40} { // every pair overlaps; all intervals are active, then few
			intervals = make([]interval, harness.Crowd)
			for i := range intervals {
				intervals[i] = interval{float32(i), 999, i%activeStride == (len(intervals)-1)%activeStride}
			}
			harness.Shorten(t, intervals, compareWithOracle)
		}
	}})
}

// findPairsByBruteForce returns the overlapping pairs that have an active member.
func findPairsByBruteForce(intervals []interval) (pairs []geom.Pair) {
	for j, later := range intervals {
		for i, earlier := range intervals[:j] {
			if earlier.end >= later.start && (earlier.isActive || later.isActive) {
				pairs = append(pairs, geom.MakePair(i, j))
			}
		}
	}
	return pairs
}

// checkSweep checks the pairs, and the arguments and number of the calls of ended.
func checkSweep(t *harness.T, answer sweepFunc, intervals []interval, expected []geom.Pair) {
	var picture harness.Picture
	var active []bool
	for index, i := range intervals {
		picture.Boxes = append(picture.Boxes, geom.Box(i.start, 0, float32(-index), i.end, 1, float32(-index)+0.7))
		active = append(active, i.isActive)
	}
	t.Call("Sweep on %v (* is active)", intervals)
	t.Show(picture)
	callCount := 0
	actual := answer(active, func(earlier, later int) bool {
		switch {
		case earlier < 0 || earlier >= later || later >= len(intervals):
			t.Failf("called ended(%d, %d), expected 0 ≤ earlier < later < %d", earlier, later, len(intervals))
		case !intervals[earlier].isActive && !intervals[later].isActive:
			t.Failf("called ended(%d, %d), but neither interval is active", earlier, later)
		}
		callCount++
		return intervals[earlier].end < intervals[later].start
	})
	actual = aliascase.Track(t, "pairs", actual)
	harness.SamePairs(t, actual, expected)
	if maxCalls := len(expected) + len(intervals); callCount > maxCalls {
		t.Failf("called ended %d times, expected at most k + n = %d", callCount, maxCalls)
	}
}
