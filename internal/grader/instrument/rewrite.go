package instrument

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// callVariable is the name of the variable that stores the *steptrace.Call of an instrumented function.
const callVariable = generatedPrefix + "call"

// A rewriter instruments one declaration in place.
type rewriter struct {
	Config
	function        *function // the innermost function
	bindings        []binding // the local names in scope, outermost first
	scopeStartIndex int       // the index in bindings of the innermost block's first name
	usesImport      bool
}

// A function is a function declaration or literal that is being rewritten.
type function struct {
	name              string
	firstBindingIndex int      // the index in rewriter.bindings of its first name
	outerVariables    []string // see [rewriter.listOuterVariables]
	resultAddresses   []string // the variables that point to its results, whose names may be shadowed
	literalCount      int
}

func (r *rewriter) rewriteFunction(name string, receiver *ast.FieldList, signature *ast.FuncType, body *ast.BlockStmt) {
	outer := r.function
	r.function = &function{name: name, firstBindingIndex: len(r.bindings), outerVariables: r.listOuterVariables(body)}
	defer func() { r.function = outer }()
	defer r.openScope()()
	r.usesImport = true
	r.declareFields(signature.TypeParams, false)
	r.declareFields(receiver, true)
	r.declareFields(signature.Params, true)
	r.declareFields(signature.Results, true)

	at := nodeBuilder(body.Lbrace)
	file, firstLine := r.locatePosition(cmp.Or(signature.Func, body.Lbrace))
	_, lastLine := r.locatePosition(body.Rbrace)
	arguments := []ast.Expr{at.newString(name), at.newString(file), at.newInt(firstLine), at.newInt(lastLine)}
	enter := at.newDefinition(callVariable, at.newCall(ImportName, "Enter", append(arguments, r.buildScopeArguments(at)...)...))
	exit := r.buildExit(at, signature.Results)
	body.List = slices.Concat([]ast.Stmt{enter}, exit, r.rewriteStatements(body.List))
	if signature.Results.NumFields() == 0 {
		body.List = append(body.List, r.buildHook("Return", body.Rbrace))
	}
}

// buildExit names the unnamed results, and returns the statements that take the results'
// addresses and defer the Exit hook.
func (r *rewriter) buildExit(at nodeBuilder, results *ast.FieldList) []ast.Stmt {
	var statements []ast.Stmt
	var names []string
	var addresses []ast.Expr
	for _, field := range cmp.Or(results, &ast.FieldList{}).List {
		if len(field.Names) == 0 {
			field.Names = []*ast.Ident{nodeBuilder(field.Pos()).newIdent("_")}
		}
		for _, result := range field.Names {
			address := fmt.Sprint(generatedPrefix, "address", len(names))
			names = append(names, cmp.Or(r.formatName(result.Name), "_"))
			if result.Name == "_" {
				result.Name = fmt.Sprint(generatedPrefix, "result", len(addresses))
			}
			statements = append(statements, at.newDefinition(address, at.newAddress(result.Name)))
			addresses = append(addresses, at.newIdent(address))
			r.function.resultAddresses = append(r.function.resultAddresses, address)
		}
	}
	exit := at.newCall(callVariable, "Exit", append([]ast.Expr{at.newString(strings.Join(names, " "))}, addresses...)...)
	return append(statements, &ast.DeferStmt{Defer: token.Pos(at), Call: exit})
}

// buildHook returns a call of a method of steptrace.Call with the line of pos and the
// current scope.
func (r *rewriter) buildHook(method string, pos token.Pos) *ast.ExprStmt {
	at := nodeBuilder(pos)
	_, line := r.locatePosition(pos)
	return &ast.ExprStmt{X: at.newCall(callVariable, method, append([]ast.Expr{at.newInt(line)}, r.buildScopeArguments(at)...)...)}
}

// rewriteLiterals instruments the function literals in nodes, any of which may be nil.
func (r *rewriter) rewriteLiterals(nodes ...ast.Node) {
	for _, node := range nodes {
		if node == nil {
			continue
		}
		ast.Inspect(node, func(node ast.Node) bool {
			literal, isLiteral := node.(*ast.FuncLit)
			if isLiteral {
				r.function.literalCount++
				r.rewriteFunction(fmt.Sprint(r.function.name, ".func", r.function.literalCount), nil, literal.Type, literal.Body)
			}
			return !isLiteral
		})
	}
}

// rewriteSimple instruments a statement without blocks, which may be nil.
func (r *rewriter) rewriteSimple(statement ast.Stmt) {
	if declaration, isDeclaration := statement.(*ast.DeclStmt); isDeclaration {
		// Each spec of a group is in scope in the next.
		group := declaration.Decl.(*ast.GenDecl)
		for _, spec := range group.Specs {
			r.rewriteLiterals(spec)
			r.declareStatement(&ast.DeclStmt{Decl: &ast.GenDecl{Tok: group.Tok, Specs: []ast.Spec{spec}}})
		}
		return
	}
	r.rewriteLiterals(statement)
	r.declareStatement(statement)
}

func (r *rewriter) rewriteStatements(statements []ast.Stmt) []ast.Stmt {
	var rewritten []ast.Stmt
	for _, statement := range statements {
		rewritten = append(rewritten, r.rewriteStatement(statement)...)
	}
	return rewritten
}

func (r *rewriter) rewriteBlock(block *ast.BlockStmt) {
	defer r.openScope()()
	block.List = r.rewriteStatements(block.List)
}

