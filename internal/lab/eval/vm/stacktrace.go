package vm

import (
	"fmt"
	"go/token"
	"unsafe"

	"github.com/goplus/ixgo"

	"example.com/broadphase/internal/lab/eval/registry"
)

// A Panic is a run-time failure of interpreted code, with its stack trace.
type Panic struct {
	Message string
	Stack   []StackFrame // the innermost calls, innermost first
	cause   error
}

// A StackFrame is one entry of a stack trace.
type StackFrame struct {
	Function string
	Position token.Position
}

// Error returns the message and the line number of the innermost frame.
func (p *Panic) Error() string {
	if len(p.Stack) == 0 {
		return p.Message
	}
	return fmt.Sprintf("%s (line %d)", p.Message, p.Stack[0].Position.Line)
}

func (p *Panic) Unwrap() error { return p.cause }

const maxStackTraceLength = 30

// appendCallers appends fr and its callers to trace, up to the first native frame.
func appendCallers(trace []StackFrame, fr *frame) []StackFrame {
	for ; fr != nil && fr.block != nil && len(trace) < maxStackTraceLength; fr = fr.caller {
		origins, pos := fr.function.getSSAInstructions(), token.NoPos
		for i := int(fr.pc) - 1; i >= 0 && !pos.IsValid(); i-- {
			pos = origins[i].Pos()
		}
		if fn := fr.function.fn; pos.IsValid() && fn.Syntax() != nil || fn.Synthetic == "package initializer" {
			trace = append(trace, StackFrame{fn.RelString(nil), registry.FileSet.Position(pos)})
		}
	}
	return trace
}

// recordPanicSite captures the stack trace from fr, before deferred calls overwrite the
// frames.
func (t *goroutineState) recordPanicSite(fr *frame) {
	t.stackTrace = appendCallers(nil, fr)
	for t.lastTracedFrame = fr; t.lastTracedFrame.block != nil; {
		t.lastTracedFrame = t.lastTracedFrame.caller
	}
}

func recordIxgoPanic(info *ixgo.PanicInfo) {
	getGoroutineState().recordPanicSite((*frame)(unsafe.Pointer(info.Frame)))
}

// extendStackTrace appends the frames that a panic has unwound between the native frame
// root and the next native frame below it.
func (t *goroutineState) extendStackTrace(root, fr *frame) {
	if root == t.lastTracedFrame || root == nil || len(t.stackTrace) >= maxStackTraceLength {
		return
	}
	for fr.callee != nil && fr.callee.pc != pcReturned {
		fr = fr.callee
	}
	t.stackTrace, t.lastTracedFrame = appendCallers(t.stackTrace, fr), root
}
