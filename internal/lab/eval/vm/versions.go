package vm

import (
	"fmt"
	"go/token"
	"reflect"
	"strings"
	"sync/atomic"
	"unsafe"

	"golang.org/x/tools/go/ssa"
)

// A functionSlot is an indirection cell that stores the newest version of a function. Older versions
// forward their calls through it.
type functionSlot struct{ atomic.Pointer[callTarget] }

// A callTarget is one version of an interpreted function, callable from any program.
type callTarget struct {
	*function
	programVersion        int
	paramTypeWords        []unsafe.Pointer // including the receiver's
	freeVariableTypeWords []unsafe.Pointer
	err                   error // if not nil, calls panic with err
}

// A methodKey is the key of [Machine.methodTargets].
type methodKey struct {
	receiver reflect.Type
	id       string
}

// call invokes the target, and returns its results in the format of [callFunction]. It may
// modify args.
func (t *callTarget) call(caller *frame, args []any) any { return t.callClosure(caller, args, nil) }

// callClosure is [callTarget.call] for a function whose free variables are env.
func (t *callTarget) callClosure(caller *frame, args, env []any) any {
	if t.err != nil {
		panic(t.err)
	}
	for i, typ := range t.paramTypeWords {
		args[i] = reinterpretAs(args[i], typ)
	}
	return callFunction(t.interp, caller, t.function, args, env)
}

func (l *linker) newCallTarget(f *function) *callTarget {
	t := &callTarget{function: f, programVersion: l.programVersion}
	for _, p := range f.fn.Params {
		t.paramTypeWords = append(t.paramTypeWords, getTypeWord(l.toReflectType(p.Type())))
	}
	for _, v := range f.fn.FreeVars {
		t.freeVariableTypeWords = append(t.freeVariableTypeWords, getTypeWord(l.toReflectType(v.Type())))
	}
	return t
}

// getFunctionSlot returns the slot of fn, or nil if fn cannot be redefined by name, as
// with a closure.
func (l *linker) getFunctionSlot(fn *ssa.Function) *functionSlot {
	obj := fn.Object()
	if obj == nil || fn.Syntax() == nil || l.sources[obj.Pkg()] == nil || obj.Name() == "init" || fn == l.entryPoint || isWrapper(fn) || fn.Parent() != nil {
		return nil
	}
	key := obj.Pkg().Path() + " " + obj.Name() + " " + l.shapes.GetKey(fn.Signature)
	if recv := fn.Signature.Recv(); recv != nil {
		key += " of " + l.shapes.GetKey(recv.Type())
	}
	for _, arg := range fn.TypeArgs() {
		key += " for " + l.shapes.GetKey(arg)
	}
	if l.functionSlots == nil {
		l.functionSlots = map[string]*functionSlot{}
	}
	if l.functionSlots[key] == nil {
		l.functionSlots[key] = new(functionSlot)
	}
	return l.functionSlots[key]
}

// InvalidatePackage makes the functions of the interpreted package at path panic with err,
// until a program with [Program.HasChangedFunctions] links that package again.
func (m *Machine) InvalidatePackage(path string, err error) {
	m.latestProgramVersion++
	for key, s := range m.functionSlots {
		if strings.HasPrefix(key, path+" ") {
			s.Store(&callTarget{programVersion: m.latestProgramVersion, err: err})
		}
	}
}

// InvalidateRemovedFunctions makes an exported function of the package at path panic if
// the last linked program does not declare it with the same signature. That program must
// have had [Program.HasChangedFunctions] set.
func (m *Machine) InvalidateRemovedFunctions(path string) {
	for key, s := range m.functionSlots {
		rest, inPackage := strings.CutPrefix(key, path+" ")
		name, _, _ := strings.Cut(rest, " ")
		current := s.Load()
		if !inPackage || !token.IsExported(name) || current == nil || current.programVersion == m.latestProgramVersion {
			continue
		}
		if current.function != nil && (current.fn.Signature.Recv() != nil || len(current.fn.TypeArgs()) > 0) {
			continue // old values keep their methods, and a program contains only the instantiations that it uses
		}
		err := fmt.Errorf("%s, as last saved, no longer has %s with the same signature: restore it, or run this code's cell again", path, name)
		s.Store(&callTarget{programVersion: m.latestProgramVersion, err: err})
	}
}

// publishFunctions stores the program's functions and methods as the newest versions.
func (l *linker) publishFunctions(compiled map[*ssa.Function]*function) {
	for _, fn := range l.reachable.functions {
		if s := l.getFunctionSlot(fn); s != nil && (s.Load() == nil || s.Load().programVersion < l.latestProgramVersion) {
			s.Store(l.newCallTarget(compiled[fn]))
		}
	}
	for _, m := range l.reachable.methods {
		key := methodKey{l.toReflectType(m.receiver), m.id}
		if old, ok := l.methodTargets.Load(key); !ok || old.(*callTarget).programVersion < l.latestProgramVersion {
			l.methodTargets.Store(key, l.newCallTarget(compiled[m.fn]))
		}
	}
}
