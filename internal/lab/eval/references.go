package eval

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"example.com/broadphase/internal/lab/eval/registry"
)

// A variableSet contains the mangled names of package-level variables.
type variableSet map[string]bool

// A traversalMode selects the functions that a search for variable uses visits.
type traversalMode int

const (
	traverseAllFunctions    traversalMode = iota // every referenced function and method
	traverseCellFunctions                        // only functions that the current cell declares
	traverseCalledFunctions                      // only functions that are called, outside go statements
)

// A referenceGraph finds the package-level variables that a step uses, directly
// or through functions. As in Go, it does not follow a var spec's calls through
// interfaces. For a statement, it includes the methods that such calls may reach.
type referenceGraph struct {
	source       registry.Source
	cellFileName string // the file name of the current cell
	functions    map[types.Object]*ast.FuncDecl
	cache        map[searchKey]variableSet
}

type searchKey struct {
	step *initStep
	mode traversalMode
}

// A variableUse is a step's use of a package-level variable.
type variableUse struct {
	mangledName string
	function    string    // the function through which the step uses the variable; "" for a direct use
	pos         token.Pos // the position of the use in the step
}

func newReferenceGraph(source registry.Source, cellFileName string) *referenceGraph {
	g := &referenceGraph{source, cellFileName, map[types.Object]*ast.FuncDecl{}, map[searchKey]variableSet{}}
	for _, file := range source.Files {
		for _, d := range file.Decls {
			if f, ok := d.(*ast.FuncDecl); ok {
				g.functions[source.Info.Defs[f.Name]] = f
			}
		}
	}
	return g
}

// findVariables returns the variables that s refers to. The caller must not modify the set.
func (g *referenceGraph) findVariables(s *initStep, mode traversalMode) variableSet {
	key := searchKey{s, mode}
	if g.cache[key] == nil {
		g.cache[key] = variableSet{}
		for _, use := range g.findUses(s, mode) {
			g.cache[key][use.mangledName] = true
		}
	}
	return g.cache[key]
}

// findImmediateUses returns the uses in s itself and in the functions that it calls.
func (g *referenceGraph) findImmediateUses(s *initStep) []variableUse {
	return g.findUses(s, traverseCalledFunctions)
}

func (g *referenceGraph) findUses(s *initStep, mode traversalMode) (uses []variableUse) {
	visited := map[*ast.FuncDecl]bool{}
	followsInterfaces := !s.isVar && mode != traverseCalledFunctions
	var visit func(root ast.Node, entryPoint *ast.Ident)
	enter := func(function *types.Func, entryPoint *ast.Ident) {
		f := g.functions[function.Origin()]
		if f != nil && !visited[f] && (mode != traverseCellFunctions || registry.FileSet.Position(f.Pos()).Filename == g.cellFileName) {
			visited[f] = true
			visit(f, cmp.Or(entryPoint, f.Name))
		}
	}
	visit = func(root ast.Node, entryPoint *ast.Ident) {
		ast.PreorderStack(root, nil, func(n ast.Node, stack []ast.Node) bool {
			switch n := n.(type) {
			case *ast.DeferStmt:
				return entryPoint != nil // the cell's own deferred calls run after all steps
			case *ast.GoStmt:
				return mode != traverseCalledFunctions
			case *ast.FuncLit:
				return mode != traverseCalledFunctions || isCallee(n, stack)
			case *ast.CallExpr:
				if followsInterfaces {
					for _, method := range g.findDynamicCallees(n) {
						enter(method, entryPoint)
					}
				}
			case *ast.Ident:
				origin, function := n, ""
				if entryPoint != nil {
					origin, function = entryPoint, entryPoint.Name
				}
				switch obj := g.source.Info.Uses[n].(type) {
				case *types.Var:
					if obj.Parent() == g.source.Types.Scope() {
						uses = append(uses, variableUse{obj.Name(), function, origin.Pos()})
					}
				case *types.Func:
					if mode != traverseCalledFunctions || isCallee(n, stack) {
						enter(obj, origin)
					}
				}
			}
			return true
		})
	}
	for _, stmt := range s.statements {
		visit(stmt, nil)
	}
	return uses
}

// findDynamicCallees returns the methods that call may reach through an interface: those named
// like the interface method that it calls, and those of the values that it passes as interfaces.
func (g *referenceGraph) findDynamicCallees(call *ast.CallExpr) (methods []*types.Func) {
	info := g.source.Info
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok && info.Selections[selector] != nil && types.IsInterface(info.Selections[selector].Recv()) {
		for function, declaration := range g.functions {
			if declaration.Recv != nil && declaration.Name.Name == selector.Sel.Name {
				methods = append(methods, function.(*types.Func))
			}
		}
	}
	signature, ok := info.TypeOf(call.Fun).(*types.Signature)
	if !ok || signature.Params().Len() == 0 {
		return methods
	}
	for i, arg := range call.Args {
		parameter := signature.Params().At(min(i, signature.Params().Len()-1)).Type()
		if slice, ok := parameter.(*types.Slice); ok && signature.Variadic() {
			parameter = slice.Elem()
		}
		if types.IsInterface(parameter) {
			methods = appendMethods(methods, info.TypeOf(arg))
		}
	}
	return methods
}

// appendMethods appends the methods of t, and of the types that t is composed of.
func appendMethods(methods []*types.Func, t types.Type) []*types.Func {
	t = types.Unalias(t)
	if named, ok := t.(*types.Named); ok {
		methods = slices.AppendSeq(methods, named.Methods())
	}
	for _, part := range registry.ListComponentTypes(t) {
		methods = appendMethods(methods, part)
	}
	return methods
}

// isCallee reports whether node, whose ancestors are in stack, is the function of a call.
func isCallee(node ast.Node, stack []ast.Node) bool {
	parent, ancestors := stack[len(stack)-1], stack[:len(stack)-1]
	switch parent := parent.(type) {
	case *ast.CallExpr:
		return parent.Fun == node
	case *ast.IndexExpr:
		return parent.X == node && isCallee(parent, ancestors)
	case *ast.ParenExpr, *ast.SelectorExpr, *ast.IndexListExpr:
		return isCallee(parent, ancestors)
	}
	return false
}
