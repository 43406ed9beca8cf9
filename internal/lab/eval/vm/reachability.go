package vm

import (
	"fmt"
	"go/ast"
	"go/types"
	"reflect"
	"strings"

	"github.com/goplus/ixgo"
	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"

	"example.com/broadphase/internal/lab/eval/registry"
)

// A reachableSet is the result of reachability analysis: the functions, variables, types
// and methods that a program can use.
type reachableSet struct {
	functions []*ssa.Function // only functions with a body
	globals   []*ssa.Global
	types     []types.Type // named, struct and interface types that are not compiled in
	methods   []reachableMethod

	currentFunction *ssa.Function // the function being scanned
	visitedValues   map[ssa.Value]bool
	visitedTypes    typeutil.Map
}

type reachableMethod struct {
	receiver types.Type
	id       string
	fn       *ssa.Function
}

// findReachable computes l.reachable with a worklist, starting from entries. If includeAll
// is set, every function and type is also a root, because earlier programs may use them.
func (l *linker) findReachable(entries []*ssa.Function, includeAll bool) {
	l.reachable.currentFunction = l.entryPoint
	for _, fn := range entries {
		l.markValue(fn)
	}
	if includeAll {
		for pkg := range l.sources {
			l.markMembers(l.program.Package(pkg))
		}
	}
	var operands []*ssa.Value
	for i := 0; i < len(l.reachable.functions); i++ {
		fn := l.reachable.functions[i]
		l.reachable.currentFunction = fn
		for _, arg := range fn.TypeArgs() {
			l.markType(arg)
		}
		for _, p := range fn.Params {
			l.markType(p.Type())
		}
		for _, b := range fn.Blocks {
			for _, instr := range b.Instrs {
				if v, ok := instr.(ssa.Value); ok {
					l.markType(v.Type())
				}
				operands = instr.Operands(operands[:0])
				for _, op := range operands {
					l.markValue(*op)
				}
			}
		}
	}
}

func (l *linker) markMembers(pkg *ssa.Package) {
	for _, m := range pkg.Members {
		if t, ok := m.Type().(interface{ TypeParams() *types.TypeParamList }); ok && t.TypeParams().Len() > 0 {
			continue
		}
		if v, ok := m.(ssa.Value); ok {
			l.markValue(v)
		} else if iface, ok := m.Type().Underlying().(*types.Interface); !ok || iface.IsMethodSet() {
			l.markType(m.Type())
		}
	}
}

func (l *linker) markValue(v ssa.Value) {
	if b, ok := v.(*ssa.Builtin); ok && b.Name() == "Offsetof" { // outside generic code, the type checker folds it to a constant
		panic(unsupportedError("cells can't use unsafe.Offsetof on a field of a generic type inside generic code"))
	}
	if c, ok := v.(*ssa.Const); ok {
		l.markType(c.Type())
	}
	if _, ok := v.(ssa.Member); !ok || l.reachable.visitedValues[v] {
		return
	}
	l.reachable.visitedValues[v] = true
	l.markType(v.Type())
	switch v := v.(type) {
	case *ssa.Global:
		if _, ok := registry.LookupMember(v.Pkg.Pkg.Path(), v.Name()); !ok && l.sources[v.Pkg.Pkg] == nil {
			panic(unsupportedError(fmt.Sprintf("cells can't call generic code that uses %v", v)))
		}
		l.reachable.globals = append(l.reachable.globals, v)
	case *ssa.Function:
		if d, ok := v.Syntax().(*ast.FuncDecl); ok && d.Body != nil && v.Blocks == nil {
			buildCompiledPackage(v.Pkg) // generic code calls v
		}
		switch {
		case v.Synthetic == "package initializer" && l.sources[v.Pkg.Pkg] == nil:
			// The initializer of a compiled package ran at process start.
		case v.Blocks != nil:
			l.reachable.functions = append(l.reachable.functions, v)
		default:
			l.markCompiledFunction(v)
		}
	}
}

