// Package bench benchmarks broad phases on the frames of a scene, and reports the results.
package bench

import (
	"slices"

	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/timing"
)

// A Timing stores one algorithm's frame time statistics on one scene.
type Timing struct {
	Algorithm string  `json:"algorithm"`
	MedianMS  float64 `json:"median_ms"`
	PairCount int     `json:"pairs"`           // the pair count of the last frame
	Checksum  uint64  `json:"checksum,string"` // the sum of A·boxCount + B over the last frame's pairs

	MeanMS  float64 `json:"-"`
	WorstMS float64 `json:"-"`
	FirstMS float64 `json:"-"` // the duration of frame 0 in milliseconds: construction and the first pair query
}

// MeasureScene replays the frames of s by calling play, and returns statistics of the frames after the first.
// For a scene of one frame, it measures construction and the first pair query.
func MeasureScene(name string, play timing.Player, s scene.Scene) (Timing, error) {
	run, err := play(s)
	if err != nil {
		return Timing{}, err
	}
	times := run.FrameTimes
	if len(times) == 0 {
		times = []float64{run.First}
	}
	return Timing{
		Algorithm: name, PairCount: len(run.Pairs), Checksum: computeChecksum(run.Pairs, s.Len()),
		MedianMS: timing.ComputeMedian(times), MeanMS: computeMean(times), WorstMS: slices.Max(times), FirstMS: run.First,
	}, nil
}

func computeMean(values []float64) (m float64) {
	for _, v := range values {
		m += v / float64(len(values))
	}
	return m
}

func computeChecksum(pairs []geom.Pair, boxCount int) (sum uint64) {
	for _, p := range pairs {
		sum += uint64(p.A)*uint64(boxCount) + uint64(p.B)
	}
	return sum
}
