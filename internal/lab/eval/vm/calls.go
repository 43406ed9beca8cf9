package vm

import (
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/goplus/ixgo"
	"github.com/goplus/reflectx"
	"golang.org/x/tools/go/ssa"

	"example.com/broadphase/internal/lab/eval/registry"
)

func (p patcher) patchCall(in *ssa.Call, original instruction) instruction {
	if in.Call.IsInvoke() {
		return p.patchInvoke(in)
	}
	switch callee := in.Call.Value.(type) {
	case *ssa.Builtin:
		return p.patchBuiltin(in, callee.Name(), original)
	case *ssa.MakeClosure:
		return nil
	case *ssa.Function:
		if callee.Blocks != nil || slices.Contains(unpolledPackages, callee.Object().Pkg().Name()) && callee.Name() != "Wait" {
			return nil
		}
		if i := findSearchedArgument(callee, in.Call.Args); i >= 0 {
			structure, call := p.getRegister(in.Call.Args[i]), original
			original = func(fr *frame) {
				defer interruptOnStop(fr.registers[structure])()
				call(fr)
			}
		}
		return func(fr *frame) {
			original(fr)
			getGoroutineState().pollCancellation(fr) // [Machine.Call] may have timed out during this call
		}
	}
	f := p.getRegister(in.Call.Value)
	return func(fr *frame) {
		if asEface(&fr.registers[f]).data == nil {
			raiseRuntimeError(fr, errNilDereference)
		}
		original(fr)
		getGoroutineState().pollCancellation(fr)
	}
}

// unpolledPackages lists the packages whose functions, except Wait, are not followed by a
// cancellation poll. They do not block or, in sync, a poll would come between Lock and the
// defer statement that calls Unlock.
var unpolledPackages = []string{"math", "geom", "sync"}

// A dispatcher performs dynamic dispatch of one method on the receiver args[0]. Unlike
// ixgo's dispatch, it handles the types of all linked programs. Its result has the format
// of [callFunction].
type dispatcher func(caller *frame, args []any) any

func (p patcher) makeDispatcher(f *types.Func) dispatcher {
	m, id, name, isInstrumented := p.Machine, f.Id(), f.Name(), p.isInstrumented()
	var compiledMethods sync.Map // reflect.Type → reflect.Value
	return func(caller *frame, args []any) any {
		args[0] = m.upgradeValue(args[0])
		rt := reflect.TypeOf(args[0])
		if t, ok := m.methodTargets.Load(methodKey{rt, id}); ok {
			return t.(*callTarget).call(caller, args)
		}
		if isInstrumented {
			if t := findInstrumentedTarget(caller, getMethodName(rt, name)); t != nil {
				return t.call(caller, args)
			}
		}
		fn, ok := compiledMethods.Load(rt)
		if !ok {
			fn = lookupCompiledMethod(caller, rt, name)
			compiledMethods.Store(rt, fn)
		}
		if name == "Pairs" {
			defer interruptOnStop(args[0])()
		}
		return callCompiled(fn.(reflect.Value), args)
	}
}

func lookupCompiledMethod(fr *frame, rt reflect.Type, name string) reflect.Value {
	if f, ok := interceptedFunctions["("+rt.String()+")."+name]; ok {
		return reflect.ValueOf(f)
	}
	m, ok := reflectx.MethodByName(rt, name)
	if !ok {
		raiseRuntimeError(fr, runtimeError(rt.String()+" no longer has the method "+name))
	}
	return m.Func
}

func callCompiled(fn reflect.Value, args []any) any {
	in := make([]reflect.Value, len(args))
	for i, arg := range args {
		in[i] = toReflectValue(arg, fn.Type().In(i))
	}
	call := fn.Call
	if fn.Type().IsVariadic() {
		call = fn.CallSlice
	}
	out := call(in)
	if len(out) == 1 {
		return out[0].Interface()
	}
	results := make(ixgo.Tuple, len(out))
	for i, v := range out {
		results[i] = v.Interface()
	}
	return results
}

// toReflectValue wraps the register value v. A nil v represents the nil interface of type
// t.
func toReflectValue(v any, t reflect.Type) reflect.Value {
	if v == nil {
		return reflect.Zero(t)
	}
	return reflect.ValueOf(v)
}

