package verify_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/testkit/coursetest"
)

func TestCasesFilesBeginWithLiteralTable(t *testing.T) {
	c := coursetest.FindCourse(t)
	set, err := exercise.Load(c)
	require.NoError(t, err)
	for _, e := range set.FilterCode() {
		file, err := parser.ParseFile(token.NewFileSet(), c.Path(e.Dir(), "cases", "cases.go"), nil, parser.SkipObjectResolution)
		require.NoError(t, err)
		first := file.Decls[slices.IndexFunc(file.Decls, func(d ast.Decl) bool {
			group, ok := d.(*ast.GenDecl)
			return !ok || group.Tok != token.IMPORT
		})]
		assert.True(t, isLiteralTable(first), "%s: the first declaration of cases/cases.go must be a slice of rows without closures", e.ID)
	}
}

// isLiteralTable reports whether declaration is a variable that stores a non-empty slice of composite
// literals, with no function literal in them.
func isLiteralTable(declaration ast.Decl) bool {
	group, ok := declaration.(*ast.GenDecl)
	if !ok || group.Tok != token.VAR {
		return false
	}
	values := group.Specs[0].(*ast.ValueSpec).Values
	if len(values) != 1 {
		return false
	}
	table, ok := values[0].(*ast.CompositeLit)
	if !ok || len(table.Elts) == 0 {
		return false
	}
	for node := range ast.Preorder(table) {
		if _, isClosure := node.(*ast.FuncLit); isClosure {
			return false
		}
	}
	_, isSlice := table.Type.(*ast.ArrayType)
	_, hasLiteralRows := table.Elts[0].(*ast.CompositeLit)
	return isSlice && hasLiteralRows
}