// markCompiledFunction makes fn, which has no SSA body, resolvable by ixgo. It panics with
// an [unsupportedError] if fn is not compiled in.
func (l *linker) markCompiledFunction(fn *ssa.Function) {
	obj := fn.Object()
	if recv := fn.Signature.Recv(); recv != nil {
		// ixgo looks up the method by this name in the receiver's reflect.Type.
		getUnexportedField(fn, "name").SetString(obj.Name())
		fn.Pkg = &ssa.Package{Prog: l.program, Pkg: obj.Pkg()}
		l.markType(recv.Type())
		if _, ok := l.LookupReflect(recv.Type()); ok {
			return
		}
	} else if _, ok := registry.LookupMember(obj.Pkg().Path(), obj.Name()); ok || interceptedFunctions[fn.String()] != nil {
		registerFunctions(obj.Pkg().Path())
		return
	}
	panic(unsupportedError(fmt.Sprintf("cells can't call %v: it is generic or is called by generic code, and its source cannot be interpreted. Call it from a package in reference/", fn)))
}

func registerFunctions(path string) {
	if _, ok := ixgo.LookupPackage(path); ok {
		return
	}
	p := &ixgo.Package{Path: path, Funcs: map[string]reflect.Value{}}
	for _, m := range registry.ListMembers(path) {
		p.Funcs[m.Name] = reflect.ValueOf(m.Value)
	}
	ixgo.RegisterPackage(p)
}

func (l *linker) markType(t types.Type) {
	t = types.Unalias(t)
	switch t := t.(type) {
	case *types.Named, *types.Struct, *types.Interface:
		if seen, _ := l.reachable.visitedTypes.Set(t, true).(bool); seen {
			return
		}
		l.renameLocalType(t)
		if named, ok := t.(*types.Named); !ok {
			l.reachable.types = append(l.reachable.types, t)
			l.markMethods(t)
		} else if _, compiled := l.lookupCompiledType(named); !compiled && named.Obj().Pkg() != nil {
			l.reachable.types = append(l.reachable.types, t)
			l.markComponents(t.Underlying())
			if !l.isSuperseded(named) {
				l.markMethods(t)
			}
		}
	}
	for _, part := range registry.ListComponentTypes(t) {
		l.markType(part)
	}
}

// renameLocalType appends the enclosing function's type arguments to the name of a local
// type t, as the compiler does. This distinguishes the copies of t that go/ssa creates for
// each instantiation of a generic function.
func (l *linker) renameLocalType(t types.Type) {
	named, ok := t.(*types.Named)
	if !ok || named.Obj().Pkg() == nil || named.Obj().Parent() != nil || strings.Contains(named.Obj().Name(), "[") {
		return
	}
	if named.TypeParams().Len() > 0 {
		panic(unsupportedError("cells can't declare a generic type inside a generic function: move " + named.Obj().Name() + " out of it"))
	}
	var args []string
	for _, arg := range l.reachable.currentFunction.TypeArgs() {
		args = append(args, formatType(arg, getQualifiedName))
	}
	getUnexportedField(named.Obj(), "name").SetString(named.Obj().Name() + "[" + strings.Join(args, ",") + "]")
}

// markComponents marks the component types of the underlying type t, but not t, which may
// be unused.
func (l *linker) markComponents(t types.Type) {
	for _, part := range registry.ListComponentTypes(t) {
		l.markType(part)
	}
}

// isSuperseded reports whether t belongs to an earlier program, and has been redeclared.
func (l *linker) isSuperseded(t *types.Named) bool {
	return !registry.HasPackage(t.Obj().Pkg().Path()) && l.sources[t.Obj().Pkg()] == nil
}

// markMethods marks the method sets of t and *t, because any code that receives a value
// may call its methods.
func (l *linker) markMethods(t types.Type) {
	if types.IsInterface(t) {
		return
	}
	for _, receiver := range []types.Type{t, types.NewPointer(t)} {
		for sel := range l.program.MethodSets.MethodSet(receiver).Methods() {
			if obj := sel.Obj(); !obj.Exported() && len(sel.Index()) > 1 && registry.HasPackage(obj.Pkg().Path()) {
				continue // promoted from a compiled type, and callable only in that type's package
			}
			fn := l.program.MethodValue(sel)
			if fn == nil {
				continue // a generic method, which is reachable only through its instantiations
			}
			l.markValue(fn)
			if fn.Blocks != nil {
				l.reachable.methods = append(l.reachable.methods, reachableMethod{receiver, sel.Obj().Id(), fn})
			}
		}
	}
}
