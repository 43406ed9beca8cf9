package completion

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// Inspect returns the declaration and doc comment of the identifier at cursor, and of the
// function whose argument list contains it. It returns "" if there is neither.
func (h *Completer) Inspect(code string, cursor int) string {
	from, to := findIdentifierBounds(code, toByteOffset(code, cursor))
	before := code[:to]
	if _, isInText := findCommentOrLiteral(code, to); from == to && !isInText {
		if strings.HasSuffix(before, ")") { // the cursor follows a call expression
			from, before = from-1, before[:to-1]
		} else {
			before += cursorPlaceholder
		}
	}
	s := h.typeCheckCell(parseIncompleteCell(before, code[min(to, len(before)):]), from)
	var texts []string
	if name, ok := s.enclosingNodes[0].(*ast.Ident); ok {
		texts = append(texts, h.describeIdent(s, name))
	}
	for _, node := range s.enclosingNodes {
		if _, isBlock := node.(*ast.BlockStmt); isBlock {
			break
		}
		if call, ok := node.(*ast.CallExpr); ok && call.Lparen < s.pos {
			if _, isFunction := s.ObjectOf(getCalleeIdent(s.enclosingNodes[0])).(*types.Func); !isFunction {
				texts = append(texts, h.describeIdent(s, getCalleeIdent(call.Fun)))
			}
			break
		}
	}
	texts = slices.DeleteFunc(texts, func(text string) bool { return text == "" })
	return strings.ReplaceAll(strings.Join(texts, "\n\n"), cursorPlaceholder, "")
}

// getCalleeIdent returns F if n is one of the expressions F, x.F and F[T], and otherwise nil.
func getCalleeIdent(n ast.Node) *ast.Ident {
	switch n := n.(type) {
	case *ast.Ident:
		return n
	case *ast.SelectorExpr:
		return n.Sel
	case *ast.IndexExpr:
		return getCalleeIdent(n.X)
	case *ast.IndexListExpr:
		return getCalleeIdent(n.X)
	}
	return nil
}

func (h *Completer) describeIdent(s *cursorContext, name *ast.Ident) string {
	if name == nil || name.Name == cursorPlaceholder {
		return ""
	}
	obj := s.ObjectOf(name)
	if obj == nil {
		return ""
	}
	if imported, ok := obj.(*types.PkgName); ok {
		pkg := imported.Imported()
		return docEntry{"package " + pkg.Name() + ` // import "` + pkg.Path() + `"`, h.loadDocIndex(pkg.Path())[""].doc}.String()
	}
	var found docEntry
	switch key := s.getDocKey(name); {
	case obj.Pkg() == nil:
		found = h.loadDocIndex("builtin")[key]
	case isNotebookPackage(obj.Pkg()):
		declaredNames := docIndex{}
		declaredNames.addFile(s.fset, s.declarations.File)
		if found = declaredNames[key]; found == (docEntry{}) {
			found = h.cellDocs[key]
		}
	default:
		found = h.loadDocIndex(obj.Pkg().Path())[key]
	}
	if found.declaration == "" {
		found.declaration = types.ObjectString(obj, qualifyPackage)
		if c, ok := obj.(*types.Const); ok {
			found.declaration += " = " + c.Val().String()
		}
	}
	return found.String()
}

// getDocKey returns the key of name in the [docIndex] of its package.
func (s *cursorContext) getDocKey(name *ast.Ident) string {
	var owner types.Type
	switch obj := s.ObjectOf(name).(type) {
	case *types.Func:
		if recv := obj.Signature().Recv(); recv != nil {
			owner = recv.Type()
		}
	case *types.Var:
		if !obj.IsField() && isNotebookPackage(obj.Pkg()) {
			return "variable " + name.Name // matches no entry, not even that of an earlier function with this name
		}
		for selector, selection := range s.Selections {
			if selector.Sel == name {
				owner = selection.Recv()
				for _, i := range selection.Index()[:len(selection.Index())-1] {
					owner = listFields(owner)[i].Type()
				}
			}
		}
	}
	if pointer, ok := owner.(*types.Pointer); ok {
		owner = pointer.Elem()
	}
	if named, ok := types.Unalias(owner).(*types.Named); ok {
		return named.Obj().Name() + "." + name.Name
	}
	return name.Name
}
