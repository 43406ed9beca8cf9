// Package mutant generates the mutants of a Go file for mutation testing, and concatenates them into
// batches for compilation.
package mutant

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A Mutant is a source file with one mutation. It may not compile.
type Mutant struct {
	Line          int    // the first line of the mutation
	DisplaySource string // the source for display
	Source        string // equivalent source without unused variables or imports
}

// A typedFile is type-checked source.
type typedFile struct {
	source string
	tree   *ast.File
	pkg    *types.Package
	info   *types.Info
}

func typeCheck(source string, imports types.Importer) (f typedFile, err error) {
	files := token.NewFileSet()
	f.source = source
	if f.tree, err = parser.ParseFile(files, "", source, parser.SkipObjectResolution); err != nil {
		return f, err
	}
	f.info = &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}, Types: map[ast.Expr]types.TypeAndValue{}}
	config := types.Config{Importer: imports}
	f.pkg, err = config.Check("answer", files, []*ast.File{f.tree}, f.info)
	return f, err
}

func (f typedFile) getOffset(p token.Pos) int { return int(p - f.tree.FileStart) }

func (f typedFile) getText(node ast.Node) string {
	return f.source[f.getOffset(node.Pos()):f.getOffset(node.End())]
}

// GenerateAll returns the mutants of source, in order of position.
func GenerateAll(source string, imports types.Importer) ([]Mutant, error) {
	f, err := typeCheck(source, imports)
	if err != nil {
		return nil, err
	}
	var mutations []mutation
	ast.PreorderStack(f.tree, nil, func(node ast.Node, stack []ast.Node) bool {
		if len(stack) == 0 {
			return true
		}
		if f.isCapacityHint(node, stack[len(stack)-1]) || f.hasArbitraryArguments(node) {
			return false
		}
		mutations = append(mutations, f.listMutations(node, stack[len(stack)-1])...)
		return true
	})
	slices.SortStableFunc(mutations, func(a, b mutation) int { return cmp.Compare(a.start, b.start) })
	var mutants []Mutant
	for _, c := range mutations {
		before, after := source[:f.getOffset(c.start)], source[f.getOffset(c.end):]
		mutants = append(mutants, Mutant{
			Line:          1 + strings.Count(before, "\n"),
			DisplaySource: before + c.displayText + after,
			Source:        before + cmp.Or(c.compiledText, c.displayText) + after,
		})
	}
	return mutants, nil
}

// isCapacityHint reports whether node is the capacity argument of make, which cannot affect a result.
func (f typedFile) isCapacityHint(node, parent ast.Node) bool {
	call, ok := parent.(*ast.CallExpr)
	if !ok || f.getText(call.Fun) != "make" || len(call.Args) < 2 || node != call.Args[len(call.Args)-1] {
		return false
	}
	_, isMap := f.info.TypeOf(call).Underlying().(*types.Map)
	return isMap || len(call.Args) == 3
}

// hasArbitraryArguments reports whether node is a call whose arguments' exact values do not matter: a
// seed, or the sign argument of math.Inf.
func (f typedFile) hasArbitraryArguments(node ast.Node) bool {
	call, ok := node.(*ast.CallExpr)
	return ok && (strings.HasPrefix(f.getText(call.Fun), "rand.New") || f.getText(call.Fun) == "math.Inf")
}
