package vm

// Go cannot terminate a goroutine, so a call into compiled code normally runs until it
// returns. Brute force is the exception, and the call that students most often have to
// stop. It checks for an observer at every overlap test, so installing an observer that
// panics interrupts the search at no cost to an uninterrupted call. That is safe because
// the search modifies only its counters; other structures could be left inconsistent.

import (
	"context"
	"go/types"
	"slices"

	"github.com/goplus/ixgo"
	"golang.org/x/tools/go/ssa"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

// minInterruptibleBoxCount is the smallest input size at which brute.Pairs can exceed
// [StopTimeout].
const minInterruptibleBoxCount = 10_000

// findBrutePairs is [brute.Pairs] on boxes, except that cancelling the task interrupts the search.
// brute.Pairs has no observer, so large inputs run through a [brute.Phase] instead.
func findBrutePairs(boxes []geom.AABB) (pairs []geom.Pair) {
	t := getGoroutineState()
	if t == nil || len(boxes) < minInterruptibleBoxCount {
		return brute.Pairs(boxes)
	}
	if t.goroutineID != ixgo.GoroutineID() { // compiled code started this goroutine, so nothing else recovers
		defer func() { t.reportPanic(recover()) }()
	}
	phase := &brute.Phase{Table: broad.Table{Boxes: boxes, IDs: make([]int, len(boxes))}}
	for i := range phase.IDs {
		phase.IDs[i] = i
	}
	defer interruptOnStop(phase)()
	return phase.Pairs(nil)
}

// interruptOnStop makes the calling goroutine's search unwind when its task is cancelled,
// if value is a brute-force structure without an observer. The caller must defer restore.
func interruptOnStop(value any) (restore func()) {
	phase, _ := value.(*brute.Phase)
	if filtered, _ := value.(*brute.Filtered); filtered != nil {
		phase = &filtered.Phase
	}
	if phase == nil || phase.Observed() {
		return func() {}
	}
	goroutine, installed := ixgo.GoroutineID(), make(chan struct{})
	cancel := context.AfterFunc(getGoroutineState().task.ctx, func() {
		// This single-word write races with the search's reads, which load either the old or the
		// new value.
		phase.Observe(func(trace.Step) {
			if ixgo.GoroutineID() == goroutine {
				panic(signalStop)
			}
		})
		close(installed)
	})
	return func() {
		if !cancel() {
			<-installed
			phase.Observe(nil)
		}
	}
}

// findSearchedArgument returns the index in args of the value that may be a brute-force
// structure whose pairs the compiled function callee searches, or -1.
func findSearchedArgument(callee *ssa.Function, args []ssa.Value) int {
	isStructure := func(arg ssa.Value) bool {
		method, _, _ := types.LookupFieldOrMethod(arg.Type(), false, nil, "Observe")
		return method != nil
	}
	if callee.Signature.Recv() == nil || callee.Name() == "Pairs" {
		return slices.IndexFunc(args, isStructure)
	}
	if i := slices.IndexFunc(args[1:], isStructure); i >= 0 {
		return i + 1
	}
	return -1
}
