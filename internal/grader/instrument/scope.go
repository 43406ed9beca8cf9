package instrument

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// A binding is a local name. Constants and types have bindings because they can shadow
// variables.
type binding struct {
	name       string
	isVariable bool
}

// openScope starts a block, and returns the function that ends it.
func (r *rewriter) openScope() (closeScope func()) {
	bindingCount, outerStart := len(r.bindings), r.scopeStartIndex
	r.scopeStartIndex = bindingCount
	return func() { r.bindings, r.scopeStartIndex = r.bindings[:bindingCount], outerStart }
}

func (r *rewriter) declareName(name *ast.Ident, isVariable bool) {
	next := binding{name.Name, isVariable}
	if name.Name != "_" && !slices.Contains(r.bindings[r.scopeStartIndex:], next) {
		r.bindings = append(r.bindings, next)
	}
}

func (r *rewriter) declareFields(fields *ast.FieldList, isVariable bool) {
	if fields == nil {
		return
	}
	for _, field := range fields.List {
		for _, name := range field.Names {
			r.declareName(name, isVariable)
		}
	}
}

// declareVariables declares the operands on the left of a :=.
func (r *rewriter) declareVariables(operands ...ast.Expr) {
	for _, operand := range operands {
		if name, isIdent := operand.(*ast.Ident); isIdent {
			r.declareName(name, true)
		}
	}
}

// declareStatement adds the names that a simple statement or a declaration declares.
func (r *rewriter) declareStatement(statement ast.Stmt) {
	switch statement := statement.(type) {
	case *ast.AssignStmt:
		if statement.Tok == token.DEFINE {
			r.declareVariables(statement.Lhs...)
		}
	case *ast.DeclStmt:
		group := statement.Decl.(*ast.GenDecl)
		for _, spec := range group.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				r.declareName(spec.Name, false)
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					r.declareName(name, group.Tok == token.VAR)
				}
			}
		}
	}
}

// listMentionedNames returns the identifiers in node that may refer to variables, in order
// of first use.
func listMentionedNames(node ast.Node) []string {
	var names []string
	isExcluded := map[ast.Node]bool{}
	for node := range ast.Preorder(node) {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			isExcluded[node.Sel] = true
		case *ast.KeyValueExpr:
			isExcluded[node.Key] = true
		case *ast.Ident:
			if !isExcluded[node] && node.Name != "_" && !slices.Contains(names, node.Name) {
				names = append(names, node.Name)
			}
		}
	}
	return names
}

// listVisibleVariables returns the current function's variables that are in scope and not
// shadowed, followed by the captured and package-level variables that it mentions.
func (r *rewriter) listVisibleVariables() []string {
	var names []string
	for index := r.function.firstBindingIndex; index < len(r.bindings); index++ {
		if own := r.bindings[index]; own.isVariable && r.findBinding(own.name) == index {
			names = append(names, own.name)
		}
	}
	for _, name := range r.function.outerVariables {
		if r.findBinding(name) < r.function.firstBindingIndex {
			names = append(names, name)
		}
	}
	return names
}

// listOuterVariables returns the captured and package-level variables that body mentions.
// It is called before the function's own names are declared.
func (r *rewriter) listOuterVariables(body *ast.BlockStmt) []string {
	return slices.DeleteFunc(listMentionedNames(body), func(name string) bool {
		if index := r.findBinding(name); index >= 0 {
			return !r.bindings[index].isVariable
		}
		return r.IsGlobal == nil || !r.IsGlobal(name) || declaresName(body, name)
	})
}

// declaresName reports whether body declares a local name. A mention of that name may not
// refer to the package-level variable, and adding a reference could create an
// initialisation cycle.
func declaresName(body *ast.BlockStmt, name string) bool {
	var locals rewriter
	for node := range ast.Preorder(body) {
		switch node := node.(type) {
		case *ast.RangeStmt:
			if node.Tok == token.DEFINE {
				locals.declareVariables(node.Key, node.Value)
			}
		case *ast.FieldList:
			locals.declareFields(node, true)
		case ast.Stmt:
			locals.declareStatement(node)
		}
	}
	return locals.findBinding(name) >= 0
}

// findBinding returns the index of the innermost binding of name, or -1.
func (r *rewriter) findBinding(name string) int {
	for index, candidate := range slices.Backward(r.bindings) {
		if candidate.name == name {
			return index
		}
	}
	return -1
}

// buildScopeArguments returns the names and addresses that a hook receives.
func (r *rewriter) buildScopeArguments(at nodeBuilder) []ast.Expr {
	var names []string
	var addresses []ast.Expr
	for _, name := range r.listVisibleVariables() {
		if formatted := r.formatName(name); formatted != "" {
			names = append(names, formatted)
			addresses = append(addresses, at.newAddress(name))
		}
	}
	return append([]ast.Expr{at.newString(strings.Join(names, " "))}, addresses...)
}
