package eval

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
	"strings"

	"example.com/broadphase/internal/lab/eval/registry"
)

// A cell is the parsed source of one notebook cell.
type cell struct {
	fileName     string // the synthetic file name in token positions
	imports      []*ast.ImportSpec
	declarations []*declaration
	statements   *declaration // the statements, wrapped in one function
}

// A declaration is a function, a method, a type, or a group of constants or variables.
type declaration struct {
	node         ast.Decl
	cellFileName string
	// names contains the declared identifiers. A method's key is "Type.Method".
	names map[string]*ast.Ident
	// references lists the identifiers that may resolve to a package-level object.
	references []*reference
	imports    map[string]string // the imports that it uses: package name → path
	// staleReason is the compile error that a later cell's change caused, or "".
	staleReason string
}

// A reference is a late-bound identifier. It resolves to the notebook variable with that
// name if one exists, and otherwise by Go's scope rules.
type reference struct {
	ident *ast.Ident
	name  string
	// isCellVariable is set if ident resolves to a variable that the cell's statements
	// declare.
	isCellVariable bool
	// isResolved is set once ident has resolved to an import, a type, a function or a
	// built-in. A later variable then shadows the name only in later code, as in Go.
	isResolved bool
	// compositeLiteral is the literal in which ident is a key, and so may be a field name, or
	// nil.
	compositeLiteral *ast.CompositeLit
	isCallee         bool   // ident is the function of a call
	isType           bool   // ident is in a position that requires a type
	selector         string // Sel in the expression ident.Sel, or ""
}

func parseCell(name, code string) (*cell, error) {
	parts := SplitCell(code)
	if parts.PackageName != "" && parts.PackageName != "main" {
		return nil, fmt.Errorf("this cell begins with `package %s`, so it looks like an exercise that has lost its first line. "+
			"Put `%%%%exercise ID` back above it, with the ID from the exercise's heading. To run it as a plain cell, delete `package %[1]s`", parts.PackageName)
	}
	var syntaxErrors scanner.ErrorList
	parse := func(before, text, after string) *ast.File {
		file, err := parser.ParseFile(registry.FileSet, name, "package main;"+before+"/*line "+name+":1:1*/"+text+after, 0)
		if list, ok := errors.AsType[scanner.ErrorList](err); ok {
			syntaxErrors = append(syntaxErrors, list[0]) // later errors are mostly follow-on errors
		}
		return file
	}
	imports := parse("", parts.Imports, "")
	declarations := parse("", parts.Declarations, "")
	statements := parse("func _() {", parts.Statements, "\n}")
	if f := statements.Decls[0].(*ast.FuncDecl); f.Body.Rbrace.IsValid() && f.End() < statements.FileEnd {
		syntaxErrors.Add(registry.FileSet.Position(f.Body.Rbrace), "unexpected }")
	}
	for _, d := range declarations.Decls {
		if f, ok := d.(*ast.FuncDecl); ok && f.Body == nil && syntaxErrors == nil {
			syntaxErrors.Add(registry.FileSet.Position(f.Name.Pos()), "missing function body")
		}
	}
	if syntaxErrors != nil {
		syntaxErrors.Sort()
		return nil, syntaxErrors[0]
	}

	c := &cell{fileName: name, imports: imports.Imports, statements: &declaration{node: statements.Decls[0], cellFileName: name}}
	c.statements.findReferences(c.makeTopLevelVariablePredicate())
	c.splitVarDeclarations()
	c.statements.node.(*ast.FuncDecl).Name.Name = entryPointName
	isGlobal := func(id *ast.Ident) bool { return declarations.Scope.Lookup(id.Name) == id.Obj }
	for _, node := range splitTypeGroups(declarations.Decls) {
		d := &declaration{node: node, cellFileName: name, names: collectDeclaredNames(node)}
		d.findReferences(isGlobal)
		c.declarations = append(c.declarations, d)
	}
	return c, nil
}

func (c *cell) getBody() *ast.BlockStmt { return c.statements.node.(*ast.FuncDecl).Body }

// makeTopLevelVariablePredicate returns a function that reports whether an identifier
// refers to a variable that the cell's statements declare outside any block.
func (c *cell) makeTopLevelVariablePredicate() func(*ast.Ident) bool {
	var objects []any
	for _, stmt := range c.getBody().List {
		for _, id := range listDeclaredVariables(stmt) {
			objects = append(objects, id.Obj)
		}
	}
	return func(id *ast.Ident) bool { return slices.Contains(objects, any(id.Obj)) }
}

