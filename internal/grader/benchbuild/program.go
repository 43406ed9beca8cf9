// Package benchbuild compiles a student's answer for a benchmark. The exercise's rules and the sandbox
// apply, but the answer is not instrumented, so there is no run-time overhead.
package benchbuild

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/benchworker"
	"example.com/broadphase/internal/harness/runner"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/timing"
)

// A Program is a compiled answer that has passed a smoke test on a small scene.
type Program struct {
	worker          runner.Worker
	removeDirectory func()
}

// An AnswerError explains to the student why an answer cannot be benchmarked.
type AnswerError string

func (f AnswerError) Error() string { return string(f) }

// ErrNotStarted is the error for an unmodified stub.
const ErrNotStarted AnswerError = "it is not started"

// CanBenchmark reports whether e's answer implements a broad phase: e is a project, or has a racer
// package.
func CanBenchmark(e exercise.Exercise) bool { return e.Kind == exercise.Project || hasRacerPackage(e) }

func hasRacerPackage(e exercise.Exercise) bool {
	_, err := os.Stat(e.Course.Path(e.Dir(), "racer"))
	return err == nil
}

// CompileStudentAnswer compiles the student's file for the exercise id in set, and runs it on a small
// scene. The caller must close the returned Program.
func CompileStudentAnswer(ctx context.Context, set exercise.Set, id string) (*Program, error) {
	e, err := set.Filter(CanBenchmark).Find(id)
	if err != nil {
		var ids []string
		for _, other := range set.Filter(CanBenchmark) {
			ids = append(ids, other.ID)
		}
		return nil, AnswerError(fmt.Sprintf("the exercises that can race in this copy of the course are [%s]", strings.Join(ids, ", ")))
	}
	source, err := e.ReadAnswer()
	if err != nil {
		return nil, AnswerError(err.Error())
	}
	if !e.IsStarted(source) {
		return nil, ErrNotStarted
	}
	return CompileSource(ctx, e, source)
}

// CompileSource is [CompileStudentAnswer] for the given source.
func CompileSource(ctx context.Context, e exercise.Exercise, source []byte) (*Program, error) {
	scratch, remove, err := course.CreateTempDir()
	if err != nil {
		return nil, err
	}
	program := &Program{runner.Worker{Dir: scratch, ExerciseID: e.ID, Seed: harness.DefaultSeed}, remove}
	if program.worker.Path, err = buildProgram(ctx, e, source, scratch); err == nil {
		_, err = program.RunScene(ctx, scene.Generate(scene.Uniform, 200, 2, 1), harness.DefaultCPU)
	}
	if err != nil {
		remove()
		return nil, err
	}
	return program, nil
}

// Close deletes the compiled answer.
func (e *Program) Close() { e.removeDirectory() }

// RunScene runs [timing.Play] on s in a worker process, with cpuLimit as its CPU time limit. The error
// is an [AnswerError] if the answer crashes or reports wrong pairs in any frame.
func (e *Program) RunScene(ctx context.Context, s scene.Scene, cpuLimit time.Duration) (run timing.Run, err error) {
	var input bytes.Buffer
	if err := gob.NewEncoder(&input).Encode(s); err != nil {
		return run, err
	}
	w := e.worker
	w.Args, w.Stdin = []string{cpuLimit.String()}, input.Bytes()
	reply, outcome, err := w.RunForReply(ctx, 0)
	if err != nil {
		return run, err
	}
	if !outcome.Passed {
		message := outcome.FormatFailure(w.ExerciseID)
		if !strings.HasPrefix(message, "on ") { // a crash message has no call description
			message = "it " + message
		}
		return run, AnswerError(message)
	}
	err = gob.NewDecoder(bytes.NewReader(reply)).Decode(&run)
	pairs, oracleErr := benchworker.ComputeExpectedPairs(s.Frames[len(s.Frames)-1]) // the worker has checked that the answer's pairs equal these
	run.Pairs = pairs
	return run, errors.Join(err, oracleErr)
}

// NewPlayer returns a player that calls [Program.RunScene] with ctx and cpuLimit.
func (e *Program) NewPlayer(ctx context.Context, cpuLimit time.Duration) timing.Player {
	return func(s scene.Scene) (timing.Run, error) { return e.RunScene(ctx, s, cpuLimit) }
}
