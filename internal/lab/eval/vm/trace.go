package vm

// Tracing runs instrumented copies of functions, which are linked on first use and share
// the types and variables of the originals. While a goroutine traces, the prologue of an
// interpreted function forwards the call to its copy. This file implements that
// forwarding, and tracecompiled.go redirects the calls of compiled functions.

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/tools/go/ssa"

	"example.com/broadphase/figures/steptrace"
	"example.com/broadphase/internal/lab/eval/registry"
)

// An Instrumenter supplies the instrumented source of compiled packages.
type Instrumenter interface {
	// InstrumentPackage returns the instrumented package at path, followed by the libraries
	// that it imports. It returns nil if the package cannot be interpreted.
	InstrumentPackage(path string) []Library
	// CheckPackage returns an error if a trace must not show the package at path.
	CheckPackage(path string) error
}

// A Library is the source that an instrumented program uses for a compiled package, in
// place of the registry's declarations.
type Library struct {
	*registry.Source
	IsInstrumented bool // whether Source has all function bodies
}

// A traceState is shared by the goroutines of one call of [Trace].
type traceState struct {
	machine         *Machine
	recorder        *steptrace.Recorder
	root            atomic.Pointer[function] // the first instrumented function that ran
	checkedPackages sync.Map                 // import path → true
	err             atomic.Pointer[error]
}

func (t *goroutineState) setTrace(trace *traceState) { t.trace, t.inheritedTrace = trace, trace }

// setError records err, unless an error is already recorded. It does not interrupt the traced call, which
// would leave a data structure inconsistent.
func (s *traceState) setError(err error) {
	if err != nil {
		s.err.CompareAndSwap(nil, &err)
	}
}

// GetInstrumenter returns the [Machine.Instrumenter] of the current task, or nil outside
// [Machine.Call].
func GetInstrumenter() Instrumenter {
	if t := getGoroutineState(); t != nil && t.task.machine != nil {
		return t.task.machine.Instrumenter
	}
	return nil
}

// Trace runs call in recorder, with every function replaced by its instrumented copy, if it
// has one. If the copies cannot be linked or shown, call still runs to its end, and then the
// task fails. Outside [Machine.Call], no function is replaced.
func Trace(recorder *steptrace.Recorder, call func()) {
	if GetInstrumenter() == nil {
		recorder.Run(call)
		return
	}
	t := getGoroutineState()
	outer, trace := t.trace, &traceState{machine: t.task.machine, recorder: recorder}
	panicValue := recorder.Run(func() {
		t.setTrace(trace)
		defer t.setTrace(outer)
		caller := newNativeCallerFrame()
		if target, args := resolveFunctionValue(caller, call); target != nil {
			target.call(caller, args)
		} else {
			call()
		}
	})
	if _, ok := panicValue.(unwindSignal); ok {
		panic(panicValue)
	}
	t.stackTrace, t.lastTracedFrame = nil, nil
	if err := trace.err.Load(); err != nil {
		abortTask(*err)
	}
}

func (l *linker) isInstrumented() bool { return l.getInstrumentedCopy == nil }

// An instrumentedCopy is the linked, instrumented copy of one program.
type instrumentedCopy struct {
	targetByKey map[string]*callTarget // by [getFunctionKey]
	targetCache sync.Map               // original *ssa.Function → *callTarget
}

// makeInstrumentedCopyLoader returns a memoized function that links the result of
// instrument as a copy of the program with the given version.
func (m *Machine) makeInstrumentedCopyLoader(instrument func() (Program, error), version int) func() (*instrumentedCopy, error) {
	return sync.OnceValues(func() (*instrumentedCopy, error) {
		p, err := instrument()
		if err != nil {
			return nil, err
		}
		c := &instrumentedCopy{targetByKey: map[string]*callTarget{}}
		return c, m.runLinker(func(l *linker) {
			l.programVersion = version
			l.compileProgram(p)
			compiled := l.patchReachable()
			for _, fn := range l.reachable.functions {
				c.targetByKey[getFunctionKey(fn, &l.shapes)] = l.newCallTarget(compiled[fn])
			}
		})
	})
}

