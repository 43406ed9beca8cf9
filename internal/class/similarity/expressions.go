package similarity

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"slices"
	"strconv"
)

// normalizeExpr returns the term of expr, which may be nil, and records the features of its operations.
func (x *featureExtractor) normalizeExpr(expr ast.Expr) term {
	if _, cached := x.termCache[expr]; !cached {
		x.termCache[expr] = x.computeTerm(expr)
	}
	return x.termCache[expr]
}

func (x *featureExtractor) computeTerm(expr ast.Expr) term {
	if expr == nil || isZeroValue(expr) {
		return newTerm("zero")
	}
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		return x.normalizeName(expr)
	case *ast.BasicLit:
		return newTerm(formatLiteral(expr))
	case *ast.BinaryExpr:
		if expr.Op == token.LAND || expr.Op == token.LOR {
			return x.normalizeLogicalExpr(expr)
		}
		return x.normalizeBinaryExpr(expr, expr.Op.String(), x.normalizeExpr(expr.X), x.normalizeExpr(expr.Y))
	case *ast.UnaryExpr:
		if expr.Op == token.NOT {
			return x.normalizeExpr(expr.X).negate()
		}
		return newTerm("unary "+expr.Op.String(), x.normalizeExpr(expr.X))
	case *ast.StarExpr:
		return x.normalizeExpr(expr.X)
	case *ast.SelectorExpr:
		if name := getBuiltinName(expr.X); name != "" {
			return newTerm(cmp.Or(x.imports[name], name) + "." + expr.Sel.Name)
		}
		return x.recordFeature(expr, newTerm(x.formatMember(expr.Sel), x.normalizeExpr(expr.X)))
	case *ast.IndexExpr:
		return x.recordFeature(expr, newTerm("index", x.normalizeExpr(expr.X), x.normalizeExpr(expr.Index)))
	case *ast.SliceExpr:
		return x.recordFeature(expr, newTerm("slice", x.normalizeExpr(expr.X), x.normalizeExpr(expr.Low), x.normalizeExpr(expr.High)))
	case *ast.CallExpr: // the arguments are unordered, like the parameters of the answer's own functions
		return x.recordFeature(expr, newCommutativeTerm(fmt.Sprint("call ", x.normalizeExpr(expr.Fun).toFeature()), x.normalizeExprs(expr.Args)...))
	case *ast.CompositeLit:
		return x.recordFeature(expr, newCommutativeTerm("literal", x.normalizeExprs(expr.Elts)...))
	case *ast.KeyValueExpr:
		return x.normalizeExpr(expr.Value)
	case *ast.FuncLit:
		x.visitFunction(expr.Type, expr.Body)
		return newTerm("func")
	}
	return newTerm("type")
}

func (x *featureExtractor) normalizeExprs(exprs []ast.Expr) (terms []term) {
	for _, expr := range exprs {
		terms = append(terms, x.normalizeExpr(expr))
	}
	return terms
}

// normalizeValue returns the term that values assigns to the target at index, in an assignment
// with targetCount targets.
func (x *featureExtractor) normalizeValue(values []ast.Expr, index, targetCount int) term {
	if len(values) == targetCount {
		return x.normalizeExpr(values[index])
	}
	return newTerm(fmt.Sprint("result ", index), x.normalizeExpr(values[0]))
}

// normalizeName returns the initial value of a variable or constant, and only the kind of any other declared name.
func (x *featureExtractor) normalizeName(name *ast.Ident) term {
	variable := resolveSymbol(name)
	if variable == nil {
		if name.Name == "true" {
			return newTerm("zero").negate()
		}
		return newTerm(name.Name)
	}
	if value, cached := x.valueCache[variable]; cached {
		return value
	}
	x.valueCache[variable] = newTerm("zero") // the provisional cache entry also terminates a cycle of definitions
	if kind := variable.Kind.String(); kind == "func" || kind == "type" {
		x.valueCache[variable] = newTerm(kind)
	} else if definition := x.definitions[variable]; definition != nil {
		x.valueCache[variable] = definition()
	} else if statement := x.findSoleAssignment(variable); statement != nil {
		index := slices.IndexFunc(statement.Lhs, func(target ast.Expr) bool { return resolveSymbol(target) == variable })
		x.valueCache[variable] = x.normalizeValue(statement.Rhs, index, len(statement.Lhs))
	}
	return x.valueCache[variable]
}

// normalizeBinaryExpr rewrites every comparison with < or ==, and ignores the order of commutative operands.
func (x *featureExtractor) normalizeBinaryExpr(node ast.Node, operator string, left, right term) term {
	switch operator {
	case ">":
		return x.normalizeBinaryExpr(node, "<", right, left)
	case ">=":
		return x.normalizeBinaryExpr(node, "<", left, right).negate()
	case "<=":
		return x.normalizeBinaryExpr(node, "<", right, left).negate()
	case "!=":
		return x.normalizeBinaryExpr(node, "==", left, right).negate()
	case "==", "+", "*", "&", "|", "^":
		return x.recordFeature(node, newCommutativeTerm(operator, left, right))
	}
	return x.recordFeature(node, newTerm(operator, left, right))
}

// normalizeLogicalExpr rewrites || in terms of && by De Morgan's law. Only the operands are features, so a
// condition equals the same operands in nested or consecutive if statements.
func (x *featureExtractor) normalizeLogicalExpr(expr *ast.BinaryExpr) term {
	left, right := x.normalizeExpr(expr.X), x.normalizeExpr(expr.Y)
	if expr.Op == token.LOR {
		return newCommutativeTerm("&&", left.negate(), right.negate()).negate()
	}
	return newCommutativeTerm("&&", left, right)
}

// formatMember returns the label of name. The label omits the name of a field or method that the answer
// declares, because a plagiarized answer may rename those.
func (x *featureExtractor) formatMember(name *ast.Ident) string {
	if x.declaredMembers[name.Name] {
		return "member"
	}
	return "." + name.Name
}

// formatLiteral returns a canonical form of literal: equal for 16, 0x10 and 16.0, and equal for all strings.
func formatLiteral(literal *ast.BasicLit) string {
	if literal.Kind == token.STRING || literal.Kind == token.IMAG {
		return literal.Kind.String()
	}
	value, _ := constant.Float64Val(constant.MakeFromLiteral(literal.Value, literal.Kind, 0))
	return strconv.FormatFloat(value, 'g', -1, 64)
}

// getBuiltinName returns the name of a predeclared identifier or a package, or "" if expr is neither.
func getBuiltinName(expr ast.Expr) string {
	if name, ok := ast.Unparen(expr).(*ast.Ident); ok && resolveSymbol(name) == nil {
		return name.Name
	}
	return ""
}

// isZeroValue reports whether expr is 0, nil, false, a conversion of one of those, or an empty container.
func isZeroValue(expr ast.Expr) bool {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.BasicLit:
		return formatLiteral(expr) == "0"
	case *ast.CompositeLit:
		return len(expr.Elts) == 0
	case *ast.CallExpr:
		if getBuiltinName(expr.Fun) == "make" && len(expr.Args) > 0 {
			_, isMap := expr.Args[0].(*ast.MapType)
			return isMap || len(expr.Args) == 1 || isZeroValue(expr.Args[1])
		}
		if len(expr.Args) != 1 || getBuiltinName(expr.Fun) == "" {
			return false
		}
		literal, ok := expr.Args[0].(*ast.BasicLit)
		return ok && isZeroValue(literal)
	}
	return getBuiltinName(expr) == "nil" || getBuiltinName(expr) == "false"
}
