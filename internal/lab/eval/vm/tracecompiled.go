package vm

// Instrumented code calls a compiled reference function through its instrumented copy,
// which interprets the function's source over the compiled types.

import (
	"go/types"
	"path"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/ssa"

	"example.com/broadphase/internal/lab/eval/registry"
)

// steppedOverPackages lists the reference packages that run compiled, unless the traced
// function calls them directly. Their steps would hide those of the algorithms.
var steppedOverPackages = []string{"geom", "trace", "broad"}

// A functionName identifies a function or method of a compiled package.
type functionName struct {
	packagePath string
	receiver    string // "T", "*T", or "" for a function
	name        string
}

// compiledFunctionTargets stores the instrumented copies of one package's functions.
type compiledFunctionTargets map[functionName]*callTarget

func getMethodName(receiver reflect.Type, name string) functionName {
	if receiver.Kind() == reflect.Pointer && receiver.Name() == "" {
		return functionName{receiver.Elem().PkgPath(), "*" + receiver.Elem().Name(), name}
	}
	return functionName{receiver.PkgPath(), receiver.Name(), name}
}

// getFunctionName returns the name of fn, which must be a declared function or a method.
func (l *linker) getFunctionName(fn *ssa.Function) functionName {
	if receiver := fn.Signature.Recv(); receiver != nil {
		return getMethodName(l.toReflectType(receiver.Type()), fn.Object().Name())
	}
	return functionName{getPackagePath(fn), "", fn.Name()}
}

// findInstrumentedTarget returns the instrumented copy of the compiled function callee, or
// nil if the call from caller must run compiled.
func findInstrumentedTarget(caller *frame, callee functionName) *callTarget {
	t := getGoroutineState()
	if t == nil || t.trace == nil || registry.GetFiles(callee.packagePath) == nil {
		return nil
	}
	if slices.Contains(steppedOverPackages, path.Base(callee.packagePath)) && caller.function != t.trace.root.Load() {
		return nil
	}
	return t.trace.machine.loadInstrumentedPackage(callee.packagePath)[callee]
}

// loadInstrumentedPackage links the instrumented copy of the package at path, once. It
// returns nil if the package cannot be interpreted.
func (m *Machine) loadInstrumentedPackage(path string) compiledFunctionTargets {
	load, ok := m.instrumentedPackages.Load(path)
	if !ok {
		load, _ = m.instrumentedPackages.LoadOrStore(path, sync.OnceValues(func() (targets compiledFunctionTargets, err error) {
			if libraries := m.Instrumenter.InstrumentPackage(path); libraries != nil {
				err = m.runLinker(func(l *linker) { targets = l.linkInstrumentedPackage(libraries) })
			}
			return targets, err
		}))
	}
	targets, err := load.(func() (compiledFunctionTargets, error))()
	getGoroutineState().trace.setError(err)
	return targets
}

// linkInstrumentedPackage links the functions and methods of libraries[0].
func (l *linker) linkInstrumentedPackage(libraries []Library) compiledFunctionTargets {
	l.createLibraries(libraries)
	pkg := l.program.Package(libraries[0].Types)
	roots := l.listNonGenericFunctions(pkg)
	l.entryPoint = pkg.Func("init")
	l.findReachable(roots, false)
	l.compileReachable(pkg)
	compiled, targets := l.patchReachable(), compiledFunctionTargets{}
	for _, fn := range roots {
		targets[l.getFunctionName(fn)] = l.newCallTarget(compiled[fn])
	}
	return targets
}

// listNonGenericFunctions returns the functions of pkg and the method sets of its types.
func (l *linker) listNonGenericFunctions(pkg *ssa.Package) (list []*ssa.Function) {
	add := func(fn *ssa.Function) {
		if fn != nil && fn.Blocks != nil && fn.TypeParams().Len() == 0 {
			list = append(list, fn)
		}
	}
	for _, member := range pkg.Members {
		switch member := member.(type) {
		case *ssa.Function:
			add(member)
		case *ssa.Type:
			named, ok := member.Type().(*types.Named)
			if !ok || named.TypeParams().Len() > 0 || types.IsInterface(named) {
				continue
			}
			for _, receiver := range []types.Type{named, types.NewPointer(named)} {
				for selection := range l.program.MethodSets.MethodSet(receiver).Methods() {
					if obj := selection.Obj(); obj.Exported() || obj.Pkg() == pkg.Pkg {
						add(l.program.MethodValue(selection))
					}
				}
			}
		}
	}
	return list
}

