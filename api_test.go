package main

import (
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/grader/toolchain"
	"example.com/broadphase/internal/testkit/coursetest"
)

// Programs, cells and instructors' exercises that follow a release's manual must still compile.
func TestReleasedNamesKeepTheirTypes(t *testing.T) {
	expectedTypes := map[string]map[string]string{} // by import path, then by name
	for line := range strings.Lines(readCourseFile(t, "testdata/api-0.2.0.txt")) {
		if fields := strings.SplitN(strings.TrimSpace(line), " ", 3); fields[0] != "#" {
			importPath := course.ModulePath + "/" + fields[0]
			if expectedTypes[importPath] == nil {
				expectedTypes[importPath] = map[string]string{}
			}
			expectedTypes[importPath][fields[1]] = fields[2]
		}
	}
	tools, err := toolchain.Load(t.Context(), coursetest.FindCourse(t), slices.Collect(maps.Keys(expectedTypes)))
	require.NoError(t, err)
	importer := tools.NewImporter()
	for importPath, typeByName := range expectedTypes {
		pkg, err := importer.Import(importPath)
		require.NoError(t, err)
		for name, expected := range typeByName {
			if object := lookUpName(pkg, name); object == nil {
				t.Errorf("%s.%s was released, but is no longer declared", importPath, name)
			} else {
				assert.Equal(t, expected, formatType(object.Type()), "%s.%s", importPath, name)
			}
		}
	}
}

// lookUpName finds "Name" or "Type.Member" in pkg, or returns nil.
func lookUpName(pkg *types.Package, name string) types.Object {
	topLevelName, memberName, isMember := strings.Cut(name, ".")
	object := pkg.Scope().Lookup(topLevelName)
	if object != nil && isMember {
		object, _, _ = types.LookupFieldOrMethod(object.Type(), true, pkg, memberName)
	}
	return object
}

// formatType omits the names of parameters and results, on which no caller depends.
func formatType(t types.Type) string {
	signature, isFunction := t.(*types.Signature)
	if !isFunction {
		return types.TypeString(t, (*types.Package).Name)
	}
	parameters, results := formatTuple(signature.Params()), formatTuple(signature.Results())
	if last := len(parameters) - 1; signature.Variadic() {
		parameters[last] = "..." + strings.TrimPrefix(parameters[last], "[]")
	}
	return fmt.Sprintf("func(%s) (%s)", strings.Join(parameters, ", "), strings.Join(results, ", "))
}

func formatTuple(tuple *types.Tuple) (formatted []string) {
	for variable := range tuple.Variables() {
		formatted = append(formatted, formatType(variable.Type()))
	}
	return formatted
}
