package similarity

import (
	"fmt"
	"go/ast"
	"go/token"
	"strings"
)

func (x *featureExtractor) visitFunction(signature *ast.FuncType, body *ast.BlockStmt) {
	outerResults := x.namedResults
	x.namedResults = listNames(signature.Results)
	ast.Inspect(body, x.visitStatement)
	x.namedResults = outerResults
}

// visitStatement records the features of one statement, and reports whether to visit its children. Blocks, else
// branches and continue statements have no features, and negation is stripped from conditions, so inverting an
// if statement or converting it to a guard clause does not change the features.
func (x *featureExtractor) visitStatement(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.AssignStmt:
		x.visitAssignment(node)
	case *ast.IncDecStmt:
		target := x.normalizeExpr(node.X)
		x.recordAssignment(node, target, x.normalizeBinaryExpr(node, node.Tok.String()[:1], target, newTerm("1")))
	case *ast.ExprStmt:
		x.recordStatement(node, x.normalizeExpr(node.X))
	case *ast.GoStmt:
		x.recordFeature(node, newTerm("go", x.normalizeExpr(node.Call)))
	case *ast.DeferStmt:
		x.recordFeature(node, newTerm("defer", x.normalizeExpr(node.Call)))
	case *ast.SendStmt:
		x.recordFeature(node, newTerm("send", x.normalizeExpr(node.Chan), x.normalizeExpr(node.Value)))
	case *ast.ReturnStmt:
		results := node.Results
		if len(results) == 0 {
			results = x.namedResults
		}
		if len(results) > 0 {
			x.recordFeature(node, newTerm("return", x.normalizeExprs(results)...))
		}
	case *ast.IfStmt:
		x.normalizeExpr(node.Cond)
	case *ast.SwitchStmt:
		x.visitCases(node)
	case *ast.RangeStmt:
		x.visitLoop(node, x.normalizeLoopIndex(node.X), node.Body)
		return false
	case *ast.ForStmt:
		if counter, bound := matchCountedLoop(node); counter != nil {
			x.visitLoop(node, x.normalizeLoopIndex(bound), node.Body)
			return false
		}
		x.normalizeExpr(node.Cond)
	case ast.Expr:
		return false
	}
	return true
}

func (x *featureExtractor) visitLoop(loop ast.Stmt, index term, body *ast.BlockStmt) {
	x.recordStatement(loop, index)
	outerIndex := x.loopIndex
	x.loopIndex = index
	ast.Inspect(body, x.visitStatement)
	x.loopIndex = outerIndex
}

// recordStatement records t as a feature, both alone and combined with the enclosing loop. Each
// repetition is a distinct feature, because inlining a variable repeats expressions but never
// statements.
func (x *featureExtractor) recordStatement(node ast.Node, t term) {
	x.recordFeature(node, t)
	key := fmt.Sprint(t.toFeature(), x.loopIndex.toFeature())
	x.statementCounts[key]++
	x.recordFeature(node, newTerm(fmt.Sprint(key, " #", x.statementCounts[key])))
}

// visitCases records a switch statement as the equivalent chain of if statements.
func (x *featureExtractor) visitCases(statement *ast.SwitchStmt) {
	tag := x.normalizeExpr(statement.Tag)
	for _, clause := range statement.Body.List {
		for _, expr := range clause.(*ast.CaseClause).List {
			if value := x.normalizeExpr(expr); statement.Tag != nil {
				x.normalizeBinaryExpr(expr, "==", tag, value)
			}
		}
	}
}

// visitAssignment records `a, b = c, d` as two assignments, and `a += b` as `a = a + b`.
func (x *featureExtractor) visitAssignment(statement *ast.AssignStmt) {
	for i, target := range statement.Lhs {
		variable := resolveSymbol(target)
		name, _ := target.(*ast.Ident)
		if name != nil && name.Name == "_" || variable != nil && (variable.Decl == statement || x.findSoleAssignment(variable) == statement) {
			continue // a definition has features only if the variable is used
		}
		left, right := x.normalizeExpr(target), x.normalizeValue(statement.Rhs, i, len(statement.Lhs))
		if operator := strings.Trim(statement.Tok.String(), ":="); operator != "" {
			right = x.normalizeBinaryExpr(statement, operator, left, right)
		}
		x.recordAssignment(statement, left, right)
	}
}

func (x *featureExtractor) recordAssignment(node ast.Node, target, value term) {
	if target != value {
		x.recordStatement(node, newTerm("=", target, value))
	}
}

// findSoleAssignment returns `v = e` if that is the only assignment to a variable that is
// declared without a value, and e does not use v. The two statements are equivalent to `v := e`.
func (x *featureExtractor) findSoleAssignment(variable symbol) *ast.AssignStmt {
	if x.definitions[variable] != nil || len(x.assignments[variable]) != 1 {
		return nil
	}
	statement, ok := x.assignments[variable][0].(*ast.AssignStmt)
	if !ok || statement.Tok != token.ASSIGN {
		return nil
	}
	for _, value := range statement.Rhs {
		for node := range ast.Preorder(value) {
			if name, ok := node.(*ast.Ident); ok && resolveSymbol(name) == variable {
				return nil
			}
		}
	}
	return statement
}

// matchCountedLoop returns i and n if loop is `for i := 0; i < n; i++`, which equals `for i := range n`.
func matchCountedLoop(loop *ast.ForStmt) (counter, bound ast.Expr) {
	initial, _ := loop.Init.(*ast.AssignStmt)
	condition, _ := ast.Unparen(loop.Cond).(*ast.BinaryExpr)
	if initial == nil || condition == nil || loop.Post == nil || len(initial.Lhs) != 1 || !isZeroValue(initial.Rhs[0]) {
		return nil, nil
	}
	switch variable := resolveSymbol(initial.Lhs[0]); {
	case resolveSymbol(condition.X) == variable && (condition.Op == token.LSS || condition.Op == token.NEQ):
		return initial.Lhs[0], condition.Y
	case resolveSymbol(condition.Y) == variable && condition.Op == token.GTR:
		return initial.Lhs[0], condition.X
	}
	return nil, nil
}

// normalizeLoopIndex returns the term for the index of a loop over bound. The term is equal for s and len(s).
func (x *featureExtractor) normalizeLoopIndex(bound ast.Expr) term {
	if call, ok := ast.Unparen(bound).(*ast.CallExpr); ok && getBuiltinName(call.Fun) == "len" && len(call.Args) == 1 {
		bound = call.Args[0]
	}
	return x.recordFeature(bound, newTerm("loop", x.normalizeExpr(bound)))
}
