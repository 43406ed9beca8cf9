package instrument

import (
	"go/ast"
	"go/token"
	"strconv"
)

// A nodeBuilder creates syntax nodes at one position.
type nodeBuilder token.Pos

func (at nodeBuilder) newIdent(name string) *ast.Ident {
	return &ast.Ident{NamePos: token.Pos(at), Name: name}
}

func (at nodeBuilder) newLiteral(kind token.Token, text string) *ast.BasicLit {
	return &ast.BasicLit{ValuePos: token.Pos(at), Kind: kind, Value: text}
}

func (at nodeBuilder) newString(text string) ast.Expr {
	return at.newLiteral(token.STRING, strconv.Quote(text))
}

func (at nodeBuilder) newInt(number int) ast.Expr {
	return at.newLiteral(token.INT, strconv.Itoa(number))
}

func (at nodeBuilder) newAddress(name string) ast.Expr {
	return &ast.UnaryExpr{OpPos: token.Pos(at), Op: token.AND, X: at.newIdent(name)}
}

// newCall returns receiver.method(arguments...).
func (at nodeBuilder) newCall(receiver, method string, arguments ...ast.Expr) *ast.CallExpr {
	callee := &ast.SelectorExpr{X: at.newIdent(receiver), Sel: at.newIdent(method)}
	return &ast.CallExpr{Fun: callee, Lparen: token.Pos(at), Args: arguments, Rparen: token.Pos(at)}
}

// newDefinition returns name := value.
func (at nodeBuilder) newDefinition(name string, value ast.Expr) ast.Stmt {
	return &ast.AssignStmt{Lhs: []ast.Expr{at.newIdent(name)}, TokPos: token.Pos(at), Tok: token.DEFINE, Rhs: []ast.Expr{value}}
}

// newDereferences returns *name for each of names.
func (at nodeBuilder) newDereferences(names []string) []ast.Expr {
	var list []ast.Expr
	for _, name := range names {
		list = append(list, &ast.StarExpr{Star: token.Pos(at), X: at.newIdent(name)})
	}
	return list
}

func newBlock(original ast.Node, statements []ast.Stmt) *ast.BlockStmt {
	return &ast.BlockStmt{Lbrace: original.Pos(), List: statements, Rbrace: original.End()}
}
