package eval

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"

	"example.com/broadphase/internal/lab/eval/vm"
)

// A cellResult stores the outputs of a cell's statements.
type cellResult struct {
	reachedStatementCount int   // 1 + the index of the last executed statement that declares a variable
	values                []any // the values of the last expression
	endsWithError         bool  // the last of values is an error result of a call
}

// The generated names through which a cell's statements write to its cellResult.
const (
	progressVariableName = "reached" + syntheticMarker
	valuesVariableName   = "shown" + syntheticMarker
	valuesTypeName       = "list" + syntheticMarker
)

func (e *cellResult) declareVariables(w *typeExprBuilder) []*ast.File {
	pkg := w.program.Types
	pkg.Scope().Insert(types.NewTypeName(token.NoPos, pkg, valuesTypeName, types.NewSlice(anyType)))
	return []*ast.File{
		newFile(newVarDecl(progressVariableName, w.buildExpr(types.Typ[types.Int])), nil),
		newFile(newVarDecl(valuesVariableName, ast.NewIdent(valuesTypeName)), nil),
	}
}

func (e *cellResult) bindVariables() map[string]*vm.Variable {
	return map[string]*vm.Variable{progressVariableName: vm.NewVariable(&e.reachedStatementCount), valuesVariableName: vm.NewVariable(&e.values)}
}

func newAssignment(left ast.Expr, right ast.Expr) ast.Stmt {
	return &ast.AssignStmt{Lhs: []ast.Expr{left}, Tok: token.ASSIGN, Rhs: []ast.Expr{right}}
}

// rewriteStatements lowers variable declarations to assignments, captures the values of
// the last expression, and appends a call of the cell's func main.
func (b *cellCompiler) rewriteStatements() {
	body, last := b.cell.getBody(), b.findLastExpression()
	initialised := false
	for i, stmt := range body.List {
		_, isVar := stmt.(*ast.DeclStmt)
		if !isVar && !initialised {
			b.steps, initialised = append(b.steps, &initStep{statementIndex: -1, statements: b.extractInitCalls()}), true
		}
		switch s := stmt.(type) {
		case *ast.AssignStmt:
			if s.Tok == token.DEFINE {
				s.Tok = token.ASSIGN
			}
		case *ast.DeclStmt:
			stmt = lowerVarDecl(s.Decl.(*ast.GenDecl))
		case *ast.ExprStmt:
			if s.X == last {
				stmt = b.captureValues(s)
			}
		}
		code := []ast.Stmt{stmt}
		if len(b.variablesByStatement[i]) > 0 {
			code = append(code, newAssignment(ast.NewIdent(progressVariableName), newIntLiteral(i+1)))
		}
		b.steps = append(b.steps, &initStep{statementIndex: i, statements: code, isVar: isVar, variables: b.variablesByStatement[i]})
	}
	if main := b.declarationByName["main"]; main != nil && main.cellFileName == b.cell.fileName && !b.cell.statements.refersTo("main") {
		if _, ok := main.node.(*ast.FuncDecl); ok {
			call := &ast.CallExpr{Fun: &ast.Ident{NamePos: main.node.Pos(), Name: "main"}}
			b.steps = append(b.steps, &initStep{statementIndex: -1, statements: []ast.Stmt{&ast.ExprStmt{X: call}}})
		}
	}
	b.setBodyFromSteps()
}

func (b *cellCompiler) setBodyFromSteps() {
	body := b.cell.getBody()
	body.List = nil
	for _, s := range b.steps {
		body.List = append(body.List, s.statements...)
	}
}

// extractInitCalls renames the cell's init functions and returns explicit calls of them,
// so that they run after the cell's leading var statements instead of during package
// initialisation.
func (b *cellCompiler) extractInitCalls() (calls []ast.Stmt) {
	for _, d := range b.cell.declarations {
		if f, ok := d.node.(*ast.FuncDecl); ok && f.Recv == nil && f.Name.Name == "init" {
			f.Name.Name = fmt.Sprint("init", syntheticMarker, len(calls))
			calls = append(calls, &ast.ExprStmt{X: &ast.CallExpr{Fun: &ast.Ident{NamePos: f.Name.Pos(), Name: f.Name.Name}}})
		}
	}
	return calls
}

