package eval

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"example.com/broadphase/internal/lab/eval/registry"
	"example.com/broadphase/internal/lab/eval/vm"
)

// A programInstrumenter builds the instrumented copy of a linked program, when a trace
// first enters that program.
type programInstrumenter struct {
	session   *Session
	files     []*ast.File
	scope     *types.Scope
	variables map[string]*vm.Variable
	answers   map[string]*answerPackage
	// identifierNames stores the names that identifiers had in this program. Later programs share its syntax
	// trees, and rename them.
	identifierNames     map[*ast.Ident]string
	hasChangedFunctions bool
	libraries           libraryList
}

func (b *cellCompiler) newProgramInstrumenter(p vm.Program) *programInstrumenter {
	n := &programInstrumenter{
		session: b.session, files: p.Main.Files, scope: p.Main.Types.Scope(), variables: p.Main.Variables,
		answers: maps.Clone(b.session.answerLoader.packageByPath), identifierNames: map[*ast.Ident]string{},
		hasChangedFunctions: p.HasChangedFunctions,
	}
	maps.DeleteFunc(n.answers, func(_ string, answer *answerPackage) bool { return answer.err != nil })
	for _, d := range b.program.declarations {
		for _, r := range d.references {
			n.identifierNames[r.ident] = r.ident.Name
		}
		for _, id := range d.names {
			n.identifierNames[id] = id.Name
		}
	}
	return n
}

// instrumentProgram implements [vm.Program.Instrument].
func (n *programInstrumenter) instrumentProgram() (vm.Program, error) {
	n.session.mu.Lock()
	defer n.session.mu.Unlock()
	p := vm.Program{EntryPoint: entryPointName, HasChangedFunctions: n.hasChangedFunctions}
	for path, answer := range n.answers {
		src, err := n.importPackage(path)
		if err != nil {
			return p, err
		}
		p.Dependencies = append(p.Dependencies, &vm.Package{Source: *src, Variables: answer.Variables})
		n.libraries.addPackages(src.Types.Imports())
	}
	n.swapIdentifierNames()
	files := instrumentFiles(n.files, "")
	n.swapIdentifierNames()
	src, err := checkInstrumentedFiles(n.newMainPackage(), files, n.importPackage)
	if err != nil {
		return p, err
	}
	n.libraries.addPackages(src.Types.Imports())
	p.Main, p.Libraries = &vm.Package{Source: *src, Variables: n.variables}, n.libraries
	return p, nil
}

// swapIdentifierNames exchanges the identifiers' current names with n.identifierNames.
func (n *programInstrumenter) swapIdentifierNames() {
	for id, name := range n.identifierNames {
		n.identifierNames[id], id.Name = id.Name, name
	}
}

// importPackage returns the source with which instrumented code imports path.
func (n *programInstrumenter) importPackage(path string) (_ *registry.Source, err error) {
	answer := n.answers[path]
	if answer == nil {
		return loadLibrarySource(path)
	}
	if answer.instrumentedSource == nil {
		// A closure of an earlier version of the answer may run in a later trace.
		n.session.nameCounter++
		versionSuffix := fmt.Sprint(syntheticMarker, n.session.nameCounter)
		for name, text := range answer.fileContents {
			n.session.tracedAnswerSources.Store(name+versionSuffix, text)
		}
		answer.instrumentedSource, err = checkInstrumentedFiles(types.NewPackage(path, ""), instrumentFiles(answer.Files, versionSuffix), n.importPackage)
	}
	return answer.instrumentedSource, err
}

// newMainPackage returns an empty package with the synthetic aliases of the original
// program, which [typeExprBuilder] inserted without declarations.
func (n *programInstrumenter) newMainPackage() *types.Package {
	pkg := types.NewPackage("main", "main")
	for _, name := range n.scope.Names() {
		switch obj := n.scope.Lookup(name).(type) {
		case *types.TypeName:
			if strings.Contains(name, syntheticMarker) {
				pkg.Scope().Insert(types.NewTypeName(token.NoPos, pkg, name, n.translateType(obj.Type())))
			}
		case *types.PkgName:
			holder := types.NewPackage("main", "main")
			alias := obj.Imported().Scope().Lookup(obj.Imported().Scope().Names()[0])
			holder.Scope().Insert(types.NewTypeName(token.NoPos, holder, alias.Name(), n.translateType(alias.Type())))
			pkg.Scope().Insert(types.NewPkgName(token.NoPos, pkg, name, holder))
		}
	}
	return pkg
}

// translateType returns t with each named type replaced by the type that instrumented code
// imports under that name.
func (n *programInstrumenter) translateType(t types.Type) types.Type {
	t = types.Unalias(t)
	original := registry.ListComponentTypes(t)
	parts := slices.Clone(original)
	for i, part := range original {
		original[i], parts[i] = types.Unalias(part), n.translateType(part)
	}
	if named, ok := t.(*types.Named); ok {
		origin := n.translateNamedType(named.Origin())
		if len(parts) == 0 {
			return origin
		}
		instance, _ := types.Instantiate(nil, origin, parts, false) // fails only if it validates
		return instance
	}
	if slices.Equal(original, parts) {
		return t
	}
	return replaceComponentTypes(t, parts)
}

func (n *programInstrumenter) translateNamedType(t *types.Named) types.Type {
	pkg := t.Obj().Pkg()
	if pkg == nil || t.Obj().Parent() != pkg.Scope() {
		return t
	}
	if answer := n.answers[pkg.Path()]; !registry.HasPackage(pkg.Path()) && (answer == nil || answer.Types != pkg) {
		return t // a superseded type
	}
	src, err := n.importPackage(pkg.Path())
	if err != nil {
		return t
	}
	n.libraries.addPackages([]*types.Package{pkg})
	return src.Types.Scope().Lookup(t.Obj().Name()).Type()
}

// replaceComponentTypes returns the unnamed type t, with parts in place of its
// [registry.ListComponentTypes].
func replaceComponentTypes(t types.Type, parts []types.Type) types.Type {
	switch t := t.(type) {
	case *types.Pointer:
		return types.NewPointer(parts[0])
	case *types.Slice:
		return types.NewSlice(parts[0])
	case *types.Array:
		return types.NewArray(parts[0], t.Len())
	case *types.Chan:
		return types.NewChan(t.Dir(), parts[0])
	case *types.Map:
		return types.NewMap(parts[0], parts[1])
	case *types.Signature:
		var variables []*types.Var
		for _, part := range parts {
			variables = append(variables, types.NewParam(token.NoPos, nil, "", part))
		}
		params, results := variables[:t.Params().Len()], variables[t.Params().Len():]
		return types.NewSignatureType(nil, nil, nil, types.NewTuple(params...), types.NewTuple(results...), t.Variadic())
	case *types.Struct:
		fields, tags := make([]*types.Var, len(parts)), make([]string, len(parts))
		for i, part := range parts {
			f := t.Field(i)
			fields[i], tags[i] = types.NewField(f.Pos(), f.Pkg(), f.Name(), part, f.Embedded()), t.Tag(i)
		}
		return types.NewStruct(fields, tags)
	case *types.Interface:
		methods := make([]*types.Func, len(parts))
		for i, part := range parts {
			methods[i] = types.NewFunc(t.Method(i).Pos(), t.Method(i).Pkg(), t.Method(i).Name(), part.(*types.Signature))
		}
		return types.NewInterfaceType(methods, nil).Complete()
	}
	return t
}
