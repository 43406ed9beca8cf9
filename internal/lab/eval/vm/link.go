// Package vm links a sequence of type-checked programs incrementally and runs them on the
// ixgo interpreter. The programs share variables and types, and a call dispatches to the
// newest version of the function. A program can be cancelled, and cannot terminate the
// process.
//
// ixgo compiles each go/ssa instruction to a closure. This package patches the closures
// that must support other programs or cancellation, and those whose semantics differ from
// the Go compiler's. In this package, "native" or "compiled" code is code that the Go
// compiler built, as opposed to interpreted code.
package vm

import (
	"errors"
	"fmt"
	"go/types"
	"maps"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/goplus/ixgo"
	"golang.org/x/tools/go/ssa"

	"example.com/broadphase/internal/lab/eval/registry"
)

// A Machine stores the state that linked programs share. Its zero value is ready to use.
type Machine struct {
	Instrumenter Instrumenter // required by [Trace] only

	instrumentedPackages  sync.Map // import path → func() compiledFunctionTargets
	latestProgramVersion  int
	reflectTypes          map[string]reflect.Type  // by structural type key
	functionSlots         map[string]*functionSlot // by the function's name and shape key
	methodTargets         sync.Map                 // methodKey → *callTarget
	typeVersions          typeVersionsByShape
	migrations            atomic.Pointer[typeMigrations]
	interpretersWithStubs []*ixgo.Interp

	nonEmbeddedFieldNames []*fieldName // the names of the non-embedded fields of unnamed struct types
}

// A Variable is the storage of a package-level variable. The first program that uses the
// variable allocates it. Later programs must declare it with a type of the same shape.
type Variable struct{ pointer reflect.Value }

// NewVariable returns the variable that pointer points to.
func NewVariable(pointer any) *Variable { return &Variable{reflect.ValueOf(pointer)} }

// Clear sets the variable to its zero value.
func (v *Variable) Clear() {
	if v.pointer.IsValid() {
		v.pointer.Elem().SetZero()
	}
}

// A Package is an interpreted package.
type Package struct {
	registry.Source
	Variables map[string]*Variable // the package-level variables, by name; Link adds missing entries
}

// A Program is a main package and the interpreted packages that it may import.
type Program struct {
	Main         *Package
	Dependencies []*Package
	EntryPoint   string // the name of the function in Main to run
	// HasChangedFunctions is set if any function may differ from its version in the previous
	// program.
	HasChangedFunctions bool
	// LiveVariables lists the variables of Main that later programs may use.
	LiveVariables []*Variable
	// Instrument returns the instrumented copy of the program, in which all declarations have
	// the same positions. [Trace] calls it at most once.
	Instrument func() (Program, error)
	// Libraries replaces compiled packages' declarations in an instrumented copy.
	Libraries []Library
}

// linkMutex guards ixgo's process-wide tables.
var linkMutex sync.Mutex

// A linker compiles one program and links it into a [Machine].
type linker struct {
	ixgo.Loader // nil; ixgo calls only the methods that linker overrides
	*Machine
	program           *ssa.Program
	entryPoint        *ssa.Function
	interp            *ixgo.Interp
	typeRecord        *ixgo.TypesRecord
	sources           map[*types.Package]*Package
	typeKeys          typeKeyCache
	shapes            ShapeCache
	reachable         reachableSet
	visitedNamedTypes map[*types.Named]bool // visited by createNamedType; nil outside createReflectTypes
	programVersion    int

	// getInstrumentedCopy links the instrumented copy on its first call. It is nil if the
	// program is itself instrumented.
	getInstrumentedCopy func() (*instrumentedCopy, error)
}