// lowerVarDecl rewrites the declaration d, `var x T = v`, as `{ var t T = v; x = t }`.
func lowerVarDecl(d *ast.GenDecl) ast.Stmt {
	block := &ast.BlockStmt{}
	for _, spec := range d.Specs {
		local := *spec.(*ast.ValueSpec)
		local.Names = slices.Clone(local.Names)
		block.List = append(block.List, &ast.DeclStmt{Decl: &ast.GenDecl{Tok: token.VAR, Specs: []ast.Spec{&local}}})
		for i, id := range local.Names {
			if id.Name != "_" {
				local.Names[i] = &ast.Ident{NamePos: id.Pos(), Name: id.Name + syntheticMarker}
				block.List = append(block.List, newAssignment(id, ast.NewIdent(id.Name+syntheticMarker)))
			}
		}
	}
	return block
}

func (b *cellCompiler) findLastExpression() ast.Expr {
	if list := b.cell.getBody().List; len(list) > 0 {
		if s, ok := list[len(list)-1].(*ast.ExprStmt); ok {
			return s.X
		}
	}
	return nil
}

// printFunctionPattern matches functions such as fmt.Println, whose byte count is not
// displayed as a result.
var printFunctionPattern = regexp.MustCompile(`^(Print|Fprint)(f|ln)?$|^Write(String|Rune)?$`)

// captureValues rewrites s, the expression statement `e`, as `{ v0, v1 := e; values = []any{v0, v1} }`.
func (b *cellCompiler) captureValues(s *ast.ExprStmt) ast.Stmt {
	tv := b.program.Info.Types[s.X]
	results := []types.Type{tv.Type}
	if tuple, ok := tv.Type.(*types.Tuple); ok {
		results = nil
		for v := range tuple.Variables() {
			results = append(results, v.Type())
		}
	}
	if tv.IsNil() {
		return &ast.EmptyStmt{}
	} else if len(results) == 0 {
		return s
	}
	if call, ok := ast.Unparen(s.X).(*ast.CallExpr); ok {
		if f, ok := call.Fun.(*ast.SelectorExpr); ok && printFunctionPattern.MatchString(f.Sel.Name) {
			return s
		}
		b.result.endsWithError = types.Identical(results[len(results)-1], types.Universe.Lookup("error").Type())
	}
	definition := &ast.AssignStmt{Tok: token.DEFINE, TokPos: s.Pos(), Rhs: []ast.Expr{s.X}}
	list := &ast.CompositeLit{Type: ast.NewIdent(valuesTypeName)}
	for i := range results {
		definition.Lhs = append(definition.Lhs, &ast.Ident{NamePos: s.Pos(), Name: fmt.Sprint("value", syntheticMarker, i, syntheticMarker)})
		list.Elts = append(list.Elts, ast.NewIdent(fmt.Sprint("value", syntheticMarker, i, syntheticMarker)))
	}
	return &ast.BlockStmt{List: []ast.Stmt{definition, newAssignment(ast.NewIdent(valuesVariableName), list)}}
}

// getResultValues returns the values to display after the cell has run, or the error that
// its final call returned.
func (b *cellCompiler) getResultValues(ctx context.Context) ([]any, error) {
	values := b.result.values
	if n := len(values) - 1; b.result.endsWithError && n >= 0 {
		if failure, ok := values[n].(error); ok {
			var text string // Error may be an interpreted method, so it must run inside Call
			if err := b.session.Call(ctx, func() { text = failure.Error() }); err != nil {
				return nil, err
			}
			return nil, errors.New(text)
		}
		values = values[:n]
	}
	if len(values) == 0 || len(values) == 1 && values[0] == nil {
		return nil, nil
	}
	return values, nil
}
