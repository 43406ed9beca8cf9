package completion

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/astutil"
)

// A cursorContext is a position in a type-checked cell.
type cursorContext struct {
	*parsedCell
	types.Info
	pkg            *types.Package
	pos            token.Pos
	enclosingNodes []ast.Node // the AST nodes that contain pos, innermost first
}

func (h *Completer) typeCheckCell(d *parsedCell, offset int) *cursorContext {
	if d.hasPackageClause {
		return h.typeCheckCellInScope(nil, d, offset)
	}
	detachMethods(d.declarations.File)
	earlierObjects := h.notebook.ListObjects()
	s := h.typeCheckCellInScope(earlierObjects, d, offset)
	if !d.isDeclarationByte[offset] {
		return s
	}
	// The variables that a cell's statements declare are visible in its functions.
	var variables []types.Object
	for _, decl := range d.statements.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok && s.Scopes[f.Type] != nil {
			for _, v := range listObjects(s.Scopes[f.Type]) {
				variables = append(variables, types.NewVar(token.NoPos, v.Pkg(), v.Name(), v.Type()))
			}
		}
	}
	return h.typeCheckCellInScope(append(variables, earlierObjects...), d, offset)
}

// typeCheckCellInScope type-checks d with the predeclared objects in its package scope. If two
// objects have the same name, the first takes precedence.
func (h *Completer) typeCheckCellInScope(predeclared []types.Object, d *parsedCell, offset int) *cursorContext {
	s := &cursorContext{parsedCell: d, pkg: types.NewPackage("main", d.declarations.Name.Name), Info: types.Info{
		Types:      map[ast.Expr]types.TypeAndValue{},
		Defs:       map[*ast.Ident]types.Object{},
		Uses:       map[*ast.Ident]types.Object{},
		Scopes:     map[ast.Node]*types.Scope{},
		Selections: map[*ast.SelectorExpr]*types.Selection{},
	}}
	declaredNames := collectDeclaredNames(d.declarations.File)
	for _, obj := range predeclared {
		if imported, ok := obj.(*types.PkgName); ok {
			obj = types.NewPkgName(token.NoPos, s.pkg, imported.Name(), imported.Imported())
		}
		if !declaredNames[obj.Name()] {
			s.pkg.Scope().Insert(obj)
		}
	}
	files := []*ast.File{d.declarations.File}
	if !d.hasPackageClause {
		files = append(files, d.statements.File)
	}
	config := types.Config{Importer: h.notebook, Error: func(error) {}}
	_ = types.NewChecker(&config, d.fset, s.pkg, &s.Info).Files(files) // errors are expected in an incomplete cell
	file, pos := d.locateOffset(offset)
	s.pos = pos
	s.enclosingNodes, _ = astutil.PathEnclosingInterval(file, pos, pos)
	return s
}

// collectDeclaredNames returns the package-level names that file declares.
func collectDeclaredNames(file *ast.File) map[string]bool {
	names := map[string]bool{}
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			names[n.Name.Name] = names[n.Name.Name] || n.Recv == nil
		case *ast.TypeSpec:
			names[n.Name.Name] = true
		case *ast.ValueSpec:
			for _, name := range n.Names {
				names[name.Name] = true
			}
		default:
			return true
		}
		return false
	})
	return names
}

// detachMethods rewrites the methods in file on earlier cells' types as plain functions, because the type
// checker treats those types as non-local.
func detachMethods(file *ast.File) {
	declaredNames := collectDeclaredNames(file)
	for _, decl := range file.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok && f.Recv != nil && !declaredNames[getReceiverName(f)] {
			f.Type.Params.List = slices.Concat(f.Recv.List, f.Type.Params.List)
			f.Recv, f.Name = nil, &ast.Ident{NamePos: f.Name.Pos(), Name: "_"}
		}
	}
}

// getReceiverName returns the name of the receiver type of f, or "" if f is not a method.
func getReceiverName(f *ast.FuncDecl) string {
	if f.Recv != nil && len(f.Recv.List) > 0 {
		for n := range ast.Preorder(f.Recv.List[0].Type) {
			if name, ok := n.(*ast.Ident); ok {
				return name.Name
			}
		}
	}
	return ""
}

func listObjects(scope *types.Scope) (all []types.Object) {
	for _, name := range scope.Names() {
		all = append(all, scope.Lookup(name))
	}
	return all
}

// getParentNode returns the parent of the innermost enclosing node, or nil.
func (s *cursorContext) getParentNode() ast.Node {
	if len(s.enclosingNodes) < 2 {
		return nil
	}
	return s.enclosingNodes[1]
}

// inferType returns the type of e. It type-checks e separately if the checker skipped it
// after an error.
func (s *cursorContext) inferType(e ast.Expr) types.Type {
	if s.TypeOf(e) == nil {
		_ = types.CheckExpr(s.fset, s.pkg, e.Pos(), e, &s.Info)
	}
	return s.TypeOf(e)
}

// qualifyPackage is a [types.Qualifier] that formats the name of pkg as it appears in a cell.
func qualifyPackage(pkg *types.Package) string {
	if isNotebookPackage(pkg) {
		return ""
	}
	return pkg.Name()
}

func isNotebookPackage(pkg *types.Package) bool { return pkg != nil && pkg.Path() == "main" }
