package eval

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"example.com/broadphase/internal/lab/eval/registry"
	"example.com/broadphase/internal/lab/eval/vm"
)

// syntheticMarker occurs in every name that the evaluator generates. It is not valid in a
// Go identifier, so generated names cannot collide with the user's.
const syntheticMarker = "·"

// entryPointName is the name of the generated function that contains a cell's statements.
const entryPointName = "cell" + syntheticMarker

// A cellCompiler compiles one cell from source text to a linked program. It works on a
// copy of the session's symbol table, and commits the copy only on success.
type cellCompiler struct {
	symbolTable
	session              *Session
	cell                 *cell
	previousVariables    map[string]*variable    // the variables in scope before the cell runs
	cellVariables        map[string]*variable    // the variables that the cell declares
	variablesByStatement [][]*variable           // cellVariables, grouped by declaring statement
	steps                []*initStep             // in execution order, after orderSteps
	reusedVariables      []*variable             // the cellVariables that keep their previous type
	staleReasons         map[*declaration]string // see [declaration.staleReason]
	shapes               vm.ShapeCache
	program              *program // the most recently type-checked program
	result               cellResult
	runFunc              func()
}

func (s *Session) compileCell(code string) (*cellCompiler, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.nameCounter++
	name := fmt.Sprint("cell", syntheticMarker, s.nameCounter, "c")
	code = strings.TrimPrefix(code, "\uFEFF")
	s.cellSources.Store(name, code)
	c, err := parseCell(name, code)
	if err != nil {
		return nil, s.formatError(err, name)
	}
	b := &cellCompiler{
		symbolTable:       s.symbols.clone(),
		session:           s,
		cell:              c,
		previousVariables: s.symbols.variables,
		cellVariables:     map[string]*variable{},
		staleReasons:      map[*declaration]string{},
	}
	s.answerLoader.reloadChangedPackages()
	if err := b.addImports(); err != nil {
		return nil, s.formatError(err, name)
	}
	b.addDeclarations()
	b.addVariables()
	b.bindForwardReferences()
	b.carryOverStaleDeclarations()
	if err := b.checkAndLink(); err != nil {
		return nil, s.formatError(err, name)
	}
	b.commitToSession()
	return b, nil
}

func (b *cellCompiler) addImports() error {
	for _, spec := range b.cell.imports {
		path, _ := strconv.Unquote(spec.Path.Value)
		pkg, err := b.session.answerLoader.newImporter().Import(path)
		if err != nil {
			return diagnostics{{registry.FileSet.Position(spec.Path.Pos()), err.Error()}}
		}
		name := pkg.Name()
		if spec.Name != nil {
			name = spec.Name.Name
		}
		if name == "." {
			name += path
		}
		if name != "_" {
			b.imports[name] = path
			delete(b.variables, name)
		}
	}
	return nil
}

// addDeclarations adds the cell's declarations to the symbol table, replacing those with
// the same names.
func (b *cellCompiler) addDeclarations() {
	for _, d := range b.cell.declarations {
		for name := range d.names {
			// Redeclaring a type removes the methods from the same cell as the old type. Methods from
			// other cells remain.
			if old := b.declarationByName[name]; old != nil && old.cellFileName != d.cellFileName {
				maps.DeleteFunc(b.declarationByName, func(key string, m *declaration) bool {
					return m.cellFileName == old.cellFileName && strings.HasPrefix(key, name+".")
				})
			}
			b.declarationByName[name] = d
			delete(b.variables, name)
			delete(b.imports, name)
		}
	}
	b.previousVariables = maps.Clone(b.variables)
	for _, d := range append(slices.Clone(b.cell.declarations), b.cell.statements) {
		d.imports = maps.Clone(b.imports)
		maps.DeleteFunc(d.imports, func(name, _ string) bool { return name[0] != '.' && !d.refersTo(name) })
	}
}

func (b *cellCompiler) addVariables() {
	add := func(node ast.Node) (added []*variable) {
		for _, id := range listDeclaredVariables(node) {
			if b.cellVariables[id.Name] == nil {
				v := b.session.newVariable(id.Name)
				v.declarationKey = fmt.Sprint(listDeclaredVariables(node))
				b.cellVariables[v.name], b.variables[v.name] = v, v
				added = append(added, v)
			}
		}
		return added
	}
	for _, d := range b.cell.declarations {
		add(d.node)
	}
	for _, stmt := range b.cell.getBody().List {
		added := add(stmt)
		b.variablesByStatement = append(b.variablesByStatement, added)
		if _, ok := stmt.(*ast.AssignStmt); !ok {
			continue
		}
		// As in Go, `n, err := …` declares the new variables and assigns to the existing ones.
		old := slices.DeleteFunc(slices.Clone(added), func(v *variable) bool {
			return b.previousVariables[v.name] == nil || b.previousVariables[v.name].declarationKey == v.declarationKey
		})
		if len(old) < len(added) {
			b.reusedVariables = append(b.reusedVariables, old...)
		}
	}
}

