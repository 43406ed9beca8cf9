// Package cases defines the test cases of the exercise rebuild-when.
package cases

import (
	"math"

	"example.com/broadphase/internal/harness"
)

// rows are the fixed cases. Rows with the same name form one case.
// Each row simulates 400 frames. An answer's total cost may exceed optimalTotal by 20%.
var rows = []struct {
	name         string
	workload     workload
	optimalTotal int
}{
	{"steady decay", workload{rebuildCost: 450, baseFrameCost: 100, costIncrement: 10, firstFrame: 1, lastFrame: 400}, 75_550},
	{"steady decay", workload{rebuildCost: 450, baseFrameCost: 10, costIncrement: 2, firstFrame: 1, lastFrame: 400}, 20_122},
	{"a scene at rest", workload{rebuildCost: 450, baseFrameCost: 100, costIncrement: 0, firstFrame: 1, lastFrame: 400}, 40_000},
	{"fast decay and cheap rebuilds", workload{rebuildCost: 300, baseFrameCost: 100, costIncrement: 100, firstFrame: 1, lastFrame: 400}, 119_700},
	{"slow decay and dear rebuilds", workload{rebuildCost: 3000, baseFrameCost: 100, costIncrement: 1, firstFrame: 1, lastFrame: 400}, 67_800},
	{"fast decay and dear rebuilds", workload{rebuildCost: 20000, baseFrameCost: 100, costIncrement: 50, firstFrame: 1, lastFrame: 400}, 575_800},
	{"slow decay and cheap rebuilds", workload{rebuildCost: 50, baseFrameCost: 100, costIncrement: 1, firstFrame: 1, lastFrame: 400}, 43_750},
	{"slow decay and cheap rebuilds", workload{rebuildCost: 2000, baseFrameCost: 5000, costIncrement: 1, firstFrame: 1, lastFrame: 400}, 2_023_134},
	{"a storm between two calms", workload{rebuildCost: 600, baseFrameCost: 100, costIncrement: 40, firstFrame: 201, lastFrame: 300}, 60_000},
	// The cost rises once, and stays high until a rebuild.
	{"a storm between two calms", workload{rebuildCost: 600, baseFrameCost: 100, costIncrement: 50, firstFrame: 10, lastFrame: 10}, 40_600},
}

// A workload defines the cost of each frame.
type workload struct {
	rebuildCost           int // the cost of a rebuild
	baseFrameCost         int // the cost of the first frame, and of the frame after a rebuild
	costIncrement         int // the increase of the cost after each frame from firstFrame to lastFrame
	firstFrame, lastFrame int // 1-based frame numbers
}

const frameCount = 400

type runFunc = func(frames, price int, play func() int, rebuild func())

// Table returns the fixed cases, then the random case.
func Table(run runFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkRun(t, run, row.workload, row.optimalTotal) })
	}
	return append(cases, harness.Case{Name: "random prices and paces", Run: func(t *harness.T) {
		rng := t.Rand()
		checkRandomWorkload := func(unit, minDecay int) {
			w := workload{firstFrame: 1, lastFrame: frameCount}
			w.baseFrameCost, w.rebuildCost, w.costIncrement = unit*(100+rng.IntN(200)), unit*(500+rng.IntN(2000)), unit*(minDecay+rng.IntN(30))
			checkRun(t, run, w, w.computeOptimalTotal())
		}
		for range 10 {
			checkRandomWorkload(1, 0)
		}
		for _, frames := range []int{0, 1, 7} {
			checkFrameCount(t, run, frames)
		}
		for _, unit := range []int{1000, 30_000_000} { // costs as large as durations in nanoseconds
			checkRandomWorkload(unit, 1)
		}
	}})
}

func checkRun(t *harness.T, run runFunc, w workload, optimalTotal int) {
	var costs, rebuildFrames []int
	total, nextCost := 0, w.baseFrameCost
	play := func() int {
		if len(costs) == frameCount {
			t.Failf("played more than %d frames", frameCount)
		}
		cost := nextCost
		costs = append(costs, cost)
		total += cost
		nextCost += w.getCostIncrement(len(costs))
		return cost
	}
	rebuild := func() {
		rebuildFrames = append(rebuildFrames, len(costs))
		total += w.rebuildCost
		nextCost = w.baseFrameCost
	}
	t.Call("Run(%d, %d, …), where a fresh frame costs %d\nand the cost rises by %d after each of the frames %d to %d,",
		frameCount, w.rebuildCost, w.baseFrameCost, w.costIncrement, w.firstFrame, w.lastFrame)
	run(frameCount, w.rebuildCost, play, rebuild)
	t.Show(harness.Picture{Rows: []harness.Row{
		harness.RowOf("first costs", costs[:min(len(costs), 14)]),
		harness.RowOf("first rebuilds, after frame", rebuildFrames[:min(len(rebuildFrames), 14)]),
	}})
	if len(costs) != frameCount {
		t.Failf("played %d frames, expected %d", len(costs), frameCount)
	}
	if maxTotal := optimalTotal * 12 / 10; total > maxTotal {
		t.Failf("spent %d with %d rebuilds, expected at most %d (the best schedule spends %d)", total, len(rebuildFrames), maxTotal, optimalTotal)
	}
}

// checkFrameCount checks only that run calls play exactly frames times.
func checkFrameCount(t *harness.T, run runFunc, frames int) {
	playedCount := 0
	t.Call("Run(%d, 450, …)", frames)
	t.Show(harness.Picture{})
	run(frames, 450, func() int { playedCount++; return 100 }, func() {})
	if playedCount != frames {
		t.Failf("played %d frames, expected %d", playedCount, frames)
	}
}

// getCostIncrement returns the increase of the cost after frame, which is counted from 1.
func (w workload) getCostIncrement(frame int) int {
	if frame < w.firstFrame || frame > w.lastFrame {
		return 0
	}
	return w.costIncrement
}

// computeOptimalTotal returns the minimum total of any schedule, by dynamic programming.
func (w workload) computeOptimalTotal() int {
	var minCostFrom [frameCount + 1]int      // the minimum cost of the remaining frames, after a rebuild at each index
	minCostFrom[frameCount] = -w.rebuildCost // no rebuild follows the last frame
	for start := frameCount - 1; start >= 0; start-- {
		minCostFrom[start] = math.MaxInt
		sum, cost := 0, w.baseFrameCost
		for end := start + 1; end <= frameCount; end++ {
			sum, cost = sum+cost, cost+w.getCostIncrement(end)
			minCostFrom[start] = min(minCostFrom[start], sum+w.rebuildCost+minCostFrom[end])
		}
	}
	return minCostFrom[0]
}
