package check

import (
	"slices"

	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/harness/runner"
)

// An Answer is one version of a student's file.
type Answer struct {
	Exercise      exercise.Exercise
	Source        []byte
	Seeds         []uint64 // additional seeds: a random case must pass under all of them
	PredictGoTest bool     // fill Result.GoTestWarnings

	// LocateFailures fills Location and Command of the failures in Result.Cases. They refer to this
	// copy of the course, so they are for a student's own check and not for class feedback.
	LocateFailures bool

	// Options for answers that are expected to fail, and whose failures are not displayed:
	SkipShrinking bool // failing inputs are not minimized
	FailFast      bool // cases after the first failure are skipped, and count as failed
}

// A Result is the outcome of grading an answer.
type Result struct {
	Answer
	Problem        string           // the compile error or rule violation that prevented all cases from running
	Cases          []runner.Outcome // the public cases under the public seed; empty if there is a Problem
	GoTestWarnings []string         // why plain `go test` will fail; set only with PredictGoTest

	// Students may see only the counts of these outcomes.
	Private  []runner.Outcome // the private cases
	Reseeded []runner.Outcome // cases that passed in Cases, and failed under one of Seeds
}

// CountPassed returns the number of outcomes that passed.
func CountPassed(outcomes []runner.Outcome) int {
	n := 0
	for _, o := range outcomes {
		if o.Passed {
			n++
		}
	}
	return n
}

// CountPasses returns the number of cases that passed under all seeds.
func (r Result) CountPasses() int {
	return CountPassed(r.Cases) - len(r.Reseeded) + CountPassed(r.Private)
}

// CountCases returns the number of cases, public and private.
func (r Result) CountCases() int { return len(r.Cases) + len(r.Private) }

// ListHiddenOutcomes returns the outcomes that only staff may see, with the name prefix "hidden: ".
func (r Result) ListHiddenOutcomes() []runner.Outcome {
	hidden := slices.Concat(r.Reseeded, r.Private)
	for i := range hidden {
		hidden[i].Name = "hidden: " + hidden[i].Name
	}
	return hidden
}

// IsSolved reports whether there are cases, and all passed.
func (r Result) IsSolved() bool { return r.CountCases() > 0 && r.CountPasses() == r.CountCases() }

// ComputeScore returns the exercise's points times the fraction of cases passed, to two decimals.
func (r Result) ComputeScore() float64 {
	if r.CountCases() == 0 {
		return 0
	}
	return exercise.RoundScore(r.Exercise.Points * float64(r.CountPasses()) / float64(r.CountCases()))
}