// rewriteStatement returns the statements that replace statement, of which the last
// corresponds to statement.
func (r *rewriter) rewriteStatement(statement ast.Stmt) []ast.Stmt {
	if r.IsGenerated != nil && r.IsGenerated(statement) {
		return []ast.Stmt{statement}
	}
	step := r.buildHook("Step", statement.Pos())
	switch statement := statement.(type) {
	case *ast.EmptyStmt:
		return []ast.Stmt{statement}
	case *ast.BlockStmt:
		r.rewriteBlock(statement)
		return []ast.Stmt{statement}
	case *ast.LabeledStmt:
		return r.rewriteLabeled(statement)
	case *ast.ReturnStmt:
		return []ast.Stmt{step, r.rewriteReturn(statement)}
	case *ast.DeclStmt:
		r.rewriteSimple(statement)
		if statement.Decl.(*ast.GenDecl).Tok != token.VAR {
			return []ast.Stmt{statement}
		}
	case *ast.IfStmt:
		r.rewriteIf(statement)
	case *ast.ForStmt:
		r.rewriteFor(statement)
	case *ast.RangeStmt:
		r.rewriteRange(statement)
	case *ast.SwitchStmt:
		defer r.openScope()()
		r.rewriteSimple(statement.Init)
		r.rewriteLiterals(statement.Tag)
		r.rewriteClauses(statement.Body, nil)
	case *ast.TypeSwitchStmt:
		defer r.openScope()()
		r.rewriteSimple(statement.Init)
		r.rewriteLiterals(statement.Assign)
		r.rewriteClauses(statement.Body, statement.Assign)
	case *ast.SelectStmt:
		r.rewriteClauses(statement.Body, nil)
	default:
		r.rewriteSimple(statement)
	}
	return []ast.Stmt{step, statement}
}

// rewriteLabeled keeps the label on a statement that break or continue can refer to. Any
// other label moves to the statement's step, so that a goto records the step.
func (r *rewriter) rewriteLabeled(labeled *ast.LabeledStmt) []ast.Stmt {
	statements := r.rewriteStatement(labeled.Stmt)
	index := 0
	switch labeled.Stmt.(type) {
	case *ast.ForStmt, *ast.RangeStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
		index = len(statements) - 1
	}
	labeled.Stmt, statements[index] = statements[index], labeled
	return statements
}

// rewriteReturn calls the Return hook after the results have been evaluated, which is how the recorder
// distinguishes a return from a panic.
func (r *rewriter) rewriteReturn(statement *ast.ReturnStmt) ast.Stmt {
	block := newBlock(statement, []ast.Stmt{r.buildHook("Return", statement.Pos()), statement})
	if len(statement.Results) > 0 {
		at, addresses := nodeBuilder(statement.Pos()), r.function.resultAddresses
		assignment := &ast.AssignStmt{Lhs: at.newDereferences(addresses), TokPos: statement.Pos(), Tok: token.ASSIGN, Rhs: statement.Results}
		r.rewriteLiterals(assignment)
		statement.Results = at.newDereferences(addresses)
		block.List = slices.Insert(block.List, 0, ast.Stmt(assignment))
	}
	return block
}

func (r *rewriter) rewriteIf(statement *ast.IfStmt) {
	defer r.openScope()()
	r.rewriteSimple(statement.Init)
	r.rewriteLiterals(statement.Cond)
	r.rewriteBlock(statement.Body)
	switch alternative := statement.Else.(type) {
	case *ast.BlockStmt:
		r.rewriteBlock(alternative)
	case *ast.IfStmt:
		statement.Else = newBlock(alternative, r.rewriteStatement(alternative))
	}
}

func (r *rewriter) rewriteFor(loop *ast.ForStmt) {
	defer r.openScope()()
	r.rewriteSimple(loop.Init)
	r.rewriteLiterals(loop.Cond, loop.Post)
	iterate := r.buildHook("Iterate", loop.For)
	r.rewriteBlock(loop.Body)
	if loop.Cond == nil { // a condition would stop the loop from being a terminating statement
		loop.Body.List = slices.Insert(loop.Body.List, 0, ast.Stmt(iterate))
		return
	}
	// The comparison yields an untyped boolean, which combines with any boolean type.
	isTrue := &ast.BinaryExpr{X: iterate.X, OpPos: loop.For, Op: token.EQL, Y: nodeBuilder(loop.For).newIdent("true")}
	condition := &ast.ParenExpr{Lparen: loop.Cond.Pos(), X: loop.Cond, Rparen: loop.Cond.End()}
	loop.Cond = &ast.BinaryExpr{X: isTrue, OpPos: loop.For, Op: token.LAND, Y: condition}
}

func (r *rewriter) rewriteRange(loop *ast.RangeStmt) {
	defer r.openScope()()
	r.rewriteLiterals(loop.Key, loop.Value, loop.X)
	if loop.Tok == token.DEFINE {
		r.declareVariables(loop.Key, loop.Value)
	}
	iterate := r.buildHook("Iterate", loop.For)
	r.rewriteBlock(loop.Body)
	loop.Body.List = slices.Insert(loop.Body.List, 0, ast.Stmt(iterate))
}

// rewriteClauses instruments the body of a switch or select statement. The clause that is
// chosen starts with a step at its own line. guard is the guard of a type switch, or nil.
func (r *rewriter) rewriteClauses(body *ast.BlockStmt, guard ast.Stmt) {
	for _, clause := range body.List {
		closeScope := r.openScope()
		var statements *[]ast.Stmt
		switch clause := clause.(type) {
		case *ast.CaseClause:
			for _, expression := range clause.List {
				r.rewriteLiterals(expression)
			}
			r.declareStatement(guard)
			statements = &clause.Body
		case *ast.CommClause:
			r.rewriteSimple(clause.Comm)
			statements = &clause.Body
		}
		step := r.buildHook("Step", clause.Pos())
		*statements = append([]ast.Stmt{step}, r.rewriteStatements(*statements)...)
		closeScope()
	}
}
