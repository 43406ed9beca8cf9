// Package runner runs each case of an exercise in its own worker process, and returns the outcomes.
//
// A case passes only if the worker records a pass in the result file, which the answer cannot write.
// The exit code and the output cannot make a case pass.
package runner

import (
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"example.com/broadphase/internal/harness"
)

// wallClockTimeout terminates a worker that neither exits nor reaches its CPU limit.
const wallClockTimeout = 2 * time.Minute

// A Worker is a program that calls [harness.Serve].
type Worker struct {
	Path          string
	Dir           string // the working directory; os.TempDir() if empty
	Args          []string
	Stdin         []byte
	TableIndex    int    // index into the arguments of Serve
	ExerciseID    string // identifies the answer's file in a traceback
	Seed          uint64
	SkipShrinking bool // failing inputs are not minimized

	// DisablePreemption restricts goroutine switches to function calls, which prevents torn reads. Every
	// loop of the answer must then contain a call.
	DisablePreemption bool
}

// An Outcome is the result of one case.
type Outcome struct {
	Name    string
	Passed  bool
	Message string // the failure message
	Line    int    // the answer's line at a panic or an abort, or 0
	Output  string // an excerpt of the answer's output
	Picture harness.Picture

	RowIndex int    // the failing row among those of the case
	Location string // FILE:LINE of that row, if the caller has located it
	Command  string // runs the case alone; set with Location

	UsedSeed         bool // the case read the seed
	NeedsCounters    bool // the case requires a build with statement counters
	TimedOut         bool // two consecutive runs exceeded wallClockTimeout
	WasAborted       bool // the case exceeded a limit, was deadlocked, or crashed
	HasUncaughtPanic bool // a panic on a goroutine that the answer started ended the process
}

// ListCases returns the case names. If the initialization of the answer's package fails, it returns no
// names, and the outcome describes the failure.
func (w Worker) ListCases(ctx context.Context) ([]string, Outcome, error) {
	result, outcome, err := w.runProcessWithRetry(ctx, -1)
	return result.CaseNames, outcome, err
}

// RunForReply runs the case at index, and also returns the data that it passed to
// [harness.T.SetReply].
func (w Worker) RunForReply(ctx context.Context, index int) ([]byte, Outcome, error) {
	result, outcome, err := w.runProcessWithRetry(ctx, index)
	return result.Reply, outcome, err
}

// RunCase runs the case at index. An error indicates a system failure, never a wrong answer.
func (w Worker) RunCase(ctx context.Context, index int, name string) (Outcome, error) {
	_, outcome, err := w.runProcessWithRetry(ctx, index)
	outcome.Name = name
	return outcome, err
}

// runProcessWithRetry runs the case at index, and retries after a system failure or a wall-clock timeout.
func (w Worker) runProcessWithRetry(ctx context.Context, index int) (result harness.Result, outcome Outcome, err error) {
	err = RetryOnSystemFailure(ctx, func() (err error) {
		if result, outcome, err = w.runProcessOnce(ctx, index); outcome.TimedOut {
			result, outcome, err = w.runProcessOnce(ctx, index)
		}
		return err
	})
	return result, outcome, err
}

func (w Worker) runProcessOnce(parent context.Context, index int) (harness.Result, Outcome, error) {
	files, err := newScratchFiles(w.Dir)
	if err != nil {
		return harness.Result{}, Outcome{}, err
	}
	defer files.remove()

	ctx, cancel := context.WithTimeout(parent, wallClockTimeout)
	defer cancel()
	cmd := w.newCommand(ctx, index)
	output, err := runAndCapture(cmd, files, cancel)
	if parent.Err() != nil {
		return harness.Result{}, Outcome{}, parent.Err()
	} else if err != nil {
		return harness.Result{}, Outcome{}, fmt.Errorf("running the tests: %w", err)
	}

	result, finished := readResult(files)
	timedOut := !finished && errors.Is(ctx.Err(), context.DeadlineExceeded)
	if !finished && ctx.Err() == nil && (IsSystemFailure(cmd.ProcessState, output.text) || cmd.ProcessState.ExitCode() == harness.ExitSystemError) {
		return harness.Result{}, Outcome{}, fmt.Errorf("a case of %s: %w (%v)", w.ExerciseID, ErrSystemFailure, cmd.ProcessState)
	}
	if !finished || output.exceedsLimit() {
		result = harness.Result{Failure: readCrash(files), WasAborted: true}
		result.Failure.Message = describeTermination(output, timedOut, cmd.ProcessState)
		if output.exceedsLimit() { // the limit is polled, so the row at which the worker stopped is arbitrary
			result.Failure.RowIndex = 0
		}
	}
	return result, Outcome{
		Passed:           result.Passed,
		Message:          result.Failure.Message,
		Line:             FindAnswerLine(result.Failure.Stack, w.ExerciseID),
		Output:           output.getExcerpt(),
		Picture:          result.Failure.Picture,
		RowIndex:         result.Failure.RowIndex,
		UsedSeed:         result.UsedSeed,
		NeedsCounters:    result.NeedsCounters,
		TimedOut:         timedOut,
		WasAborted:       result.WasAborted,
		HasUncaughtPanic: !finished && bytes.HasPrefix(crashHeaderPattern.Find(output.text), []byte("panic: ")),
	}, nil
}

func (w Worker) newCommand(ctx context.Context, index int) *exec.Cmd {
	cmd := exec.CommandContext(ctx, w.Path, w.Args...)
	cmd.Dir = cmp.Or(w.Dir, os.TempDir())
	if w.Stdin != nil {
		cmd.Stdin = bytes.NewReader(w.Stdin)
	}
	cmd.Env = []string{
		fmt.Sprint(harness.EnvTable, "=", w.TableIndex),
		fmt.Sprint(harness.EnvCase, "=", index),
		fmt.Sprint(harness.EnvSeed, "=", int64(w.Seed)),
		"GOMAXPROCS=1", // the same scheduling on every machine
		"GOTRACEBACK=all",
		"GORACE=atexit_sleep_ms=0",
	}
	if w.SkipShrinking {
		cmd.Env = append(cmd.Env, harness.EnvSkipShrinking+"=true")
	}
	if w.DisablePreemption {
		cmd.Env = append(cmd.Env, "GODEBUG=asyncpreemptoff=1")
	}
	// SIGQUIT makes Go write a traceback. Where there is no such signal,
	// the process is killed after the delay.
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGQUIT) }
	cmd.WaitDelay = 5 * time.Second
	return cmd
}

// readCrash reads from files the index of the row at which a worker stopped, and its traceback if it
// crashed.
func readCrash(files *scratchFiles) harness.Failure {
	content, _ := io.ReadAll(newRewoundReader(files.crash))
	stack := strings.TrimLeft(string(content), harness.RowMarker)
	return harness.Failure{Stack: stack, RowIndex: len(content) - len(stack)}
}

func readResult(files *scratchFiles) (result harness.Result, ok bool) {
	err := gob.NewDecoder(newRewoundReader(files.result)).Decode(&result)
	return result, err == nil
}
