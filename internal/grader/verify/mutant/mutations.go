package mutant

import (
	"go/ast"
	"go/token"
	"go/types"
	"strconv"
)

// A mutation replaces the source range [start, end).
type mutation struct {
	start, end   token.Pos
	displayText  string
	compiledText string // set if displayText could leave a variable or an import unused
}

// substitutions maps each operator or identifier to those that a student might write by mistake.
var substitutions = map[string][]string{
	"<": {"<=", ">"}, "<=": {"<", ">="}, ">": {">=", "<"}, ">=": {">", "<="}, "==": {"!="}, "!=": {"=="},
	"&&": {"||"}, "||": {"&&"},
	"+": {"-"}, "-": {"+"}, "*": {"/"}, "/": {"*"}, "%": {"/"},
	"&": {"|"}, "|": {"&"}, "^": {"|"}, "&^": {"&"}, "<<": {">>"}, ">>": {"<<"},
	"+=": {"-=", "="}, "-=": {"+="}, "*=": {"/="}, "/=": {"*="}, "|=": {"="}, "&=": {"="}, "++": {"--"}, "--": {"++"},
	"break": {"continue"}, "continue": {"break"}, "true": {"false"}, "false": {"true"},
	"min": {"max"}, "max": {"min"}, "Min": {"Max"}, "Max": {"Min"}, "Floor": {"Trunc"}, "Ceil": {"Floor"},
}

func (f typedFile) listMutations(node, parent ast.Node) (mutations []mutation) {
	switch node := node.(type) {
	case *ast.Ident:
		if f.info.Uses[node] != nil {
			mutations = substituteToken(node.Pos(), node.Name)
		}
	case *ast.BasicLit:
		mutations = mutateIntegerLiteral(node)
	case *ast.UnaryExpr:
		if node.Op == token.NOT || node.Op == token.SUB {
			mutations = []mutation{replaceNode(node, f.getText(node.X), "")}
		}
	case *ast.BinaryExpr:
		mutations = append(substituteToken(node.OpPos, node.Op.String()), f.dropOperands(node)...)
	case *ast.AssignStmt:
		mutations = substituteToken(node.TokPos, node.Tok.String())
	case *ast.IncDecStmt:
		mutations = substituteToken(node.TokPos, node.Tok.String())
	case *ast.BranchStmt:
		mutations = substituteToken(node.TokPos, node.Tok.String())
	case *ast.IfStmt:
		mutations = []mutation{replaceNode(node.Cond, "true", "true || ("+f.getText(node.Cond)+")")}
	case *ast.RangeStmt:
		mutations = f.dropLastIteration(node.X)
	}
	if isRemovableStatement(node, parent) {
		mutations = append(mutations, replaceNode(node, "", "if false { "+f.getText(node)+" }"))
	}
	return mutations
}

func replaceNode(node ast.Node, displayText, compiledText string) mutation {
	return mutation{node.Pos(), node.End(), displayText, compiledText}
}

func substituteToken(position token.Pos, text string) (mutations []mutation) {
	for _, other := range substitutions[text] {
		mutations = append(mutations, mutation{start: position, end: position + token.Pos(len(text)), displayText: other})
	}
	return mutations
}

// mutateIntegerLiteral returns the off-by-one mutations of literal that are not negative.
func mutateIntegerLiteral(literal *ast.BasicLit) (mutations []mutation) {
	n, err := strconv.ParseInt(literal.Value, 0, 64)
	if err != nil {
		return nil
	}
	for _, other := range []int64{n + 1, n - 1} {
		if other >= 0 {
			mutations = append(mutations, replaceNode(literal, strconv.FormatInt(other, 10), ""))
		}
	}
	return mutations
}

// dropOperands returns the mutations that remove either operand of e, an && or || expression.
func (f typedFile) dropOperands(e *ast.BinaryExpr) []mutation {
	neutralPrefix, ok := map[token.Token]string{token.LAND: "(true || ", token.LOR: "(false && "}[e.Op]
	if !ok {
		return nil
	}
	x, y, op := f.getText(e.X), f.getText(e.Y), e.Op.String()
	return []mutation{
		replaceNode(e, x, x+op+neutralPrefix+"("+y+"))"),
		replaceNode(e, y, neutralPrefix+"("+x+"))"+op+y),
	}
}

// dropLastIteration returns the mutation that skips the last iteration of a range loop over operand, an
// integer or a slice.
func (f typedFile) dropLastIteration(operand ast.Expr) []mutation {
	if _, isLiteral := operand.(*ast.BasicLit); isLiteral {
		return nil // covered by mutateIntegerLiteral
	}
	x := f.getText(operand)
	switch t := f.info.TypeOf(operand).Underlying().(type) {
	case *types.Basic:
		if t.Info()&types.IsInteger != 0 {
			return []mutation{replaceNode(operand, x+" - 1", "")}
		}
	case *types.Slice:
		if _, isName := operand.(*ast.Ident); isName {
			return []mutation{replaceNode(operand, x+"[:max(0, len("+x+")-1)]", "")}
		}
	}
	return nil
}

// isRemovableStatement reports whether node is a direct child of a block or a case clause, contains no
// block and declares nothing.
func isRemovableStatement(node, parent ast.Node) bool {
	switch parent.(type) {
	case *ast.BlockStmt, *ast.CaseClause:
	default:
		return false
	}
	switch node := node.(type) {
	case *ast.AssignStmt:
		return node.Tok != token.DEFINE
	case *ast.ExprStmt, *ast.IncDecStmt, *ast.BranchStmt, *ast.ReturnStmt, *ast.DeferStmt, *ast.GoStmt, *ast.SendStmt:
		return true
	}
	return false
}
