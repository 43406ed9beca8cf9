package eval

import (
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/broadphase/internal/lab/eval/registry"
)

// A program is a type-checked main package, assembled from the session's declarations and
// one cell.
type program struct {
	registry.Source
	declarations    []*declaration
	variables       []*variable
	referencedTypes []*types.Named // the types of earlier programs that this program refers to by name
	errors          []types.Error
}

// ignoredErrorPattern matches the compile errors that do not apply in a notebook.
var ignoredErrorPattern = regexp.MustCompile(`declared and not used|imported (as \S+ )?and not used|already declared through (dot-)?import|^\tother declaration`)

// typeCheck type-checks the cell together with the earlier declarations, and excludes
// earlier declarations that no longer compile. If isDraft is set, the variables of the
// cell's statements are local.
func (b *cellCompiler) typeCheck(isDraft bool) error {
	for {
		b.assembleProgram(isDraft)
		config := types.Config{
			Importer: b.session.answerLoader.newImporter(),
			Error: func(err error) {
				var e types.Error
				if errors.As(err, &e) && !ignoredErrorPattern.MatchString(e.Msg) {
					b.program.errors = append(b.program.errors, e)
				}
			},
		}
		_ = types.NewChecker(&config, registry.FileSet, b.program.Types, b.program.Info).Files(b.program.Files)
		if needsRecheck := b.resolveLiteralKeys() || b.markSupersededTypes() || b.excludeStaleDeclarations(isDraft); !needsRecheck {
			return b.collectDiagnostics(isDraft)
		}
	}
}

// assembleProgram builds b.program, with one synthetic file per declaration so that each
// declaration has its own imports.
func (b *cellCompiler) assembleProgram(isDraft bool) {
	p := &program{Source: registry.Source{Types: types.NewPackage("main", "main"), Info: registry.NewInfo()}}
	b.program = p
	p.declarations = slices.DeleteFunc(slices.Clone(b.declarations), func(d *declaration) bool { return b.staleReasons[d] != "" })
	p.declarations = append(append(p.declarations, b.cell.declarations...), b.cell.statements)
	needed, w := map[*variable]bool{}, &typeExprBuilder{cellCompiler: b, program: p}
	for _, d := range p.declarations {
		for _, r := range d.references {
			r.ident.Name = r.name
			if v := b.resolveVariable(d, r); v != nil {
				r.ident.Name, needed[v] = v.mangledName, true
			}
		}
		for key, id := range d.names {
			if id.Name = key[strings.Index(key, ".")+1:]; b.declarationByName[key] != d && d.cellFileName != b.cell.fileName {
				id.Name = "_" // a constant that was redeclared without the rest of its group
			}
		}
		node := d.node
		if f, ok := node.(*ast.FuncDecl); ok && isDraft && d.cellFileName != b.cell.fileName {
			node = &ast.FuncDecl{Recv: f.Recv, Name: f.Name, Type: f.Type} // a draft needs only the signature
		}
		if d == b.cell.statements && isDraft {
			node = b.prependReusedVariables(w)
		}
		p.Files = append(p.Files, newFile(node, d.imports))
	}

	declaredHere := map[string]bool{}
	for _, d := range b.cell.declarations {
		for _, id := range listDeclaredVariables(d.node) {
			declaredHere[id.Name] = true
		}
	}
	for _, v := range b.variables {
		needed[v] = needed[v] || v.typ != nil && containsInterpretedType(v.typ) // an interpreted type must be updated in every program
	}
	for v, isNeeded := range needed {
		if isNeeded && v.typ != nil {
			p.variables = append(p.variables, v)
			if !declaredHere[v.mangledName] {
				p.Files = append(p.Files, newFile(newVarDecl(v.mangledName, w.buildExpr(v.typ)), nil))
			}
		}
	}
	if !isDraft {
		p.Files = append(p.Files, b.result.declareVariables(w)...)
		p.Files = append(p.Files, b.declareInstances(w)...)
	}
}

// prependReusedVariables returns a copy of the cell's statement function that first
// declares b.reusedVariables, so that := assigns to them.
func (b *cellCompiler) prependReusedVariables(w *typeExprBuilder) ast.Decl {
	f, body := *b.cell.statements.node.(*ast.FuncDecl), *b.cell.getBody()
	for _, v := range b.reusedVariables {
		body.List = append([]ast.Stmt{&ast.DeclStmt{Decl: newVarDecl(v.mangledName, w.buildExpr(b.previousVariables[v.name].typ))}}, body.List...)
	}
	f.Body = &body
	return &f
}

// resolveVariable returns the notebook variable that the reference r in d resolves to, or
// nil.
func (b *cellCompiler) resolveVariable(d *declaration, r *reference) *variable {
	v := b.variables[r.name]
	switch {
	case r.isResolved || r.compositeLiteral != nil:
		return nil
	case r.isCellVariable || d.cellFileName != b.cell.fileName:
		return v
	case d == b.cell.statements:
		v = b.lookupBeforeDeclaration(r.name)
	case b.declarationByName[r.name] != nil && b.declarationByName[r.name].cellFileName == d.cellFileName:
		return nil // the cell's variable shadows the cell's function or type only in the statements
	}
	if v != nil && b.bypassesShadowing(d, r, v) {
		return nil
	}
	return v
}

