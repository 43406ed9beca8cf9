package racefig

import (
	"errors"
	"fmt"
	"strings"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/timing"
)

// CompileAnswer compiles the student's answer to the exercise id, for benchmarks that use id as a
// name. cleanup deletes the compiled program. The kernel sets this variable.
var CompileAnswer = func(id string) (play timing.Player, cleanup func(), err error) {
	return nil, nil, errors.New("compiling an answer requires the course's Jupyter kernel")
}

// ErrNotStarted is the error of [CompileAnswer] for an unmodified stub.
var ErrNotStarted = errors.New("not started")

// Answers returns the ids of the exercises in which the student writes a whole broad phase.
func Answers() []string {
	return []string{"own-sectors", "own-containers", "own-tree", "own-grid", "own-broad-phase"}
}

// isExerciseID reports whether name is treated as an exercise ID: it contains a hyphen, and is not the
// name of an algorithm, a stage or a [figures.Runner].
func isExerciseID(name string) bool {
	if !strings.Contains(name, "-") {
		return false
	}
	_, err := figures.NewPhase(name)
	return err != nil
}

// A benchmarkFunc benchmarks one named structure on t. It returns an error only for a student's answer
// or a [figures.Runner]; for any other structure it panics.
type benchmarkFunc func(t *Track) (Lap, error)

// resolveBenchmark returns the benchmarkFunc for name. Call cleanup after its last use.
func resolveBenchmark(name string) (run benchmarkFunc, cleanup func(), err error) {
	var play func(t *Track) (timing.Run, error)
	switch {
	case figures.IsRunner(name):
		play = func(t *Track) (timing.Run, error) { return figures.RunByName(name, t.Scene, t.getBeforeFrameHook()) }
		cleanup = func() {}
	case isExerciseID(name):
		var player timing.Player
		player, cleanup, err = CompileAnswer(name)
		play = func(t *Track) (timing.Run, error) { return player(t.Scene) }
	default:
		return func(t *Track) (Lap, error) { return t.Enter(name, newPhaseByName(name)), nil }, func() {}, nil
	}
	return func(t *Track) (Lap, error) {
		run, err := play(t)
		if err != nil {
			return Lap{}, err
		}
		return t.verifyRun(name, run)
	}, cleanup, err
}

// An excludedAnswer records why a student's answer or a [figures.Runner] has no result.
type excludedAnswer struct {
	name string
	err  error
}

type exclusionList []excludedAnswer

// addExclusionNotes adds one remark to card for each distinct error, with the names that it excluded.
func (a exclusionList) addExclusionNotes(card *figures.Card) {
	var reasons []error
	names := map[string][]string{}
	for _, excluded := range a {
		reason := excluded.err.Error()
		if names[reason] == nil {
			reasons = append(reasons, excluded.err)
		}
		names[reason] = append(names[reason], excluded.name)
	}
	for _, reason := range reasons {
		nameList := strings.Join(names[reason.Error()], ", ")
		if errors.Is(reason, ErrNotStarted) {
			card.AddRemark("Not started yet, and so not in this race: " + nameList + ".")
		} else {
			card.AddRemark(fmt.Sprintf("No time for %s: %v", nameList, reason))
		}
	}
}