// makeArgumentReader returns a function that reads values from a frame's registers.
func (p patcher) makeArgumentReader(values []ssa.Value) func(*frame) []any {
	registers := p.getRegisters(values)
	return func(fr *frame) []any {
		args := make([]any, len(registers))
		for i, r := range registers {
			args[i] = fr.registers[r]
		}
		return args
	}
}

// makeMethodArgumentReader returns a function that reads the receiver and the arguments of
// an interface method call.
func (p patcher) makeMethodArgumentReader(call *ssa.CallCommon) func(*frame) []any {
	read := p.makeArgumentReader(append([]ssa.Value{call.Value}, call.Args...))
	return func(fr *frame) []any {
		args := read(fr)
		if args[0] == nil {
			raiseRuntimeError(fr, errNilDereference)
		}
		return args
	}
}

func (p patcher) patchInvoke(in *ssa.Call) instruction {
	dispatch, readArguments := p.makeDispatcher(in.Call.Method), p.makeMethodArgumentReader(&in.Call)
	storeResult := p.makeResultWriter(in)
	isLock := in.Call.Method.Name() == "Lock" // see unpolledPackages
	return func(fr *frame) {
		result := dispatch(fr, readArguments(fr))
		if !isLock {
			getGoroutineState().pollCancellation(fr)
		}
		storeResult(fr, result)
	}
}

// makeResultWriter returns a function that stores the result of the call in, in the format
// of [callFunction], in a frame's registers.
func (p patcher) makeResultWriter(in *ssa.Call) func(fr *frame, result any) {
	r, results := p.getRegister(in), p.getTypeWords(in.Call.Signature().Results())
	extracts := map[int]int{} // register → tuple index; ixgo requires a call to fill the registers of its Extract instructions
	for _, referrer := range *in.Referrers() {
		if e, ok := referrer.(*ssa.Extract); ok && len(*e.Referrers()) > 0 {
			extracts[p.getRegister(e)] = e.Index
		}
	}
	return func(fr *frame, result any) {
		if len(results) == 1 {
			fr.registers[r] = reinterpretAs(result, results[0])
			return
		}
		fr.registers[r] = result
		for register, i := range extracts {
			fr.registers[register] = reinterpretAs(result.(ixgo.Tuple)[i], results[i])
		}
	}
}

// A deferRecord mirrors the memory layout of a node in ixgo's linked list of deferred
// calls.
type deferRecord struct {
	fn      any
	next    *deferRecord
	args    []any
	ssaArgs []ssa.Value
}

// patchDefer replaces deferred calls of methods and function values. The callee may belong
// to another program, and recover must still work in it.
func (p patcher) patchDefer(in *ssa.Defer, original instruction) instruction {
	getDeferList := func(fr *frame) *unsafe.Pointer { return &fr.deferList }
	getOwnerFrame := func(fr *frame) *frame { return fr }
	if in.DeferStack != nil { // in the body of a range-over-func loop
		r := p.getRegister(in.DeferStack)
		getDeferList = func(fr *frame) *unsafe.Pointer { return (*unsafe.Pointer)(asEface(&fr.registers[r]).data) }
		getOwnerFrame = func(fr *frame) *frame {
			return (*frame)(unsafe.Add(unsafe.Pointer(getDeferList(fr)), -int(unsafe.Offsetof(fr.deferList))))
		}
	}
	pushDefer := func(fr *frame, f func()) {
		*getDeferList(fr) = unsafe.Pointer(&deferRecord{fn: f, next: (*deferRecord)(*getDeferList(fr))})
	}
	if in.Call.IsInvoke() {
		dispatch, readArguments := p.makeDispatcher(in.Call.Method), p.makeMethodArgumentReader(&in.Call)
		return func(fr *frame) {
			caller, args := getOwnerFrame(fr), readArguments(fr)
			pushDefer(fr, func() { dispatch(caller, args) })
		}
	}
	switch callee := in.Call.Value.(type) {
	case *ssa.Function, *ssa.MakeClosure:
		return nil
	case *ssa.Builtin:
		if callee.Name() != "clear" {
			return nil
		}
		x := p.getRegister(in.Call.Args[0])
		return func(fr *frame) { pushDefer(fr, reflect.ValueOf(fr.registers[x]).Clear) }
	}
	return func(fr *frame) {
		original(fr)
		d, caller := (*deferRecord)(*getDeferList(fr)), getOwnerFrame(fr)
		fn, args := reflect.ValueOf(d.fn), d.args
		d.args, d.fn = nil, func() {
			if fn.IsNil() {
				raiseRuntimeError(caller, errNilDereference)
			}
			t := getGoroutineState()
			t.deferringFrame = caller
			defer func() { t.deferringFrame = nil }()
			callCompiled(fn, args)
		}
	}
}