// bypassesShadowing reports whether r is invalid as a use of v, but may be valid as a use
// of the object that v shadows. So `top := max(a, b)` still runs after a later cell's `max
// := 3`.
func (b *cellCompiler) bypassesShadowing(d *declaration, r *reference, v *variable) bool {
	isShadowing := b.declarationByName[r.name] != nil || types.Universe.Lookup(r.name) != nil
	switch {
	case r.selector != "" && d.imports[r.name] != "":
		if v.typ == nil {
			return true
		}
		member, _, _ := types.LookupFieldOrMethod(v.typ, true, b.program.Types, r.selector)
		return member == nil
	case r.isCallee && v.typ != nil:
		_, isFunc := v.typ.Underlying().(*types.Signature)
		return isShadowing && !isFunc
	}
	return isShadowing && (r.isCallee || r.isType)
}

// lookupBeforeDeclaration returns the variable that name resolves to in a statement that
// precedes every statement that declares name.
func (b *cellCompiler) lookupBeforeDeclaration(name string) *variable {
	if v := b.cellVariables[name]; v != nil && !slices.Contains(slices.Concat(b.variablesByStatement...), v) {
		return v
	}
	return b.previousVariables[name]
}

func newFile(node ast.Decl, imports map[string]string) *ast.File {
	f := &ast.File{Name: ast.NewIdent("main")}
	for _, name := range slices.Sorted(maps.Keys(imports)) {
		spec := &ast.ImportSpec{
			Name: &ast.Ident{NamePos: node.Pos(), Name: name},
			Path: &ast.BasicLit{ValuePos: node.Pos(), Kind: token.STRING, Value: strconv.Quote(imports[name])},
		}
		if name[0] == '.' {
			spec.Name.Name = "."
		}
		f.Decls = append(f.Decls, &ast.GenDecl{Tok: token.IMPORT, Specs: []ast.Spec{spec}})
	}
	f.Decls = append(f.Decls, node)
	return f
}

func newVarDecl(name string, typ ast.Expr) ast.Decl {
	return &ast.GenDecl{Tok: token.VAR, Specs: []ast.Spec{&ast.ValueSpec{Names: []*ast.Ident{ast.NewIdent(name)}, Type: typ}}}
}

// resolveLiteralKeys finds the composite literal keys that type checking has shown not to
// be field names, and reports whether any of them resolves to a variable.
func (b *cellCompiler) resolveLiteralKeys() (found bool) {
	for _, d := range b.program.declarations {
		for _, r := range d.references {
			if r.compositeLiteral == nil || b.program.Info.TypeOf(r.compositeLiteral) == nil {
				continue
			}
			t := b.program.Info.TypeOf(r.compositeLiteral).Underlying()
			if p, ok := t.(*types.Pointer); ok {
				t = p.Elem().Underlying()
			}
			field, _ := b.program.Info.Uses[r.ident].(*types.Var)
			switch t.(type) {
			case *types.Struct, *types.Basic:
			default:
				if field == nil || !field.IsField() {
					r.compositeLiteral = nil
					found = found || b.resolveVariable(d, r) != nil
				}
			}
		}
	}
	return found
}

// markSupersededTypes records the variable types that have been redeclared with a
// different shape, and reports whether there are any. Such a variable keeps its old type.
func (b *cellCompiler) markSupersededTypes() (found bool) {
	for _, old := range b.program.referencedTypes {
		if latest := b.lookupCurrentType(old, b.program); latest == nil || b.shapes.GetKey(latest.Type()) != b.shapes.GetKey(old) {
			b.supersededShapes[b.shapes.GetKey(old)], found = true, true
		}
	}
	return found
}

// excludeStaleDeclarations removes the earlier cells' declarations and generic instances
// that have type errors, and reports whether it removed any.
func (b *cellCompiler) excludeStaleDeclarations(isDraft bool) (found bool) {
	for _, e := range b.program.errors {
		for key, in := range b.instances {
			if in.pos == e.Pos {
				delete(b.instances, key)
				found = true
			}
		}
		for _, d := range b.program.declarations {
			if d.cellFileName != b.cell.fileName && d.containsPos(e.Pos) && b.staleReasons[d] == "" && (!isDraft || !b.isDraftArtifact(e)) {
				b.staleReasons[d], found = e.Msg, true
			}
		}
	}
	return found
}

// isDraftArtifact reports whether e may be a spurious error that only a draft pass
// produces.
func (b *cellCompiler) isDraftArtifact(e types.Error) bool {
	if strings.HasSuffix(e.Msg, "missing function body") {
		return true
	}
	if last := b.findLastExpression(); last != nil && last.Pos() <= e.Pos && e.Pos < last.End() && strings.HasSuffix(e.Msg, "is not used") {
		return true
	}
	return strings.HasPrefix(e.Msg, "undefined: ") && strings.Contains(e.Msg, syntheticMarker)
}
