// Package benchworker is the worker program that benchmarks an answer. It is a table of one case, so
// the usual sandbox and resource limits apply.
package benchworker

import (
	"bufio"
	"bytes"
	"encoding/gob"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"time"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/fast"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/timing"
)

// NewTable returns a case that reads a [scene.Scene] from standard input, runs it on newPhase(), and
// replies with the [timing.Run], without its pairs. Both values are gob-encoded. os.Args[1] is the CPU
// time limit.
func NewTable(newPhase func() broad.Phase) []harness.Case {
	limit, err := time.ParseDuration(os.Args[1])
	panicOnError(err)
	return []harness.Case{{Name: "benchmark run", CPU: limit, Run: func(t *harness.T) {
		debug.SetMemoryLimit(harness.MaxMemoryBytes * 3 / 4) // a lower limit would add garbage collection to the measured time
		var s scene.Scene
		panicOnError(gob.NewDecoder(bufio.NewReader(os.Stdin)).Decode(&s))
		t.Call("on %d boxes of the scene %q it", s.Len(), s.Name)
		recorder := &recordingPhase{Phase: newPhase()}
		run, err := timing.Play(recorder, s, runtime.GC)
		panicOnError(err)
		for f, actual := range recorder.pairsByFrame {
			checkFrame(t, s, f, actual)
		}
		run.Pairs = nil
		var reply bytes.Buffer
		panicOnError(gob.NewEncoder(&reply).Encode(run))
		t.SetReply(reply.Bytes())
	}}}
}

// A recordingPhase records the pairs of every frame, so that they are checked after the measurement.
type recordingPhase struct {
	broad.Phase
	pairsByFrame [][]geom.Pair
}

func (w *recordingPhase) Pairs(dst []geom.Pair) []geom.Pair {
	dst = w.Phase.Pairs(dst)
	w.pairsByFrame = append(w.pairsByFrame, slices.Clone(dst))
	return dst
}

// ComputeExpectedPairs returns the overlapping pairs of boxes. It uses package fast, because brute
// force is too slow at benchmark sizes.
func ComputeExpectedPairs(boxes []geom.AABB) ([]geom.Pair, error) {
	return scene.Still("", boxes).Play(fast.New(1), 0)
}

func checkFrame(t *harness.T, s scene.Scene, frame int, actual []geom.Pair) {
	expected, err := ComputeExpectedPairs(s.Frames[frame])
	panicOnError(err)
	switch missing, extra := geom.DiffPairs(actual, expected); {
	case len(missing) > 0:
		t.Failf("misses %d of the %d pairs of frame %d, such as %v", len(missing), len(expected), frame, missing[0])
	case len(extra) > 0:
		t.Failf("has %d pairs too many in frame %d, such as %v, which is repeated or apart", len(extra), frame, extra[0])
	}
}

func panicOnError(err error) {
	if err != nil {
		panic(err)
	}
}
