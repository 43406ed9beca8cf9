// Package cases defines the test cases of the exercise sweep-open-list.
package cases

import (
	"fmt"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/aliascase"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
)

// rows are the fixed cases. Rows with the same name form one case. An interval is {start, end}.
// Each row also limits the calls of ended to len(expected) + len(intervals).
var rows = []struct {
	name      string
	intervals []interval
	expected  []geom.Pair // the expected elements, in any order
}{
	{
		name:      "two overlap and a third does not",
		intervals: []interval{{1, 4}, {3, 5}, {7, 8}},
		expected:  []geom.Pair{{A: 0, B: 1}},
	},
	{
		name:      "a long interval stays open past short ones",
		intervals: []interval{{0, 9}, {1, 2}, {4, 5}, {7, 8}},
		expected:  []geom.Pair{{A: 0, B: 1}, {A: 0, B: 2}, {A: 0, B: 3}},
	},
	{
		name:      "a long interval outlives the one before it",
		intervals: []interval{{0, 2}, {1, 9}, {4, 5}},
		expected:  []geom.Pair{{A: 0, B: 1}, {A: 1, B: 2}},
	},
	{
		name:      "several end at once",
		intervals: []interval{{0, 3}, {1, 3}, {2, 3}, {5, 7}, {6, 8}},
		expected:  []geom.Pair{{A: 0, B: 1}, {A: 0, B: 2}, {A: 1, B: 2}, {A: 3, B: 4}},
	},
	{
		name:      "a chain needs few questions",
		intervals: []interval{{0, 3}, {2, 5}, {4, 7}, {6, 9}, {8, 11}, {10, 13}, {12, 15}, {14, 17}, {16, 19}},
		expected:  []geom.Pair{{A: 0, B: 1}, {A: 1, B: 2}, {A: 2, B: 3}, {A: 3, B: 4}, {A: 4, B: 5}, {A: 5, B: 6}, {A: 6, B: 7}, {A: 7, B: 8}},
	},
	{
		name:      "a chain needs few questions",
		intervals: []interval{{0, 9}, {1, 1}, {2, 2}, {3, 3}, {4, 4}, {5, 5}},
		expected:  []geom.Pair{{A: 0, B: 1}, {A: 0, B: 2}, {A: 0, B: 3}, {A: 0, B: 4}, {A: 0, B: 5}},
	},
	{name: "a chain needs few questions", intervals: []interval{{1, 2}}, expected: nil},
	{name: "a chain needs few questions", intervals: nil, expected: nil},
}

type interval struct{ start, end float32 }

func (i interval) String() string { return fmt.Sprintf("[%g,%g]", i.start, i.end) }

type sweepFunc = func(n int, ended func(earlier, later int) bool) []geom.Pair

// Table returns the fixed cases, then the random case.
func Table(answer sweepFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkSweep(t, answer, row.intervals, row.expected) })
	}
	return append(cases, harness.Case{Name: "random intervals agree with the oracle", CPU: harness.CrowdCPU, Run: func(t *harness.T) {
		compareWithOracle := func(intervals []interval) {
			var boxes []geom.AABB
			for _, i := range intervals {
				boxes = append(boxes, geom.Box(i.start, 0, 0, i.end, 0, 0))
			}
			checkSweep(t, answer, intervals, brute.Pairs(boxes))
		}
		rng := t.Rand()
		intervals, start := make([]interval, 60), 0
		for i := range intervals {
			start += rng.IntN(3)
			intervals[i] = interval{float32(start), float32(start + rng.IntN(8))}
		}
		harness.Shrink(t, intervals, compareWithOracle)
		intervals = make([]interval, harness.Crowd)
		for i := range intervals { // every pair overlaps
			intervals[i] = interval{float32(i), 999}
		}
		harness.Shorten(t, intervals, compareWithOracle)
	}})
}

// checkSweep checks the pairs, and the arguments and number of the calls of ended.
func checkSweep(t *harness.T, answer sweepFunc, intervals []interval, expected []geom.Pair) {
	var picture harness.Picture
	for index, i := range intervals {
		picture.Boxes = append(picture.Boxes, geom.Box(i.start, 0, float32(-index), i.end, 1, float32(-index)+0.7))
	}
	t.Call("Sweep on %v", intervals)
	t.Show(picture)
	callCount := 0
	actual := answer(len(intervals), func(earlier, later int) bool {
		if earlier < 0 || earlier >= later || later >= len(intervals) {
			t.Failf("called ended(%d, %d), expected 0 ≤ earlier < later < %d", earlier, later, len(intervals))
		}
		callCount++
		return intervals[earlier].end < intervals[later].start
	})
	actual = aliascase.Track(t, "pairs", actual)
	harness.SamePairs(t, actual, expected)
	if maxCalls := len(expected) + len(intervals); callCount > maxCalls {
		t.Failf("called ended %d times, expected at most k + n = %d: once an interval has ended, never test it again", callCount, maxCalls)
	}
}
