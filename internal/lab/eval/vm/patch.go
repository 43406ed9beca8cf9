package vm

import (
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/goplus/ixgo"
	"golang.org/x/tools/go/ssa"
)

// A patcher replaces the instructions of one function. The replacement closures must not
// capture the patcher, or the linker's tables could not be garbage collected.
type patcher struct {
	*linker
	registers map[ssa.Value]uint32
}

func (p patcher) getRegister(v ssa.Value) int { return int(p.registers[v] & 0xffffff) }

func (p patcher) getRegisters(values []ssa.Value) (list []int) {
	for _, v := range values {
		list = append(list, p.getRegister(v))
	}
	return list
}

func (l *linker) patchFunction(f *function) {
	p := patcher{l, f.getRegisterMap()}
	code := f.getInstructions()
	for i, origin := range f.getSSAInstructions() {
		if replacement := p.patchInstruction(origin, code[i]); replacement != nil {
			code[i] = replacement
		}
	}
	code[0] = p.addPrologue(f.fn, code[0])
	if l.isInstrumented() {
		p.useCompiledFunctionValues(f)
	}
}

// patchInstruction returns the replacement for original, or nil if none is needed.
func (p patcher) patchInstruction(origin ssa.Instruction, original instruction) instruction {
	switch in := origin.(type) {
	case *ssa.Jump, *ssa.If:
		// Poll on back edges: every loop has an edge to a block with the same or a lower index.
		if b := in.Block(); slices.ContainsFunc(b.Succs, func(s *ssa.BasicBlock) bool { return s.Index <= b.Index }) {
			return func(fr *frame) {
				getGoroutineState().pollCancellation(fr)
				original(fr)
			}
		}
	case *ssa.Call:
		if p.isInstrumented() {
			return p.patchInstrumentedCall(in, original)
		}
		return p.patchCall(in, original)
	case *ssa.Defer:
		return p.patchDefer(in, original)
	case *ssa.Go:
		return p.patchGo(in, original)
	case *ssa.Panic:
		x := p.getRegister(in.X)
		return func(fr *frame) {
			getGoroutineState().recordPanicSite(fr)
			panic(fr.registers[x])
		}
	case *ssa.MakeInterface:
		return p.patchMakeInterface(in)
	case *ssa.TypeAssert:
		return p.patchTypeAssert(in)
	case *ssa.BinOp:
		return p.patchInterfaceComparison(in)
	case *ssa.Alloc:
		if size := float64(p.toReflectType(in.Type()).Elem().Size()); size > maxAllocationBytes {
			return func(fr *frame) { raiseRuntimeError(fr, newOutOfMemoryError(size)) }
		}
	case *ssa.MakeSlice:
		return p.patchMakeSlice(in, original)
	case *ssa.Slice:
		if _, ok := in.X.Type().Underlying().(*types.Pointer); ok {
			return addNilCheck(p.getRegister(in.X), original)
		}
	case *ssa.FieldAddr:
		return p.patchFieldAddr(in)
	case *ssa.IndexAddr:
		return p.patchIndexAddr(in, original)
	case *ssa.Store:
		return p.patchStore(in, original)
	case *ssa.Lookup:
		return p.guardMapAccess(in.X, false, original)
	case *ssa.MapUpdate:
		return p.guardMapAccess(in.Map, true, original)
	case *ssa.Next:
		return p.guardMapAccess(in.Iter.(*ssa.Range).X, false, original)
	case *ssa.Send:
		return p.patchSend(in)
	case *ssa.Select:
		return p.patchSelect(in)
	case *ssa.UnOp:
		switch in.Op {
		case token.ARROW:
			return p.patchReceive(in)
		case token.MUL:
			return p.patchLoad(in, original)
		}
	}
	return nil
}

// addPrologue wraps first, the first instruction of fn, with a cancellation poll and
// version forwarding. No jump targets that instruction, so the prologue runs once per
// call.
func (p patcher) addPrologue(fn *ssa.Function, first instruction) instruction {
	start := first
	if fn.Recover != nil {
		// ixgo may have compiled a recursive call before it processed the defer statement.
		start = func(fr *frame) {
			first(fr)
			runFrame(fr)
		}
	}
	slot := p.getFunctionSlot(fn)
	if slot != nil && (slot.Load() != nil || !p.isInstrumented()) {
		start = p.addForwarding(fn, slot, start)
	}
	startTraced := p.makeTracedStart(fn, slot, start)
	startFromNative := func(fr *frame) {
		if getGoroutineState().trace != nil {
			startTraced(fr)
		} else {
			start(fr)
		}
	}
	return func(fr *frame) {
		if fr.caller.block == nil {
			enterFromNative(fr, startFromNative)
			return
		}
		t := getGoroutineState()
		t.deferringFrame = nil
		t.pollCancellation(fr)
		if t.trace != nil {
			startTraced(fr)
		} else {
			start(fr)
		}
	}
}

