package vm

// This file connects instrumented code to the recorder, without the cost of reflect.

import (
	"fmt"

	"github.com/goplus/ixgo"
	"golang.org/x/tools/go/ssa"

	"example.com/broadphase/figures/steptrace"
	"example.com/broadphase/internal/grader/instrument"
)

// patchHookCall returns the replacement for in if that calls one of the recorder's hooks,
// and otherwise nil.
func (p patcher) patchHookCall(in *ssa.Call) instruction {
	callee := in.Call.StaticCallee()
	if callee == nil || getPackagePath(callee) != instrument.ImportPath {
		return nil
	}
	r, a := p.getRegister(in), p.getRegisters(in.Call.Args)
	readLineArguments := func(v []any) (*steptrace.Call, int, string, []any) {
		return v[a[0]].(*steptrace.Call), v[a[1]].(int), v[a[2]].(string), v[a[3]].([]any)
	}
	switch callee.Object().Name() {
	case "Enter":
		return suspendTracing(func(fr *frame) {
			v := fr.registers
			v[r] = steptrace.Enter(v[a[0]].(string), v[a[1]].(string), v[a[2]].(int), v[a[3]].(int), v[a[4]].(string), v[a[5]].([]any)...)
		})
	case "Step":
		return suspendTracing(func(fr *frame) {
			call, line, names, addresses := readLineArguments(fr.registers)
			call.Step(line, names, addresses...)
		})
	case "Iterate":
		return suspendTracing(func(fr *frame) {
			call, line, names, addresses := readLineArguments(fr.registers)
			fr.registers[r] = call.Iterate(line, names, addresses...)
		})
	case "Return":
		return func(fr *frame) {
			call, line, names, addresses := readLineArguments(fr.registers)
			call.Return(line, names, addresses...)
		}
	case "Exit":
		exit := suspendTracing(func(fr *frame) {
			v := fr.registers
			v[a[0]].(*steptrace.Call).Exit(v[a[1]].(string), v[a[2]].([]any)...)
		})
		return func(fr *frame) { // the call replaces a defer statement
			defer exit(fr)
			runFrame(fr)
		}
	}
	return nil
}

// suspendTracing wraps a call of the recorder, so that the functions that format and draw a
// step are not instrumented.
func suspendTracing(call instruction) instruction {
	return func(fr *frame) {
		t := getGoroutineState()
		trace := t.trace
		defer func() { t.trace = trace }()
		t.trace = nil
		call(fr)
	}
}

// patchPrintCall makes the call in of fmt's Print, Printf or Println write to the recorder
// during a trace. Standard output is a pipe, whose reader could not assign the text to a step.
func (p patcher) patchPrintCall(in *ssa.Call, name string, call instruction) instruction {
	readArguments, storeResult := p.makeArgumentReader(in.Call.Args), p.makeResultWriter(in)
	return func(fr *frame) {
		trace := getGoroutineState().trace
		if trace == nil {
			call(fr)
			return
		}
		var byteCount int
		var err error
		switch args, output := readArguments(fr), trace.recorder; name {
		case "Printf":
			byteCount, err = fmt.Fprintf(output, args[0].(string), args[1].([]any)...)
		case "Println":
			byteCount, err = fmt.Fprintln(output, args[0].([]any)...)
		default:
			byteCount, err = fmt.Fprint(output, args[0].([]any)...)
		}
		storeResult(fr, ixgo.Tuple{byteCount, err})
	}
}