// listDeclaredVariables returns the identifiers that node, a := statement or a var declaration, declares,
// without blank identifiers.
func listDeclaredVariables(node ast.Node) (names []*ast.Ident) {
	switch node := node.(type) {
	case *ast.AssignStmt:
		for _, e := range node.Lhs {
			if id, ok := e.(*ast.Ident); ok && node.Tok == token.DEFINE {
				names = append(names, id)
			}
		}
	case *ast.DeclStmt:
		return listDeclaredVariables(node.Decl)
	case *ast.GenDecl:
		for _, spec := range node.Specs {
			if node.Tok == token.VAR {
				names = append(names, spec.(*ast.ValueSpec).Names...)
			}
		}
	}
	return slices.DeleteFunc(names, func(id *ast.Ident) bool { return id.Name == "_" })
}

// splitTypeGroups splits the grouped type declarations in decls, so that each type can be redeclared
// separately.
func splitTypeGroups(decls []ast.Decl) (list []ast.Decl) {
	for _, d := range decls {
		if group, ok := d.(*ast.GenDecl); ok && group.Tok == token.TYPE {
			for _, spec := range group.Specs {
				list = append(list, &ast.GenDecl{TokPos: spec.Pos(), Tok: token.TYPE, Specs: []ast.Spec{spec}})
			}
		} else {
			list = append(list, d)
		}
	}
	return list
}

// collectDeclaredNames returns the functions, methods, types and constants that node
// declares for later cells. Variables are tracked separately.
func collectDeclaredNames(node ast.Decl) map[string]*ast.Ident {
	names := map[string]*ast.Ident{}
	switch node := node.(type) {
	case *ast.FuncDecl:
		if node.Recv == nil || len(node.Recv.List) == 0 {
			names[node.Name.Name] = node.Name
			break
		}
		for n := range ast.Preorder(node.Recv.List[0].Type) {
			if receiver, ok := n.(*ast.Ident); ok {
				names[receiver.Name+"."+node.Name.Name] = node.Name
				break
			}
		}
	case *ast.GenDecl:
		for _, spec := range node.Specs {
			if t, ok := spec.(*ast.TypeSpec); ok {
				names[t.Name.Name] = t.Name
			} else if v, ok := spec.(*ast.ValueSpec); ok && node.Tok == token.CONST {
				for _, id := range v.Names {
					names[id.Name] = id
				}
			}
		}
	}
	delete(names, "_")
	delete(names, "init")
	return names
}

// findReferences fills d.references. It uses the parser's syntactic object resolution,
// which needs no type information and so can precede type checking.
func (d *declaration) findReferences(isGlobal func(*ast.Ident) bool) {
	ast.PreorderStack(d.node, nil, func(n ast.Node, stack []ast.Node) bool {
		id, ok := n.(*ast.Ident)
		if !ok || id.Name == "_" || id.Obj != nil && !isGlobal(id) {
			return true
		}
		r := &reference{ident: id, name: id.Name, isCellVariable: id.Obj != nil && id.Obj.Kind == ast.Var, isType: isTypePosition(id, stack)}
		switch parent := stack[len(stack)-1].(type) {
		case *ast.SelectorExpr:
			r.selector, ok = parent.Sel.Name, parent.X == id
		case *ast.CallExpr:
			r.isCallee = parent.Fun == id
		case *ast.KeyValueExpr:
			if parent.Key == id {
				r.compositeLiteral, _ = stack[len(stack)-2].(*ast.CompositeLit)
			}
		case *ast.FuncDecl:
			ok = false
		case *ast.TypeSpec:
			ok = parent.Name != id
		case *ast.Field:
			ok = parent.Type == id
		case *ast.ValueSpec:
			ok = r.isCellVariable || !slices.Contains(parent.Names, id)
		}
		if ok {
			d.references = append(d.references, r)
		}
		return true
	})
}

// isTypePosition reports whether the syntax of ancestors requires e to be a type.
func isTypePosition(e ast.Expr, ancestors []ast.Node) bool {
	switch parent := ancestors[len(ancestors)-1].(type) {
	case *ast.StarExpr:
		return isTypePosition(parent, ancestors[:len(ancestors)-1])
	case *ast.Field, *ast.MapType, *ast.ChanType, *ast.Ellipsis, *ast.TypeSpec:
		return true
	case *ast.ArrayType:
		return parent.Elt == e
	case *ast.CompositeLit:
		return parent.Type == e
	case *ast.ValueSpec:
		return parent.Type == e
	case *ast.TypeAssertExpr:
		return parent.Type == e
	}
	return false
}

// refersTo reports whether d refers to name, including as a method's receiver type.
func (d *declaration) refersTo(name string) bool {
	name, _, _ = strings.Cut(name, ".")
	return slices.ContainsFunc(d.references, func(r *reference) bool { return r.name == name })
}

func (d *declaration) containsPos(pos token.Pos) bool {
	return d.node.Pos() <= pos && pos <= d.node.End()
}
