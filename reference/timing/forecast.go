package timing

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// Maker is a factory: each call returns a new, empty structure.
type Maker func() (broad.Phase, error)

// Play benchmarks a new structure on s. See the function [Play].
func (m Maker) Play(s scene.Scene, afterBuild func()) (Run, error) {
	p, err := m()
	if err != nil {
		return Run{}, err
	}
	return Play(p, s, afterBuild)
}

// Player benchmarks a new structure on s, in this process or in a subprocess.
type Player func(s scene.Scene) (Run, error)

// PlayWithGC is m as a [Player] that runs the garbage collector after frame 0.
func (m Maker) PlayWithGC(s scene.Scene) (Run, error) { return m.Play(s, runtime.GC) }

// noiseFloorMilliseconds is the longest duration that is too imprecise to estimate a
// growth rate from.
const noiseFloorMilliseconds = 1

// ForecastTime estimates the duration of [Play] on s by extrapolating from random
// subsets of its boxes. If the estimate is far above limit, it returns early with
// a less precise one.
func ForecastTime(m Maker, s scene.Scene, limit time.Duration) (time.Duration, error) {
	return Player(m.PlayWithGC).Forecast(s, limit)
}

// Forecast is [ForecastTime] for any [Player].
func (play Player) Forecast(s scene.Scene, limit time.Duration) (time.Duration, error) {
	ids := rand.New(rand.NewPCG(1, 1)).Perm(s.Len())
	ms, err := extrapolateCost(s.Len(), toMilliseconds(limit), func(n int) (trialResult, error) {
		run, err := play(sampleScene(s, ids[:n]))
		totalTime := run.First
		if len(run.FrameTimes) > 0 {
			totalTime += ComputeMedian(run.FrameTimes) * float64(len(s.Frames)-1)
		}
		return trialResult{cost: totalTime, isBelowNoiseFloor: totalTime <= noiseFloorMilliseconds, isReliable: run.First > 10*noiseFloorMilliseconds}, err
	})
	return time.Duration(min(ms*float64(time.Millisecond), 1e18)), err
}

// ForecastWork estimates the operation count of frame 1 of a scene of n boxes by
// extrapolating from smaller scenes of the same kind. It is deterministic. If the
// estimate is far above limit, it returns early with a less precise one.
func ForecastWork(m Maker, kind scene.Kind, n int, limit float64) (float64, error) {
	return extrapolateCost(n, limit, func(n int) (trialResult, error) {
		run, err := m.Play(scene.Generate(kind, n, 1, 1), nil)
		if err != nil {
			return trialResult{}, err
		}
		work := float64(run.FrameWork[0].Total())
		return trialResult{cost: work, isBelowNoiseFloor: work == 0, isReliable: true}, nil
	})
}

// trialResult is the measurement of a trial run on fewer boxes.
type trialResult struct {
	cost              float64
	isBelowNoiseFloor bool // cost is too small to estimate a growth rate from
	isReliable        bool // cost is precise enough to justify an early return
}

// extrapolateCost estimates the cost of n boxes by geometric extrapolation. A
// structure cannot be interrupted, so runTrial receives smaller inputs: at most 500
// boxes first, then four times as many in each trial, up to n/4. Four times the
// boxes cost from 4 (linear) to 16 (quadratic) times as much, and the last two
// trials determine the factor. It returns early when a reliable estimate exceeds
// 2·limit.
func extrapolateCost(n int, limit float64, runTrial func(n int) (trialResult, error)) (float64, error) {
	sizes := []int{n / 4}
	for sizes[0] > 500 {
		sizes = slices.Insert(sizes, 0, sizes[0]/4)
	}
	previous := trialResult{isBelowNoiseFloor: true}
	estimate := 0.0
	for i, size := range sizes {
		r, err := runTrial(size)
		if err != nil {
			return 0, err
		}
		growth := 4.0
		if !previous.isBelowNoiseFloor {
			growth = min(max(4, r.cost/previous.cost), 16)
		}
		estimate = r.cost * math.Pow(growth, float64(len(sizes)-i))
		if r.isReliable && estimate > 2*limit {
			break
		}
		previous = r
	}
	return estimate, nil
}

// sampleScene returns the first four frames of s, restricted to the boxes in ids.
func sampleScene(s scene.Scene, ids []int) scene.Scene {
	ids = slices.Sorted(slices.Values(ids))
	subset := scene.Scene{Name: s.Name}
	for _, frame := range s.Frames[:min(4, len(s.Frames))] {
		boxes := make([]geom.AABB, len(ids))
		for i, id := range ids {
			boxes[i] = frame[id]
		}
		subset.Frames = append(subset.Frames, boxes)
	}
	return subset
}
