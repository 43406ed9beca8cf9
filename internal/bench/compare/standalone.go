package main

import (
	"runtime"
	"slices"
	"time"

	"example.com/broadphase/internal/bench"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/fast"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/timing"
)

// The tables in this file need no third-party library.

// measureFrameTimes returns the minimum time of each frame of s over three runs, each with a new
// structure from newPhase.
func measureFrameTimes(s scene.Scene, newPhase func() broad.Phase) ([]float64, error) {
	return measureBestOfThree(func() ([]float64, error) {
		run, err := timing.Play(newPhase(), s, runtime.GC)
		return run.FrameTimes, err
	})
}

func newFastFactory(threads int) func() broad.Phase {
	return func() broad.Phase { return fast.New(threads) }
}

// changedPairsPhase implements Pairs with [fast.Phase.Changes], so that the timing code measures
// incremental pair reporting.
type changedPairsPhase struct {
	*fast.Phase
	endedPairs []geom.Pair
}

func (c *changedPairsPhase) Pairs(begun []geom.Pair) []geom.Pair {
	begun, c.endedPairs = c.Changes(begun, c.endedPairs[:0])
	return begun
}

func printFrameVariationTable() error {
	printHeader("Scene", "Boxes", "Median", "Frame 1 / median", "Worst other frame / median", "`Changes` / `Pairs`")
	const frameCount = 100
	for _, n := range boxCounts[1:] {
		for _, kind := range scene.Kinds() {
			if err := printFrameVariationRow(generateScene(kind, n, frameCount)); err != nil {
				return err
			}
		}
		same := scene.GenerateRoundRobin(n, frameCount, frameCount*n, 2027)
		same.Name = "the same 2%"
		for _, s := range []scene.Scene{same, scene.GenerateRoundRobin(n, frameCount, 10, 2027), scene.GenerateIntermittent(n, frameCount, 2027)} {
			if err := printFrameVariationRow(s); err != nil {
				return err
			}
		}
	}
	return nil
}

func printFrameVariationRow(s scene.Scene) error {
	allPairsTimes, err := measureFrameTimes(s, newFastFactory(1))
	if err != nil {
		return err
	}
	changedPairsTimes, err := measureFrameTimes(s, func() broad.Phase { return &changedPairsPhase{Phase: fast.New(1)} })
	if err != nil {
		return err
	}
	median := timing.ComputeMedian(allPairsTimes)
	printSceneRow(s, formatNumber(median), formatRatio(allPairsTimes[0], median), formatRatio(slices.Max(allPairsTimes[1:]), median), formatRatio(timing.ComputeMedian(changedPairsTimes), median))
	return nil
}

func printScalingTable() error {
	printHeader("Scene", "Boxes", "One thread", "Two threads", "Speed-up", "By `Update`", "Bytes a box")
	for _, kind := range []scene.Kind{scene.Uniform, scene.Clustered, scene.Sleepy} {
		for _, n := range []int{100_000, 1_000_000} {
			s := generateScene(kind, n, 10)
			var medians []float64
			byUpdate := func() broad.Phase { return struct{ broad.Phase }{fast.New(1)} } // the wrapper hides Move
			for _, newPhase := range []func() broad.Phase{newFastFactory(1), newFastFactory(2), byUpdate} {
				times, err := measureFrameTimes(s, newPhase)
				if err != nil {
					return err
				}
				medians = append(medians, timing.ComputeMedian(times))
			}
			bytes, err := measureHeapBytes(s)
			if err != nil {
				return err
			}
			printSceneRow(s, formatNumber(medians[0]), formatNumber(medians[1]), formatRatio(medians[0], medians[1]), formatNumber(medians[2]), formatNumber(bytes/float64(n)))
		}
	}
	return nil
}

// measureHeapBytes returns the live heap size of a [fast.Phase] that has run s.
func measureHeapBytes(s scene.Scene) (float64, error) {
	readLiveHeap := func() float64 {
		var m runtime.MemStats
		runtime.GC()
		time.Sleep(50 * time.Millisecond) // lets the worker goroutines of earlier runs exit and release their memory
		runtime.GC()
		runtime.ReadMemStats(&m)
		return float64(m.HeapAlloc)
	}
	before := readLiveHeap()
	p := fast.New(1)
	_, err := s.Play(p, len(s.Frames)-1)
	after := readLiveHeap()
	runtime.KeepAlive(p)
	runtime.KeepAlive(s)
	return after - before, err
}

func printChaptersTable() error {
	benchmark := bench.Benchmark{AlgorithmNames: []string{"containertree", "aabbtree", "grid", "fast"}, ThreadCount: 1}
	printHeader("Scene", "Boxes", "`containertree`", "`aabbtree`", "`grid`", "`fast`")
	for _, n := range boxCounts[1:] {
		for _, kind := range []scene.Kind{scene.Uniform, scene.Level} {
			s := generateScene(kind, n, 10)
			result, err := benchmark.Run(s)
			if err != nil {
				return err
			}
			var cells []string
			for _, t := range result.CollectTimings() {
				cells = append(cells, formatNumber(t.MedianMS))
			}
			printSceneRow(s, cells...)
		}
	}
	return nil
}