// patchGo attaches the goroutine of a go statement to the current task. A goroutine that
// starts in an interpreted function is attached by [enterFromNative] instead.
func (p patcher) patchGo(in *ssa.Go, original instruction) instruction {
	var dispatch dispatcher
	var readArguments func(*frame) []any
	if in.Call.IsInvoke() {
		dispatch, readArguments = p.makeDispatcher(in.Call.Method), p.makeMethodArgumentReader(&in.Call)
	} else if callee := in.Call.StaticCallee(); callee != nil && callee.Blocks == nil && token.IsExported(callee.Name()) {
		dispatch, readArguments = p.makeCompiledDispatcher(callee), p.makeArgumentReader(in.Call.Args)
	} else {
		return original
	}
	return func(fr *frame) {
		args, parent := readArguments(fr), getGoroutineState()
		trace := parent.trace
		parent.task.startGoroutine(func() {
			getGoroutineState().setTrace(trace)
			dispatch(newNativeCallerFrame(), args)
		})
	}
}

// makeCompiledDispatcher returns a dispatcher that calls the compiled function or method callee.
func (p patcher) makeCompiledDispatcher(callee *ssa.Function) dispatcher {
	if callee.Signature.Recv() != nil {
		return p.makeDispatcher(callee.Object().(*types.Func))
	}
	fn, _ := registry.LookupMember(callee.Object().Pkg().Path(), callee.Name())
	if replacement, ok := interceptedFunctions[callee.String()]; ok {
		fn = reflect.ValueOf(replacement)
	}
	return func(_ *frame, args []any) any { return callCompiled(fn, args) }
}

func (p patcher) patchBuiltin(in *ssa.Call, name string, original instruction) instruction {
	r, args := p.getRegister(in), p.getRegisters(in.Call.Args)
	switch name {
	case "recover":
		return func(fr *frame) {
			for fr.caller.block != nil && isWrapper(fr.caller.function.fn) {
				fr.caller = fr.caller.caller
			}
			if current := fr.caller.activePanic; current != nil {
				if _, ok := current.value.(unwindSignal); ok {
					fr.registers[r] = nil
					return
				}
			}
			if original(fr); fr.registers[r] != nil {
				t := getGoroutineState()
				t.stackTrace, t.lastTracedFrame = nil, nil
			}
		}
	case "min", "max": // ixgo's implementations mishandle NaN, -0 and uintptr
		switch p.toReflectType(in.Type()).Kind() {
		case reflect.Float32:
			return makeMinMax[float32](name, r, args)
		case reflect.Float64:
			return makeMinMax[float64](name, r, args)
		case reflect.Uintptr:
			return makeMinMax[uintptr](name, r, args)
		case reflect.Int:
			return makeMinMax[int](name, r, args)
		}
	case "delete", "clear":
		return p.guardMapAccess(in.Call.Args[0], true, original)
	case "len":
		if _, ok := in.Call.Args[0].Type().Underlying().(*types.Slice); ok {
			return func(fr *frame) { fr.registers[r] = len(readAs[[]byte](&fr.registers[args[0]])) }
		}
	}
	return nil
}

// isWrapper reports whether fn is a synthetic wrapper or thunk that forwards to a method.
func isWrapper(fn *ssa.Function) bool {
	return strings.Contains(fn.Synthetic, "wrapper for") || strings.HasPrefix(fn.Synthetic, "thunk for")
}

func makeMinMax[T float32 | float64 | uintptr | int](name string, r int, args []int) instruction {
	isMin := name == "min"
	return func(fr *frame) {
		best := readAs[T](&fr.registers[args[0]])
		for _, arg := range args[1:] {
			if x := readAs[T](&fr.registers[arg]); isMin {
				best = min(best, x)
			} else {
				best = max(best, x)
			}
		}
		fr.registers[r] = reinterpretAs(best, asEface(&fr.registers[args[0]]).typ)
	}
}