// patchInstrumentedCall is [patcher.patchCall] for instrumented code.
func (p patcher) patchInstrumentedCall(in *ssa.Call, original instruction) instruction {
	if hook := p.patchHookCall(in); hook != nil {
		return hook
	}
	call := p.patchCall(in, original)
	if call == nil {
		call = original
	}
	if in.Call.IsInvoke() {
		return call // the dispatcher finds the instrumented method
	}
	switch callee := in.Call.Value.(type) {
	case *ssa.Builtin, *ssa.MakeClosure:
		return call
	case *ssa.Function:
		return p.redirectStaticCall(in, callee, call)
	}
	f, readArguments, storeResult := p.getRegister(in.Call.Value), p.makeArgumentReader(in.Call.Args), p.makeResultWriter(in)
	return func(fr *frame) {
		if target, receiver := resolveFunctionValue(fr, fr.registers[f]); target != nil {
			storeResult(fr, target.call(fr, append(receiver, readArguments(fr)...)))
		} else {
			call(fr)
		}
	}
}

func (p patcher) redirectStaticCall(in *ssa.Call, callee *ssa.Function, call instruction) instruction {
	switch calleePath := getPackagePath(callee); {
	case callee.Blocks != nil:
		return call
	case calleePath == "fmt" && strings.HasPrefix(callee.Name(), "Print"):
		return p.patchPrintCall(in, callee.Name(), call)
	case calleePath == "sync" && callee.Object().Name() == "Go" && registry.HasPackage(getPackagePath(in.Parent())):
		return p.serialiseGoroutine(in, call)
	case registry.GetFiles(calleePath) == nil:
		return call
	}
	name, readArguments, storeResult := p.getFunctionName(callee), p.makeArgumentReader(in.Call.Args), p.makeResultWriter(in)
	return func(fr *frame) {
		if target := findInstrumentedTarget(fr, name); target != nil {
			storeResult(fr, target.call(fr, readArguments(fr)))
		} else {
			call(fr)
		}
	}
}

// serialiseGoroutine makes the call in of [sync.WaitGroup.Go] run its argument on the
// calling goroutine during a trace. That is a valid schedule for the reference's fork-join
// loops, and makes their traces deterministic.
func (p patcher) serialiseGoroutine(in *ssa.Call, call instruction) instruction {
	f := p.getRegister(in.Call.Args[1])
	return func(fr *frame) {
		if getGoroutineState().trace != nil {
			fr.registers[f].(func())()
		} else {
			call(fr)
		}
	}
}

// resolveFunctionValue returns the instrumented copy of the compiled function or method
// value f, or nil. For a method value, it also returns the receiver as the first argument.
// A compiled closure has no copy, because the layout of its free variables is unknown.
func resolveFunctionValue(caller *frame, f any) (target *callTarget, args []any) {
	if asEface(&f).data == nil || getClosure(nil, f) != nil {
		return nil, nil
	}
	symbol, isMethodValue := strings.CutSuffix(runtime.FuncForPC(reflect.ValueOf(f).Pointer()).Name(), "-fm")
	if target = findInstrumentedTarget(caller, parseSymbol(symbol)); target != nil && isMethodValue {
		return target, []any{getBoundReceiver(f, reflect.TypeOf(reinterpretAs(f, target.paramTypeWords[0])))}
	}
	return target, nil
}

// parseSymbol parses a linker symbol, such as "a/b.F", "a/b.T.M" or "a/b.(*T).M".
func parseSymbol(symbol string) functionName {
	directory, base := path.Split(symbol)
	packageName, name, _ := strings.Cut(base, ".")
	if receiver, method, ok := strings.Cut(name, "."); ok {
		return functionName{directory + packageName, strings.Trim(receiver, "()"), method}
	}
	return functionName{directory + packageName, "", name}
}

// useCompiledFunctionValues makes each exported function that the instrumented function f
// uses as a value evaluate to the compiled function. A structure that stores the value then
// runs compiled code after the trace.
func (p patcher) useCompiledFunctionValues(f *function) {
	for value := range p.registers {
		if fn, ok := value.(*ssa.Function); ok && fn.Parent() == nil && fn.Synthetic == "" && fn.Signature.Recv() == nil {
			if compiled, ok := registry.LookupMember(getPackagePath(fn), fn.Name()); ok {
				f.getInitialRegisters()[p.getRegister(fn)] = compiled.Interface()
			}
		}
	}
}
