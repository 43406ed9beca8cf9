// Package cases defines the test cases of the exercise fair-race.
package cases

import (
	"fmt"
	"slices"

	"example.com/broadphase/internal/harness"
)

// rows are the fixed cases. A frameDurations value lists the durations of {prepare, move, pairs}.
var rows = []struct {
	name     string
	frames   []frameDurations
	expected int
}{
	{"moving boxes is part of a frame", []frameDurations{{0, 7, 2}, {0, 7, 2}}, 9},
	{"the game's own work is not", []frameDurations{{50, 4, 5}, {50, 4, 5}}, 9},
	{"building is left out", []frameDurations{{0, 40, 50}, {0, 2, 3}}, 5},
	{"one interrupted frame changes nothing", []frameDurations{{1, 40, 50}, {1, 2, 3}, {1, 1, 39}, {1, 3, 4}}, 7},
	{"of two middle times the larger counts", []frameDurations{{1, 1, 1}, {1, 7, 1}, {1, 3, 1}, {1, 5, 1}, {1, 2, 1}}, 6},
	{"random frames give their median", []frameDurations{{1, 4, 5}, {1, 0, 0}, {1, 2, 3}, {1, 0, 0}}, 0}, // below the clock's resolution
}

type (
	frameDurations [3]int
	frameTimeFunc  = func(frames int, prepare, move, pairs func(frame int), now func() int) int
)

// Table returns the fixed cases, then the random case. The time source is a mock counter, so no real time is
// measured.
func Table(frameTime frameTimeFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkFrameTime(t, frameTime, row.frames, row.expected) })
	}
	return harness.AppendRow(cases, "random frames give their median", func(t *harness.T) {
		rng := t.Rand()
		for range 50 { // the durations are evenly spaced, so their median has a closed form
			n := 1 + rng.IntN(7)
			minDuration := 10 + rng.IntN(20)
			frames := []frameDurations{{rng.IntN(9), 1 + rng.IntN(9), rng.IntN(99)}}
			for _, rank := range rng.Perm(n) {
				moveDuration := 1 + rng.IntN(9)
				frames = append(frames, frameDurations{rng.IntN(9), moveDuration, minDuration + 3*rank - moveDuration})
			}
			checkFrameTime(t, frameTime, frames, minDuration+3*(n/2))
		}
		for _, n := range []int{4, 5, 6, 9, 12, harness.Crowd} { // nanoseconds, unevenly spaced, with many ties
			sorted := make([]frameDurations, n)
			duration := 3_000_000_000
			for i := range sorted {
				duration += rng.IntN(2) * rng.IntN(1000)
				sorted[i] = frameDurations{rng.IntN(9), 1, duration - 1}
			}
			checkFrameTime(t, frameTime, append([]frameDurations{{1, 1, 1}}, harness.Shuffled(rng, sorted)...), sorted[n/2][2]+1)
		}
	})
}

// checkFrameTime checks the result, and that each step of each frame is called once, in order.
func checkFrameTime(t *harness.T, frameTime frameTimeFunc, frames []frameDurations, expected int) {
	stepNames := []string{"prepare", "move", "pairs"}
	indexRow := harness.Row{Label: "frame"}
	stepRows := []harness.Row{{Label: stepNames[0]}, {Label: stepNames[1]}, {Label: stepNames[2]}}
	var actualCalls, expectedCalls []string
	for i, durations := range frames {
		indexRow.Cells = append(indexRow.Cells, fmt.Sprint(i))
		for step, duration := range durations {
			stepRows[step].Cells = append(stepRows[step].Cells, fmt.Sprint(duration))
			expectedCalls = append(expectedCalls, fmt.Sprintf("%s(%d)", stepNames[step], i))
		}
	}
	t.Call("FrameTime on frames whose [prepare move pairs] take %v", frames)
	t.Show(harness.Picture{Rows: append([]harness.Row{indexRow}, stepRows...)})
	clock := 1 << 60
	newStep := func(step int) func(int) {
		return func(i int) {
			actualCalls = append(actualCalls, fmt.Sprintf("%s(%d)", stepNames[step], i))
			if i < 0 || i >= len(frames) {
				t.Failf("called %s(%d), expected a frame from 0 to %d", stepNames[step], i, len(frames)-1)
			}
			clock += frames[i][step]
		}
	}
	harness.Equal(t, frameTime(len(frames), newStep(0), newStep(1), newStep(2), func() int { return clock }), expected)
	if !slices.Equal(actualCalls, expectedCalls) {
		t.Failf("called %v, expected %v", actualCalls, expectedCalls)
	}
}