// carryOverStaleDeclarations excludes the declarations that previously failed to compile,
// unless this cell may have fixed them.
func (b *cellCompiler) carryOverStaleDeclarations() {
	mayBeFixed := len(b.cell.declarations) > 0 || b.session.answerLoader.hasChanges
	if mayBeFixed {
		clear(b.supersededShapes)
	}
	for _, d := range b.declarations {
		for name := range b.cellVariables {
			mayBeFixed = mayBeFixed || d.staleReason != "" && d.refersTo(name)
		}
	}
	isLive := map[*declaration]bool{}
	for _, d := range b.declarationByName {
		isLive[d] = true
	}
	b.declarations = slices.DeleteFunc(b.declarations, func(d *declaration) bool { return !isLive[d] })
	for _, d := range b.declarations {
		if d.staleReason != "" && !mayBeFixed {
			b.staleReasons[d] = d.staleReason
		}
	}
}

// checkAndLink type-checks the cell in two passes, then links it. The draft pass keeps the
// cell's variables local, as written, to infer their types. The final pass hoists them to
// package level.
func (b *cellCompiler) checkAndLink() error {
	err := b.inferVariableTypes()
	hasSupersededType := func(v *variable) bool { return b.isSuperseded(b.previousVariables[v.name].typ) }
	if b.reusedVariables != nil && (err != nil || slices.ContainsFunc(b.reusedVariables, hasSupersededType)) {
		b.reusedVariables = nil // retry with these names as new variables
		err = b.inferVariableTypes()
	}
	if err != nil {
		return err
	}
	for _, v := range b.reusedVariables {
		v.declarationKey = b.previousVariables[v.name].declarationKey
	}
	b.rewriteStatements()
	if err := b.typeCheck(false); err != nil {
		return err
	}
	fixInitOrder(b.program.Source)
	if err := b.orderSteps(); err != nil {
		return err
	}
	return b.linkProgram()
}

// inferVariableTypes iterates draft passes to a fixed point, until every variable of the
// cell has a type. In a draft, a variable is visible to functions, types and var specs
// above it only after an earlier draft has inferred its type. Until then, errors may be
// spurious.
func (b *cellCompiler) inferVariableTypes() error {
	for _, v := range b.cellVariables {
		v.typ = nil
	}
	for round := 0; ; round++ {
		err := b.typeCheck(true)
		all, changed := b.updateVariableTypes()
		if err == nil && all {
			return nil
		}
		if !changed || round > len(b.cellVariables) || err != nil && !slices.ContainsFunc(b.program.declarations, b.usesUntypedVariable) {
			return cmp.Or(err, errors.New("invalid cycle between this cell's variables and its constants or types"))
		}
	}
}

// usesUntypedVariable reports whether the last draft left a variable in d unresolved. The
// type checker reports no error for it, because a mangled name is not a valid identifier.
func (b *cellCompiler) usesUntypedVariable(d *declaration) bool {
	return d.cellFileName == b.cell.fileName && slices.ContainsFunc(d.references, func(r *reference) bool {
		return r.ident.Name != r.name && b.program.Info.ObjectOf(r.ident) == nil
	})
}

// updateVariableTypes copies the types of the cell's variables from the last draft. It
// reports whether all types are valid, and whether any differs from the previous draft.
func (b *cellCompiler) updateVariableTypes() (isComplete, changed bool) {
	isComplete = true
	for id, obj := range b.program.Info.Defs {
		name, _, _ := strings.Cut(id.Name, syntheticMarker)
		v := b.cellVariables[name]
		if v == nil || obj == nil || v.mangledName != id.Name {
			continue
		}
		if containsInvalidType(obj.Type(), map[types.Type]bool{}) {
			isComplete = false
			continue
		}
		changed = changed || v.typ == nil || b.shapes.GetKey(v.typ) != b.shapes.GetKey(obj.Type())
		v.typ, v.storage = obj.Type(), new(vm.Variable)
		if old := b.previousVariables[name]; old != nil && b.shapes.GetKey(old.typ) == b.shapes.GetKey(v.typ) {
			v.storage = old.storage
		}
	}
	return isComplete, changed
}

