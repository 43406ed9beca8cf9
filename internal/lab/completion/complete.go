package completion

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// A Result lists the candidates to replace the code points from Start to End.
type Result struct {
	Start, End int
	Matches    []Match
}

// A Match is one completion candidate. Kind is one of JupyterLab's completion types, which
// selects the colour.
type Match struct{ Text, Kind, Type string }

// cursorPlaceholder is a letter inserted at the cursor, so that an empty identifier parses.
const cursorPlaceholder = "ǃ"

// Complete returns the names that start with the identifier prefix before cursor, ignoring
// case.
func (h *Completer) Complete(code string, cursor int) Result {
	offset := toByteOffset(code, cursor)
	from, _ := findIdentifierBounds(code, offset)
	var matches []Match
	if text, isInText := findCommentOrLiteral(code, offset); !isInText {
		matches = h.typeCheckCell(parseIncompleteCell(code[:offset]+cursorPlaceholder, code[offset:]), from).listCandidates()
	} else if text.Token == token.STRING && isInImport(code, offset) {
		from = text.startOffset + 1
		for _, path := range h.notebook.ListImportPaths() {
			matches = append(matches, Match{Text: path, Kind: "module"})
		}
	}
	prefix := strings.ToLower(code[from:offset])
	matches = slices.DeleteFunc(matches, func(m Match) bool {
		return !strings.HasPrefix(strings.ToLower(m.Text), prefix) || m.Text == "_" || strings.Contains(m.Text, cursorPlaceholder)
	})
	slices.SortStableFunc(matches, func(a, b Match) int { return strings.Compare(a.Text, b.Text) })
	matches = slices.CompactFunc(matches, func(a, b Match) bool { return a.Text == b.Text })
	return Result{countCodePoints(code, from), countCodePoints(code, offset), matches}
}

// findCommentOrLiteral returns the comment or literal that would contain a letter inserted
// at offset.
func findCommentOrLiteral(code string, offset int) (lexeme, bool) {
	for _, l := range scanTokens(code[:offset] + "x") {
		isText := l.Token == token.COMMENT || l.IsLiteral() && l.Token != token.IDENT
		if isText && l.startOffset < offset && offset <= l.endOffset {
			return l, true
		}
	}
	return lexeme{}, false
}

func isInImport(code string, offset int) bool {
	all := splitStatements(code[:offset])
	return len(all) > 0 && all[len(all)-1][0].Token == token.IMPORT
}

func (s *cursorContext) listCandidates() (matches []Match) {
	var found []types.Object
	if selector, ok := s.getParentNode().(*ast.SelectorExpr); ok && selector.Sel == s.enclosingNodes[0] {
		found = s.listMembers(selector.X)
	} else {
		found = append(s.listLiteralKeys(), s.listVisibleObjects()...)
		for keyword := token.BREAK; keyword.IsKeyword(); keyword++ {
			matches = append(matches, Match{Text: keyword.String(), Kind: "keyword"})
		}
	}
	for _, obj := range found {
		matches = append(matches, newMatch(obj))
	}
	return matches
}

// listVisibleObjects returns the objects that are in scope at the cursor.
func (s *cursorContext) listVisibleObjects() (found []types.Object) {
	inner := s.pkg.Scope().Innermost(s.pos)
	if inner == nil {
		inner = s.pkg.Scope()
	}
	for scope := inner; scope != nil; scope = scope.Parent() {
		for _, name := range scope.Names() {
			if _, obj := inner.LookupParent(name, s.pos); obj != nil {
				found = append(found, obj)
			} else if obj := s.pkg.Scope().Lookup(name); obj != nil { // declared by an earlier cell, so its position is not in this file set
				found = append(found, obj)
			}
		}
	}
	return found
}

// listLiteralKeys returns the accessible fields of the struct literal that directly
// encloses the cursor.
func (s *cursorContext) listLiteralKeys() (found []types.Object) {
	if literal, ok := s.getParentNode().(*ast.CompositeLit); ok && literal.Type != s.enclosingNodes[0] {
		for _, f := range listFields(s.inferType(literal)) {
			if f.Exported() || isNotebookPackage(f.Pkg()) {
				found = append(found, f)
			}
		}
	}
	return found
}

// listMembers returns the objects that are valid as Sel in the selector x.Sel.
func (s *cursorContext) listMembers(x ast.Expr) (found []types.Object) {
	if name, ok := x.(*ast.Ident); ok {
		if imported, ok := s.resolveIdent(name).(*types.PkgName); ok {
			return slices.DeleteFunc(listObjects(imported.Imported().Scope()), func(obj types.Object) bool { return !obj.Exported() })
		}
	}
	t := s.inferType(x)
	if t == nil {
		return nil
	}
	names := listFieldNames(t, map[*types.Var]bool{})
	for _, method := range typeutil.IntuitiveMethodSet(t, nil) {
		names = append(names, method.Obj().Name())
	}
	for _, name := range names {
		if obj, _, _ := types.LookupFieldOrMethod(t, true, s.pkg, name); obj != nil {
			found = append(found, obj)
		}
	}
	return found
}

// resolveIdent returns the object that name denotes, or nil.
func (s *cursorContext) resolveIdent(name *ast.Ident) types.Object {
	if s.ObjectOf(name) == nil {
		s.inferType(name)
	}
	return s.ObjectOf(name)
}

// listFields returns the fields of t, if t is a struct or a pointer to a struct.
func listFields(t types.Type) []*types.Var {
	if t == nil {
		return nil
	}
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if structType, ok := t.Underlying().(*types.Struct); ok {
		return slices.Collect(structType.Fields())
	}
	return nil
}

// listFieldNames returns the field names of t, including promoted fields.
func listFieldNames(t types.Type, seen map[*types.Var]bool) (names []string) {
	for _, f := range listFields(t) {
		names = append(names, f.Name())
		if f.Embedded() && !seen[f] {
			seen[f] = true
			names = append(names, listFieldNames(f.Type(), seen)...)
		}
	}
	return names
}

func newMatch(obj types.Object) Match {
	switch obj.(type) {
	case *types.PkgName:
		return Match{obj.Name(), "module", ""}
	case *types.TypeName:
		return Match{obj.Name(), "class", ""}
	case *types.Builtin:
		return Match{obj.Name(), "function", ""}
	case *types.Func:
		return Match{obj.Name(), "function", types.TypeString(obj.Type(), qualifyPackage)}
	}
	return Match{obj.Name(), "instance", types.TypeString(obj.Type(), qualifyPackage)}
}
