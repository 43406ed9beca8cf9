package similarity

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"strings"
)

// A symbol is a declared name. The parser resolves names without type checking,
// which is sufficient: an answer is one file, and need not compile.
type symbol = *ast.Object //nolint:staticcheck // see above

func resolveSymbol(expr ast.Expr) symbol {
	if name, ok := ast.Unparen(expr).(*ast.Ident); ok {
		return name.Obj //nolint:staticcheck // see symbol
	}
	return nil
}

// A featureExtractor computes the features of one file. Features form a set, so they are
// independent of statement and declaration order. Each variable is replaced with its definition,
// so they are also independent of names, temporary variables and unused variables.
type featureExtractor struct {
	file            *token.File
	linesByFeature  map[feature][]int      // the line numbers at which each feature occurs
	imports         map[string]string      // package name by local name
	declaredMembers map[string]bool        // the fields and methods that the file declares
	assignments     map[symbol][]ast.Node  // the assignments to each variable after its declaration
	definitions     map[symbol]func() term // each variable's initial value, evaluated lazily
	valueCache      map[symbol]term        // cached results of definitions
	termCache       map[ast.Expr]term      // memoized results of normalizeExpr
	loopIndex       term                   // the index term of the innermost enclosing loop
	statementCounts map[string]int
	namedResults    []ast.Expr // the named results of the current function
}

// extractFeatures returns the line numbers of each feature of source, or nil if source is not Go.
func extractFeatures(source []byte) map[feature][]int {
	fileSet := token.NewFileSet()
	file, err := parser.ParseFile(fileSet, "", source, 0)
	if err != nil {
		return nil
	}
	x := featureExtractor{
		file: fileSet.File(file.Pos()), linesByFeature: map[feature][]int{}, imports: map[string]string{}, declaredMembers: map[string]bool{},
		assignments: map[symbol][]ast.Node{}, definitions: map[symbol]func() term{}, valueCache: map[symbol]term{}, statementCounts: map[string]int{},
		termCache: map[ast.Expr]term{},
	}
	useCounts := map[string]int{}
	for node := range ast.Preorder(file) {
		x.collectDeclaration(node)
		if name, ok := node.(*ast.Ident); ok {
			useCounts[name.Name]++
		}
	}
	for _, declaration := range file.Decls {
		if function, ok := declaration.(*ast.FuncDecl); ok && function.Body != nil && (function.Name.IsExported() || useCounts[function.Name.Name] > 1) {
			x.visitFunction(function.Type, function.Body)
		}
	}
	return x.linesByFeature
}

// recordFeature adds t to the file's features, at the line where node starts.
func (x *featureExtractor) recordFeature(node ast.Node, t term) term {
	x.linesByFeature[t.toFeature()] = append(x.linesByFeature[t.toFeature()], x.file.PositionFor(node.Pos(), false).Line)
	return t
}

func (x *featureExtractor) collectDeclaration(node ast.Node) {
	switch node := node.(type) {
	case *ast.ImportSpec:
		name := path.Base(strings.Trim(node.Path.Value, "\"`"))
		if node.Name != nil {
			x.imports[node.Name.Name] = name
		}
	case *ast.StructType:
		for _, field := range listNames(node.Fields) {
			x.declaredMembers[field.(*ast.Ident).Name] = true
		}
	case *ast.FuncDecl:
		x.collectParameters(node)
	case *ast.FuncLit:
		x.defineVariables(listNames(node.Type.Params), func(int) term { return newTerm("parameter") })
	case *ast.ValueSpec:
		for i, name := range node.Names {
			if len(node.Values) > 0 {
				x.definitions[resolveSymbol(name)] = func() term { return x.normalizeValue(node.Values, i, len(node.Names)) }
			}
		}
	case *ast.AssignStmt:
		for i, target := range node.Lhs {
			if variable := resolveSymbol(target); variable != nil && variable.Decl == node {
				x.defineVariable(target, func() term { return x.normalizeValue(node.Rhs, i, len(node.Lhs)) })
			} else {
				x.assignments[variable] = append(x.assignments[variable], node)
			}
		}
	case *ast.IncDecStmt:
		x.assignments[resolveSymbol(node.X)] = append(x.assignments[resolveSymbol(node.X)], node)
	case *ast.RangeStmt:
		x.defineVariable(node.Key, func() term { return x.normalizeLoopIndex(node.X) })
		x.defineVariable(node.Value, func() term {
			return x.recordFeature(node, newTerm("index", x.normalizeExpr(node.X), x.normalizeLoopIndex(node.X)))
		})
	case *ast.ForStmt:
		if counter, bound := matchCountedLoop(node); counter != nil {
			x.defineVariable(counter, func() term { return x.normalizeLoopIndex(bound) })
		}
	}
}

// collectParameters identifies the parameters of an exported function by index, because the
// stub fixes their order. Those of other functions may be reordered, and are all equal.
func (x *featureExtractor) collectParameters(function *ast.FuncDecl) {
	if function.Recv != nil && !function.Name.IsExported() {
		x.declaredMembers[function.Name.Name] = true
	}
	x.defineVariables(listNames(function.Recv), func(int) term { return newTerm("receiver") })
	x.defineVariables(listNames(function.Type.Params), func(i int) term {
		if function.Name.IsExported() {
			return newTerm(fmt.Sprint("parameter ", i))
		}
		return newTerm("parameter")
	})
}

// defineVariable sets definition as the definition of the variable name, unless the variable is already defined.
func (x *featureExtractor) defineVariable(name ast.Expr, definition func() term) {
	if variable := resolveSymbol(name); variable != nil && x.definitions[variable] == nil {
		x.definitions[variable] = definition
	}
}

func (x *featureExtractor) defineVariables(names []ast.Expr, definition func(index int) term) {
	for i, name := range names {
		x.defineVariable(name, func() term { return definition(i) })
	}
}

func listNames(fields *ast.FieldList) (names []ast.Expr) {
	for i := 0; fields != nil && i < len(fields.List); i++ {
		for _, name := range fields.List[i].Names {
			names = append(names, name)
		}
	}
	return names
}
