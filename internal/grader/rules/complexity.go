package rules

import (
	"go/ast"
	"go/token"

	"example.com/broadphase/internal/course/exercise"
)

// The complexity limits of one statement in an exercise that counts statements: slightly more than one
// AABB overlap test. Without them, an unrolled loop would count many tests as one statement.
const (
	maxComparisons = 8
	maxOperations  = 24
)

// checkStatementComplexity returns a violation for the first statement that exceeds maxComparisons or
// maxOperations.
func (u typedFile) checkStatementComplexity(e exercise.Exercise) error {
	if !e.CountsStatements {
		return nil
	}
	for node := range ast.Preorder(u.file) {
		if _, ok := node.(ast.Stmt); !ok {
			continue
		}
		if comparisons, operations := u.countOperations(node); comparisons > maxComparisons || operations > maxOperations {
			return newViolation(u.fileSet.Position(node.Pos()),
				"this exercise counts statements, so each may hold %d comparisons, and %d operators and calls in all; this one has %d and %d: split it",
				maxComparisons, maxOperations, comparisons, operations)
		}
	}
	return nil
}

// countOperations counts the comparisons and operations of statement, excluding nested blocks, which
// have their own counters. All case expressions of a switch count towards the switch statement.
func (u typedFile) countOperations(statement ast.Node) (comparisons, operations int) {
	ast.PreorderStack(statement, nil, func(node ast.Node, stack []ast.Node) bool {
		if len(stack) > 0 && isCountedSeparately(node, stack[len(stack)-1]) {
			return false
		}
		switch node := node.(type) {
		case *ast.BinaryExpr:
			if u.info.Types[node].Value != nil {
				return false // a constant expression
			}
			operations++
			if node.Op.Precedence() == token.EQL.Precedence() {
				comparisons++
			}
		case *ast.CallExpr:
			if !u.info.Types[node.Fun].IsType() {
				operations++
			}
		}
		return true
	})
	return comparisons, operations
}

// isCountedSeparately reports whether node is a statement whose cost is not included in that of
// parent.
func isCountedSeparately(node, parent ast.Node) bool {
	_, isStatement := node.(ast.Stmt)
	_, isClause := node.(*ast.CaseClause)
	switch parent := parent.(type) {
	case *ast.BlockStmt, *ast.CaseClause:
		return isStatement && !isClause
	case *ast.IfStmt:
		return node == parent.Else
	}
	return false
}
