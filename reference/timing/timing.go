// Package timing benchmarks a structure on a scene, with the elapsed time and the
// operation counts of each frame, and extrapolates the cost of a large scene.
package timing

import (
	"slices"
	"time"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/trace"
)

// Run is the benchmark result of one structure on one scene. Times are in
// milliseconds.
type Run struct {
	First      float64      // the duration of frame 0 in milliseconds: loading the boxes and finding their pairs
	FrameTimes []float64    // the duration of each later frame, in milliseconds
	FrameWork  []trace.Work // the operation counts of each later frame
	Pairs      []geom.Pair  // the pairs of the last frame
}

// Play benchmarks the empty structure p on s. Frame 0 loads the boxes. The time of
// each later frame covers updating the boxes that moved and finding all pairs.
//
// Unless afterBuild is nil, it is called between frames 0 and 1, and is not timed.
// Pass [runtime.GC], so that no frame includes collecting the garbage of the
// build.
func Play(p broad.Phase, s scene.Scene, afterBuild func()) (Run, error) {
	start := time.Now()
	pairs, err := s.Play(p, 0)
	if err != nil {
		return Run{}, err
	}
	run := Run{First: Since(start)}
	if afterBuild != nil && len(s.Frames) > 1 {
		afterBuild()
	}
	for f := 1; f < len(s.Frames); f++ {
		moved := s.Moved(f)
		before := p.Work()
		start := time.Now()
		if err := broad.Move(p, s.Frames[f], moved); err != nil {
			return Run{}, err
		}
		pairs = p.Pairs(pairs[:0])
		elapsed := Since(start)
		run.FrameTimes = append(run.FrameTimes, elapsed)
		run.FrameWork = append(run.FrameWork, p.Work().Since(before))
	}
	run.Pairs = pairs
	return run, nil
}

// Since returns the milliseconds since start. The result is positive even with a
// low-resolution clock.
func Since(start time.Time) float64 {
	return toMilliseconds(max(time.Since(start), 100*time.Nanosecond))
}

// ComputeMedian returns the median of times, which must not be empty. For an even
// length it returns the greater of the two middle values.
func ComputeMedian(times []float64) float64 {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

func toMilliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
