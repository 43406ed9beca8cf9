// Package gotest runs an exercise's table under plain `go test`.
package gotest

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/locate"
	"example.com/broadphase/internal/harness/runner"
)

var inProcess = flag.Bool("inprocess", false, "run the cases in this process and without limits, for a debugger or -cover")

// Run runs each case of table as a numbered subtest, in a new process of the test binary, so a hang or a crash
// fails only that case.
func Run(t *testing.T, table []harness.Case) {
	t.Helper()
	if harness.IsWorker() {
		harness.Serve(func() []harness.Case { return table })
	}
	executable, err := os.Executable()
	require.NoError(t, err)
	dir, err := os.Getwd()
	require.NoError(t, err)
	worker := runner.Worker{Path: executable, Args: []string{"-test.run=^" + t.Name() + "$"}, ExerciseID: filepath.Base(dir), Seed: harness.DefaultSeed}
	getCountedOutcomes := sync.OnceValues(func() ([]runner.Outcome, error) { return runWithCounters(worker.ExerciseID) })
	getExercise := sync.OnceValue(func() locate.Exercise {
		e := locate.ReadExercise(dir)
		e.TestName = t.Name()
		return e
	})
	for i, c := range table {
		t.Run(locate.FormatSubtestPrefix(i)+c.Name, func(t *testing.T) {
			outcome, err := runCase(t.Context(), worker, i, c)
			if err == nil && outcome.NeedsCounters {
				var outcomes []runner.Outcome
				if outcomes, err = getCountedOutcomes(); err == nil {
					outcome = outcomes[i]
				}
			}
			if err != nil {
				assert.Fail(tracelessReporter{t}, err.Error())
				return
			}
			if !outcome.Passed {
				outcome.Location, outcome.Command = getExercise().FindRow(c.Name, outcome.RowIndex), getExercise().FormatCommand(i)
			}
			reportOutcome(t, worker.ExerciseID, outcome)
		})
	}
}

// runCase runs c, which is at index in its table, in worker or with -inprocess in this process.
func runCase(ctx context.Context, worker runner.Worker, index int, c harness.Case) (runner.Outcome, error) {
	if !*inProcess {
		return worker.RunCase(ctx, index, c.Name)
	}
	failure := harness.RunInProcess(c, harness.NewT(worker.Seed))
	if failure == nil {
		return runner.Outcome{Passed: true}, nil
	}
	return runner.Outcome{Message: failure.Message, RowIndex: failure.RowIndex, Line: runner.FindAnswerLine(failure.Stack, worker.ExerciseID)}, nil
}

// reportOutcome fails t if the case failed or had a data race, and prints the output of outcome. It
// avoids t.Log, which would add a line number in this package.
func reportOutcome(t *testing.T, id string, outcome runner.Outcome) {
	switch {
	case !outcome.Passed:
		assert.Fail(tracelessReporter{t}, outcome.FormatFailure(id)+outcome.FormatOrigin())
	case outcome.HasDataRace():
		assert.Fail(tracelessReporter{t}, "the race detector found a data race")
	}
	if outcome.Output != "" {
		fmt.Fprintf(t.Output(), "printed:\n%s\n", strings.TrimSuffix(outcome.Output, "\n"))
	}
}
