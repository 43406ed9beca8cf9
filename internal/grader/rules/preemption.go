package rules

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"example.com/broadphase/internal/course/exercise"
)

// isConcurrent reports whether multiple goroutines may run the answer's code. A torn read of a slice
// header or an interface value breaks memory safety, so such an answer runs without asynchronous
// preemption.
func (u typedFile) isConcurrent(e exercise.Exercise) bool {
	for node := range ast.Preorder(u.file) {
		if u.isGoroutineStart(node) {
			return true
		}
	}
	return e.UsesRaceDetector && !e.CountsStatements
}

// isGoroutineStart reports whether node is a go statement or selects WaitGroup.Go, directly or through
// an interface.
func (u typedFile) isGoroutineStart(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.GoStmt:
		return true
	case *ast.SelectorExpr:
		_, isFunc := u.info.Uses[node.Sel].(*types.Func)
		return isFunc && node.Sel.Name == "Go" && slices.ContainsFunc(u.pkg.Imports(), func(p *types.Package) bool { return p.Path() == "sync" })
	}
	return false
}

// buildYieldEdits returns edits that insert a preemption point in every loop, so that an infinite loop
// cannot starve the watchdog.
func (u typedFile) buildYieldEdits() (edits []textEdit) {
	const call = deterministicAlias + ".Yield();"
	for node := range ast.Preorder(u.file) {
		switch node := node.(type) {
		case *ast.ForStmt:
			edits = append(edits, newInsertion(node.Body.Lbrace+1, call))
		case *ast.RangeStmt:
			edits = append(edits, newInsertion(node.Body.Lbrace+1, call))
		case *ast.BranchStmt:
			if node.Tok == token.GOTO {
				edits = append(edits, newInsertion(node.Pos(), call))
			}
		}
	}
	return edits
}
