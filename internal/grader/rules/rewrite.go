package rules

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// deterministicAlias is the import name of package deterministic in a rewritten answer.
const deterministicAlias = ReservedPrefix + "Deterministic"

// A textEdit replaces the range [start, end) of an answer's source with text.
type textEdit struct {
	startOffset, endOffset token.Pos
	text                   string
}

func newInsertion(position token.Pos, text string) textEdit {
	return textEdit{position, position, text}
}

// rewriteSource applies edits to source, and redirects every map iteration to the package at path. It
// returns nil if there is no change. Line numbers are preserved.
func (u typedFile) rewriteSource(source []byte, path string, edits []textEdit) []byte {
	const name = deterministicAlias
	var tail string
	offset := func(p token.Pos) int { return u.fileSet.PositionFor(p, false).Offset }
	ast.PreorderStack(u.file, nil, func(node ast.Node, stack []ast.Node) bool {
		switch node := node.(type) {
		case *ast.RangeStmt:
			if isMap(u.info.TypeOf(node.X)) {
				edits = append(edits, textEdit{node.X.Pos(), node.X.Pos(), name + ".All("}, textEdit{node.X.End(), node.X.End(), ")"})
			}
		case *ast.Ident:
			if f, ok := u.info.Uses[node].(*types.Func); ok && slices.Contains([]string{"maps.All", "maps.Keys", "maps.Values"}, f.FullName()) {
				qualifier := ""
				if selector, ok := stack[len(stack)-1].(*ast.SelectorExpr); ok && selector.Sel == node {
					qualifier = types.ExprString(selector.X) + "."
					edits = append(edits, textEdit{selector.X.Pos(), selector.X.End(), name})
				} else {
					edits = append(edits, textEdit{node.Pos(), node.Pos(), name + "."})
				}
				tail += fmt.Sprintf("\nvar _ %[1]sUsed = %[2]sClone[%[1]sMap]", ReservedPrefix, qualifier) // prevents an unused import
			}
		}
		return true
	})
	if len(edits) == 0 {
		return nil
	}
	edits = append(edits, textEdit{u.file.Name.End(), u.file.Name.End(), fmt.Sprintf("; import %s %q", name, path)})
	slices.SortStableFunc(edits, func(a, b textEdit) int { return cmp.Compare(a.startOffset, b.startOffset) })
	source = slices.Clone(source)
	for _, e := range slices.Backward(edits) {
		source = slices.Replace(source, offset(e.startOffset), offset(e.endOffset), []byte(e.text)...)
	}
	return fmt.Appendf(source, "%s\ntype (%[2]sUsed interface{}; %[2]sMap map[struct{}]struct{})\n", tail, ReservedPrefix)
}

// isMap reports whether t is a map type, or a type parameter constrained to map types.
func isMap(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Map:
		return true
	case *types.Union:
		return isMap(t.Term(0).Type())
	case *types.Interface:
		return slices.ContainsFunc(slices.Collect(t.EmbeddedTypes()), isMap)
	}
	return false
}
