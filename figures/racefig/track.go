// Package racefig runs and draws the benchmarks of the last chapter. Every result is checked against
// the brute-force oracle before it is shown.
package racefig

import (
	"fmt"
	"runtime"
	"slices"
	"strings"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/timing"
	"example.com/broadphase/reference/trace"
	"example.com/broadphase/reference/variants"
)

// oracleTestBudget is the approximate maximum number of overlap tests that the oracle runs for one
// Track.
const oracleTestBudget = 50_000_000

// A Track is a benchmark scene with the oracle's expected pairs for its last frame.
type Track struct {
	scene.Scene
	sampleStride  int         // only pairs whose first ID is a multiple of sampleStride are checked
	expectedPairs []geom.Pair // the oracle's sampled pairs
}

// NewTrack computes the expected pairs of the last frame of s by brute force. Above 10,000 boxes that
// is too slow, so it computes the pairs of an evenly spaced sample of the boxes.
func NewTrack(s scene.Scene) *Track {
	if len(s.Frames) == 0 || s.Len() == 0 {
		panic(fmt.Errorf("racefig.NewTrack: scene %q must have >= 1 box, got 0", s.Name))
	}
	if len(s.Frames) == 1 {
		panic(fmt.Errorf("racefig.NewTrack: scene %q must have >= 2 frames, got 1: add frames with racefig.Drift", s.Name))
	}
	boxes := s.Frames[len(s.Frames)-1]
	t := &Track{Scene: s, sampleStride: 1 + len(boxes)*(len(boxes)-1)/2/oracleTestBudget}
	for a := 0; a < len(boxes); a += t.sampleStride {
		for b := a + 1; b < len(boxes); b++ {
			if geom.Overlap(boxes[a], boxes[b]) {
				t.expectedPairs = append(t.expectedPairs, geom.Pair{A: a, B: b})
			}
		}
	}
	return t
}

// A Lap is the benchmark result of one structure on one [Track]. It excludes frame 0, which builds the
// structure.
type Lap struct {
	Name       string
	FrameTimes []float64    // the duration of each frame, in milliseconds
	FrameWork  []trace.Work // the operation counts of each frame
	Pairs      int          // the pair count of the last frame
}

// ComputeMedianTime returns the median frame time in milliseconds.
func (l Lap) ComputeMedianTime() float64 { return timing.ComputeMedian(l.FrameTimes) }

// Work returns the mean operation counts per frame.
func (l Lap) Work() (mean trace.Work) {
	for _, w := range l.FrameWork {
		mean = mean.Add(w)
	}
	n := len(l.FrameWork)
	return trace.Work{Tests: mean.Tests / n, Comparisons: mean.Comparisons / n, Visits: mean.Visits / n}
}

// Run benchmarks a structure on one thread. name identifies an algorithm, a stage, a [figures.Runner]
// or an exercise whose answer to use. Run panics if the answer or the Runner fails.
func (t *Track) Run(name string) Lap {
	result, err := t.runNamedAlgorithm(name)
	if err != nil {
		panic(fmt.Errorf("racefig: benchmark of %q failed: %w", name, err))
	}
	return result
}

func (t *Track) runNamedAlgorithm(name string) (Lap, error) {
	run, cleanup, err := resolveBenchmark(name)
	if err != nil {
		return Lap{}, err
	}
	defer cleanup()
	return run(t)
}

// Enter benchmarks the empty structure p. The measured time covers updating the moved boxes and
// querying the pairs. Enter panics if the pairs differ from the oracle's.
func (t *Track) Enter(name string, p broad.Phase) Lap {
	run, err := timing.Play(p, t.Scene, t.getBeforeFrameHook())
	panicOnError(err)
	result, err := t.verifyRun(name, run)
	if err != nil {
		panic(fmt.Errorf("racefig: benchmark of %q failed: %w", name, err))
	}
	return result
}

// getBeforeFrameHook returns the callback that [timing.Play] runs outside the measured time.
func (t *Track) getBeforeFrameHook() func() {
	if t.Len() < 10_000 { // smaller scenes produce too little garbage to justify a collection
		return nil
	}
	return runtime.GC
}

// verifyRun converts run to a Lap, or returns an error if its last frame's pairs differ from the
// oracle's.
func (t *Track) verifyRun(name string, run timing.Run) (Lap, error) {
	result := Lap{Name: name, FrameTimes: run.FrameTimes, FrameWork: run.FrameWork, Pairs: len(run.Pairs)}
	sampledPairs := slices.DeleteFunc(run.Pairs, func(pair geom.Pair) bool { return pair.A%t.sampleStride != 0 })
	if diff := figures.ComparePairs(sampledPairs, t.expectedPairs); !diff.IsEmpty() {
		return Lap{}, &figures.WrongPairsError{Scene: t.Scene, Frame: len(t.Frames) - 1, Diff: diff}
	}
	return result, nil
}

// OneByOne wraps p to hide its batch Move method, so that each box is updated by a call of Update.
func OneByOne(p broad.Phase) broad.Phase { return struct{ broad.Phase }{p} }

func newPhaseByName(name string) broad.Phase {
	if stage, err := variants.NewStage(name); err == nil && !figures.IsRunner(name) {
		return stage
	}
	if isExerciseID(name) {
		panic(fmt.Errorf("racefig: this figure inspects the structure, so it does not accept the exercise id %q: import your answer, and pass figures.Runner(\"mine\", ITS.New)", name))
	}
	p, err := figures.NewPhase(name)
	if err != nil {
		panic(fmt.Errorf("%w, or from the stages %q", err, variants.ListStageNames()))
	}
	return p
}

func panicOnError(err error) {
	if err != nil {
		panic(err)
	}
}

// getColourRole returns the colour role for name: one for each algorithm, one for students' answers,
// and one for each of the two families of stages. It ignores the settings after a comma in name.
func getColourRole(name string) figures.Role {
	if isExerciseID(name) {
		return figures.Focus
	}
	name, _, _ = strings.Cut(name, ",")
	if slices.Index(variants.ListStageNames(), name) >= slices.Index(variants.ListStageNames(), "bounds of eight") {
		return figures.Structure
	}
	return figures.Algorithm(name)
}