// Link compiles p and returns a start function for each package, to be passed to [Machine.Call].
// The function of p.Main initialises the package and runs p.EntryPoint. The function of a
// dependency initialises it, unless it is already initialised. If Link fails, m is
// unchanged.
func (m *Machine) Link(p Program) (startFuncs map[*Package]func(), err error) {
	err = m.runLinker(func(l *linker) {
		entries := l.compileProgram(p)
		if p.HasChangedFunctions {
			m.latestProgramVersion++
		}
		l.programVersion = m.latestProgramVersion
		l.getInstrumentedCopy = m.makeInstrumentedCopyLoader(p.Instrument, m.latestProgramVersion)
		compiled := l.patchReachable()
		l.publishFunctions(compiled)
		l.migrateVariables(p)
		startFuncs = map[*Package]func(){}
		for pkg, list := range entries {
			startFuncs[pkg] = func() {
				for _, fn := range list {
					callFunction(compiled[fn].interp, newNativeCallerFrame(), compiled[fn], nil, nil)
				}
			}
		}
	})
	return startFuncs, err
}

// runLinker calls link with a new linker, and converts a panic to an error.
func (m *Machine) runLinker(link func(*linker)) (err error) {
	if err := verifyLayouts(); err != nil {
		return err
	}
	linkMutex.Lock()
	defer linkMutex.Unlock()
	defer func() {
		if r := recover(); r != nil {
			if unsupported, ok := r.(unsupportedError); ok {
				err = errors.New(string(unsupported))
			} else {
				err = fmt.Errorf("the interpreter can't run this cell, though it is valid Go: %v", r)
			}
		}
	}()
	link(&linker{
		Machine:   m,
		program:   ssa.NewProgram(registry.FileSet, ssa.InstantiateGenerics|ssa.BuildSerially),
		typeKeys:  typeKeyCache{includesMethods: true},
		sources:   map[*types.Package]*Package{},
		reachable: reachableSet{visitedValues: map[ssa.Value]bool{}},
	})
	return nil
}

// compileProgram compiles p, and returns the functions that start each of its packages.
func (l *linker) compileProgram(p Program) map[*Package][]*ssa.Function {
	main := l.buildSSA(p)
	l.entryPoint = main.Func(p.EntryPoint)
	entries := map[*Package][]*ssa.Function{p.Main: {main.Func("init"), l.entryPoint}}
	for _, dependency := range p.Dependencies {
		entries[dependency] = []*ssa.Function{l.program.Package(dependency.Types).Func("init")}
	}
	l.findReachable(slices.Concat(slices.Collect(maps.Values(entries))...), p.HasChangedFunctions)
	l.compileReachable(main)
	return entries
}

// patchReachable patches the compiled functions, and returns them.
func (l *linker) patchReachable() map[*ssa.Function]*function {
	l.cacheReflectTypes()
	compiled := getFunctions(l.interp)
	for _, fn := range l.reachable.functions {
		l.patchFunction(compiled[fn])
	}
	return compiled
}

// An unsupportedError is the panic value with which the linker rejects an unsupported
// language feature. Link converts it to an error.
type unsupportedError string

// Close releases the machine's method stubs, which come from a fixed process-wide pool. No
// value that its programs created may be used afterwards.
func (m *Machine) Close() {
	linkMutex.Lock()
	defer linkMutex.Unlock()
	for _, in := range m.interpretersWithStubs {
		in.UnsafeRelease()
	}
	m.interpretersWithStubs, m.reflectTypes = nil, nil
}

// buildSSA builds the SSA form of p, and returns its main package.
func (l *linker) buildSSA(p Program) *ssa.Package {
	for _, src := range append([]*Package{p.Main}, p.Dependencies...) {
		l.sources[src.Types] = src
		l.program.CreatePackage(src.Types, src.Files, src.Info, true)
	}
	l.createLibraries(p.Libraries)
	for pkg := range l.sources {
		l.createCompiledPackages(pkg.Imports())
	}
	for pkg := range l.sources {
		l.program.Package(pkg).Build()
	}
	return l.program.Package(p.Main.Types)
}