// getFunctionKey returns a string that is equal for fn and its instrumented copy.
func getFunctionKey(fn *ssa.Function, shapes *ShapeCache) string {
	if fn.Parent() != nil {
		return fmt.Sprint(getFunctionKey(fn.Parent(), shapes), " at ", fn.Pos())
	}
	key := fn.String() + " " + shapes.GetKey(fn.Signature)
	for _, arg := range fn.TypeArgs() {
		key += " for " + shapes.GetKey(arg)
	}
	for _, receiver := range fn.FreeVars {
		key += " bound to " + shapes.GetKey(receiver.Type())
	}
	if receiver := fn.Signature.Recv(); receiver != nil {
		key += " of " + shapes.GetKey(receiver.Type())
	}
	return key
}

// findTarget returns the copy of fn, or nil if it has none.
func (c *instrumentedCopy) findTarget(fn *ssa.Function) *callTarget {
	target, ok := c.targetCache.Load(fn)
	if !ok {
		target = c.targetByKey[getFunctionKey(fn, new(ShapeCache))]
		c.targetCache.Store(fn, target)
	}
	return target.(*callTarget)
}

// makeTracedStart returns the instruction that replaces start, the entry of fn, while the
// goroutine traces. slot is the slot of fn, or nil.
func (p patcher) makeTracedStart(fn *ssa.Function, slot *functionSlot, start instruction) instruction {
	if p.isInstrumented() {
		return addPackageCheck(fn, start)
	}
	if fn.Synthetic == "range-over-func yield" { // the body of a loop that started outside the trace
		return start
	}
	getCopy, version, results := p.getInstrumentedCopy, p.programVersion, p.getTypeWords(fn.Signature.Results())
	return func(fr *frame) {
		if slot != nil && slot.Load().programVersion > version {
			start(fr)
		} else if c, err := getCopy(); err != nil {
			getGoroutineState().trace.setError(fmt.Errorf("the call cannot be traced: %w", err))
			start(fr)
		} else if target := c.findTarget(fn); target != nil {
			forwardCall(fr, target, mapFreeVariables(fr, target), results)
		} else {
			start(fr)
		}
	}
}

// addPackageCheck wraps start, the entry of the instrumented function fn, so that each
// trace checks the package of fn once.
func addPackageCheck(fn *ssa.Function, start instruction) instruction {
	path := getPackagePath(fn)
	needsCheck := registry.GetFiles(path) != nil
	return func(fr *frame) {
		trace := getGoroutineState().trace
		trace.root.CompareAndSwap(nil, fr.function)
		if needsCheck {
			if _, isChecked := trace.checkedPackages.LoadOrStore(path, true); !isChecked {
				trace.setError(trace.machine.Instrumenter.CheckPackage(path))
			}
		}
		start(fr)
	}
}

// getPackagePath returns the import path of the package that declares fn, or "".
func getPackagePath(fn *ssa.Function) string {
	for fn.Parent() != nil {
		fn = fn.Parent()
	}
	if obj := fn.Object(); obj != nil && obj.Pkg() != nil {
		return obj.Pkg().Path()
	}
	return ""
}

// mapFreeVariables returns the environment for target, the copy of the closure that fr
// runs. A variable that only the instrumentation captures has a nil address.
func mapFreeVariables(fr *frame, target *callTarget) []any {
	original := fr.function.fn
	captured := fr.registers[original.Signature.Results().Len()+len(original.Params):]
	env := make([]any, len(target.fn.FreeVars))
	for i, v := range target.fn.FreeVars {
		if j := slices.IndexFunc(original.FreeVars, func(w *ssa.FreeVar) bool { return w.Name() == v.Name() }); j >= 0 {
			env[i] = reinterpretAs(captured[j], target.freeVariableTypeWords[i])
		} else {
			*asEface(&env[i]) = eface{typ: target.freeVariableTypeWords[i]}
		}
	}
	return env
}