// addForwarding returns an instruction that forwards a call of fn to the version in s if
// that is newer, or if fn is instrumented and is called outside a trace. Otherwise it runs
// start.
func (p patcher) addForwarding(fn *ssa.Function, s *functionSlot, start instruction) instruction {
	version, isInstrumented, results := p.programVersion, p.isInstrumented(), p.getTypeWords(fn.Signature.Results())
	return func(fr *frame) {
		newest := s.Load()
		if newest.programVersion <= version && (!isInstrumented || getGoroutineState().trace != nil) {
			start(fr)
			return
		}
		forwardCall(fr, newest, nil, results)
	}
}

// forwardCall completes the call of fr by calling target with the same arguments, and the free variables
// env. results lists the type words of the results that fr's caller expects.
func forwardCall(fr *frame, target *callTarget, env []any, results []unsafe.Pointer) {
	fr.pc = 0 // omits this frame from stack traces
	caller := fr
	if fr.caller.activePanic != nil {
		caller = fr.caller // recover must find the panicking frame as its caller
	}
	result := target.callClosure(caller, fr.registers[len(results):], env)
	for i, typ := range results {
		fr.registers[i] = reinterpretAs(getResult(result, i, len(results)), typ)
	}
	fr.pc = pcReturned
}

// getResult returns result i of the n results that [callFunction] returned.
func getResult(result any, i, n int) any {
	if n == 1 {
		return result
	}
	return result.(ixgo.Tuple)[i]
}

func (p patcher) getTypeWords(tuple *types.Tuple) (list []unsafe.Pointer) {
	for v := range tuple.Variables() {
		list = append(list, getTypeWord(p.toReflectType(v.Type())))
	}
	return list
}

// A runtimeError is a [runtime.Error] whose message matches the runtime's.
type runtimeError string

func (e runtimeError) Error() string { return string(e) }
func (runtimeError) RuntimeError()   {}

const errNilDereference runtimeError = "runtime error: invalid memory address or nil pointer dereference"

func raiseRuntimeError(fr *frame, err runtimeError) {
	getGoroutineState().recordPanicSite(fr)
	panic(err)
}

func (p patcher) patchMakeInterface(in *ssa.MakeInterface) instruction {
	m, r, x, iface := p.Machine, p.getRegister(in), p.getRegister(in.X), p.toReflectType(in.Type())
	return func(fr *frame) { fr.registers[r] = m.upgradeInterfaceValue(iface, fr.registers[x]) }
}

// patchInterfaceComparison upgrades both operands of == or !=, so that a value equals
// itself under a newer version of its type.
func (p patcher) patchInterfaceComparison(in *ssa.BinOp) instruction {
	if !types.IsInterface(in.X.Type()) {
		return nil
	}
	m, r, x, y, isEqualOp := p.Machine, p.getRegister(in), p.getRegister(in.X), p.getRegister(in.Y), in.Op == token.EQL
	return func(fr *frame) {
		fr.registers[r] = (m.upgradeValue(fr.registers[x]) == m.upgradeValue(fr.registers[y])) == isEqualOp
	}
}

// patchTypeAssert requires an identical type, as Go does. ixgo accepts any assignable
// type.
func (p patcher) patchTypeAssert(in *ssa.TypeAssert) instruction {
	m, r, x, commaOk := p.Machine, p.getRegister(in), p.getRegister(in.X), in.CommaOk
	from, to := p.toReflectType(in.X.Type()), p.toReflectType(in.AssertedType)
	word, zero := getTypeWord(to), reflect.Zero(to).Interface()
	failureResult := any(ixgo.Tuple{zero, false})
	return func(fr *frame) {
		v, expected := m.upgradeValue(fr.registers[x]), to
		if migrations := m.migrations.Load(); migrations != nil {
			expected = migrations.resolveType(to)
		}
		actual := reflect.TypeOf(v)
		switch ok := actual == expected || actual != nil && word == nil && actual.Implements(expected); {
		case ok && commaOk:
			fr.registers[r] = ixgo.Tuple{reinterpretAs(v, word), true}
		case ok:
			fr.registers[r] = reinterpretAs(v, word)
		case commaOk:
			fr.registers[r] = failureResult
		default:
			raiseRuntimeError(fr, newConversionError(from, actual, expected))
		}
	}
}

func newConversionError(from, actual, expected reflect.Type) runtimeError {
	text := []string{"interface conversion:", from.String(), "is", "nil", "not", expected.String()}
	switch {
	case actual == nil && expected.Kind() == reflect.Interface:
		text[1], text[3] = "interface", "nil,"
	case actual == nil:
		text[3] = "nil,"
	case expected.Kind() == reflect.Interface:
		text = []string{text[0], actual.String(), "is not", expected.String() + ": missing method"}
		for m := range expected.Methods() {
			if _, ok := actual.MethodByName(m.Name); !ok {
				return runtimeError(strings.Join(append(text, m.Name), " "))
			}
		}
	case actual.String() == expected.String():
		text[3] = actual.String() + ","
		text = append(text, "(types from different scopes)")
	default:
		text[3] = actual.String() + ","
	}
	return runtimeError(strings.Join(text, " "))
}