// createLibraries adds SSA packages for libraries, their imports, and the compiled
// packages that have interpreted methods.
func (l *linker) createLibraries(libraries []Library) {
	for _, src := range libraries {
		l.program.CreatePackage(src.Types, src.Files, src.Info, true)
	}
	for _, src := range libraries {
		l.createCompiledPackages(src.Types.Imports())
	}
	l.createCompiledPackages(registry.ListPackagesWithInterpretedMethods())
	for _, src := range libraries {
		if src.IsInstrumented {
			buildCompiledPackage(l.program.Package(src.Types))
		}
	}
}

// buildCompiledPackage builds the function bodies of pkg, but not its initializer, which
// ran at process start.
func buildCompiledPackage(pkg *ssa.Package) {
	pkg.Build()
	pkg.Func("init").Blocks = nil
}

// createCompiledPackages adds SSA packages for packages and their transitive imports.
func (l *linker) createCompiledPackages(packages []*types.Package) {
	for _, imported := range packages {
		if l.program.Package(imported) != nil {
			continue
		}
		src, err := registry.LoadSource(imported.Path())
		if err != nil {
			panic(err)
		}
		l.program.CreatePackage(imported, src.Files, src.Info, true)
		l.createCompiledPackages(imported.Imports())
	}
}

// compileReachable compiles the reachable functions with ixgo. It creates the interpreter
// with an empty program, so that the machine's types and variables can be installed before
// any function is compiled.
func (l *linker) compileReachable(main *ssa.Package) {
	ctx := ixgo.NewContext(ixgo.SupportMultipleInterp | ixgo.OptionLoadAllImethod | ixgo.DisableAutoLoadPatchs | ixgo.DisableMemo)
	ctx.FileSet, ctx.Loader = registry.FileSet, l
	ctx.SetPanic(recordIxgoPanic)
	for _, pkg := range l.program.AllPackages() {
		pkg.Members = map[string]ssa.Member{"init": &ssa.Function{Signature: new(types.Signature)}}
	}
	getUnexportedField(l.program, "makeInterfaceTypes").SetZero() // otherwise ixgo creates every type reachable from these
	var err error
	if l.interp, err = ixgo.NewInterp(ctx, main); err != nil {
		panic(err)
	}
	guardGoStatements(ctx, l.interp)
	l.typeRecord = getUnexportedField(l.interp, "record").Interface().(*ixgo.TypesRecord)
	l.createReflectTypes()
	globals := getUnexportedField(l.interp, "globals").Interface().(map[string]any)
	for _, g := range l.reachable.globals {
		globals[g.String()] = l.resolveGlobal(g).Interface()
	}
	clear(main.Members)
	for i, fn := range l.reachable.functions {
		if fn.Parent() == nil { // ixgo must compile a closure through its enclosing function
			main.Members[fmt.Sprint(i)] = fn
		}
	}
	if err := compilePackages(l.interp, []*ssa.Package{main}); err != nil {
		l.interp.UnsafeRelease()
		panic(err)
	}
}

// resolveGlobal returns a pointer to the storage of the package-level variable g.
func (l *linker) resolveGlobal(g *ssa.Global) reflect.Value {
	t := l.toReflectType(g.Type()).Elem()
	src := l.sources[g.Pkg.Pkg]
	if src == nil {
		pointer, _ := registry.LookupMember(g.Pkg.Pkg.Path(), g.Name())
		return reflect.NewAt(t, pointer.UnsafePointer())
	}
	if src.Variables[g.Name()] == nil {
		src.Variables[g.Name()] = new(Variable)
	}
	v := src.Variables[g.Name()]
	if !v.pointer.IsValid() {
		v.pointer = reflect.New(t)
	}
	return reflect.NewAt(t, v.pointer.UnsafePointer())
}

// LookupTypes implements [ixgo.Loader]. ixgo uses it only to format panic messages, which
// this package formats instead.
func (l *linker) LookupTypes(reflect.Type) (types.Type, bool) { return nil, false }

// Installed implements [ixgo.Loader]. ixgo uses it to find a package's variables, which
// compileReachable has already supplied.
func (l *linker) Installed(string) (*ixgo.Package, bool) { return nil, false }