// containsInvalidType reports whether t, or the definition of an interpreted type in t,
// has a component that the type checker could not determine.
func containsInvalidType(t types.Type, visited map[types.Type]bool) bool {
	t = types.Unalias(t)
	if named, ok := t.(*types.Named); ok && vm.IsInterpreted(named) && !visited[named.Origin()] {
		visited[named.Origin()] = true
		if containsInvalidType(named.Origin().Underlying(), visited) {
			return true
		}
	}
	return t == types.Typ[types.Invalid] || slices.ContainsFunc(registry.ListComponentTypes(t), func(part types.Type) bool { return containsInvalidType(part, visited) })
}

func (b *cellCompiler) linkProgram() error {
	s, p := b.session, b.program
	main := &vm.Package{Source: p.Source, Variables: b.result.bindVariables()}
	program := vm.Program{Main: main, Dependencies: s.answerLoader.listValidPackages(), EntryPoint: entryPointName}
	for _, v := range p.variables {
		main.Variables[v.mangledName] = v.storage
	}
	for _, v := range b.variables {
		program.LiveVariables = append(program.LiveVariables, v.storage)
	}
	fingerprint := b.computeFingerprint()
	program.HasChangedFunctions = fingerprint != s.linkedFingerprint || s.answerLoader.hasChanges
	program.Instrument = b.newProgramInstrumenter(program).instrumentProgram
	startFuncs, err := s.machine.Link(program)
	if err != nil {
		return err
	}
	s.linkedFingerprint = fingerprint
	s.answerLoader.markPackagesLinked(&s.machine, startFuncs)
	b.runFunc = func() {
		for _, d := range b.cell.declarations {
			for _, id := range listDeclaredVariables(d.node) {
				main.Variables[id.Name].Clear() // initialisers assume zeroed storage
			}
		}
		startFuncs[main]()
	}
	return nil
}

// computeFingerprint returns a string that is equal for two programs if they have the same
// declarations, bound to the same variable storage.
func (b *cellCompiler) computeFingerprint() string {
	var text strings.Builder
	for _, d := range b.program.declarations {
		if d == b.cell.statements || len(d.names) == 0 {
			continue
		}
		fmt.Fprint(&text, d.node.Pos(), " ")
		for _, r := range d.references {
			if v := b.variables[r.name]; v != nil && r.ident.Name != r.name {
				fmt.Fprintf(&text, "%p ", v.storage)
			}
		}
	}
	return text.String()
}

// commitToSession replaces the session's symbol table with the compiler's copy.
func (b *cellCompiler) commitToSession() {
	scope := b.program.Types.Scope()
	for _, v := range b.program.variables {
		v.typ = scope.Lookup(v.mangledName).Type()
	}
	for _, d := range b.declarations {
		if f, ok := d.node.(*ast.FuncDecl); ok && f.Recv != nil && d.staleReason == "" && b.staleReasons[d] != "" {
			// Warn, because removing a method such as String silently changes how values print.
			fmt.Fprintln(os.Stderr, b.formatStaleMessage(d))
		}
		d.staleReason = b.staleReasons[d]
	}
	for _, d := range b.cell.declarations {
		for _, r := range d.references {
			switch b.program.Info.Uses[r.ident].(type) {
			case *types.PkgName, *types.TypeName, *types.Func, *types.Builtin, *types.Nil:
				r.isResolved = true
			}
			r.isCellVariable = false
		}
		if len(d.names) > 0 {
			b.declarations = append(b.declarations, d)
		}
	}
	b.addInstances()
	b.session.symbols, b.session.scope = b.symbolTable, scope
}

// rollBackUnreachedVariables undoes the variable declarations of the statements that did
// not run.
func (b *cellCompiler) rollBackUnreachedVariables() {
	variables := b.session.symbols.variables
	last := slices.IndexFunc(b.steps, func(s *initStep) bool {
		return s.statementIndex >= 0 && s.statementIndex == b.result.reachedStatementCount-1
	})
	for _, unreached := range b.steps[last+1:] {
		for _, v := range unreached.variables {
			if variables[v.name] != v {
				continue
			}
			if delete(variables, v.name); b.previousVariables[v.name] != nil {
				variables[v.name] = b.previousVariables[v.name]
			}
		}
	}
}
