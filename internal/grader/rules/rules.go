// Package rules implements the static checks on an answer's source. The notebook, `check` and `grade`
// apply the same checks, so their results agree.
//
// An answer that passes has no access to the operating system, raw memory or the harness. It can only
// compute and print.
package rules

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exercise"
)

// A Violation describes a broken rule to the student.
type Violation string

func (b Violation) Error() string { return string(b) }

func newViolation(position token.Position, format string, args ...any) Violation {
	return Violation(fmt.Sprintf("%s:%d: ", position.Filename, position.Line) + fmt.Sprintf(format, args...))
}

// ListAllowedImports returns the packages that an answer to e may import.
func ListAllowedImports(e exercise.Exercise) []string {
	allowed := []string{
		"cmp", "container/heap", "container/list", "errors", "fmt", "iter", "maps", "math", "math/bits",
		"slices", "sort", "strconv", "strings", "sync", "sync/atomic",
		course.ModulePath + "/reference/geom",
	}
	for _, extra := range e.Imports {
		if strings.HasPrefix(extra, "reference/") {
			extra = path.Join(course.ModulePath, extra)
		}
		allowed = append(allowed, extra)
	}
	if _, err := os.Stat(e.Course.Path(e.Dir(), "given")); err == nil {
		allowed = append(allowed, e.GetImportPath("given"))
	}
	return allowed
}

// CheckSource applies to source the rules of e that need no type information: size, imports and
// directives. It runs before the compiler, and leaves syntax errors to the compiler.
func CheckSource(e exercise.Exercise, source []byte) error {
	if len(source) > exercise.MaxSourceBytes {
		return Violation(fmt.Sprintf("%s.go has %d KB, and the limit is %d KB", e.ID, len(source)>>10, exercise.MaxSourceBytes>>10))
	}
	files := token.NewFileSet()
	file, _ := parser.ParseFile(files, e.ID+".go", source, parser.ParseComments|parser.SkipObjectResolution)
	allowed := ListAllowedImports(e)
	for _, spec := range file.Imports {
		if imported, err := strconv.Unquote(spec.Path.Value); err == nil && !slices.Contains(allowed, imported) {
			return newViolation(files.PositionFor(spec.Pos(), false), "this exercise may not import %q. It may import %s",
				imported, strings.Join(allowed, ", "))
		}
	}
	if c := findDirective(file); c != nil {
		return newViolation(files.PositionFor(c.Pos(), false), "answers may not hold compiler directives: remove %s", strings.Fields(c.Text)[0])
	}
	return nil
}

// findDirective returns the first compiler directive in file, or nil.
func findDirective(file *ast.File) *ast.Comment {
	for _, group := range file.Comments {
		for _, c := range group.List {
			isLine := strings.HasPrefix(c.Text[2:], "line ") && strings.Contains(c.Text, ":")
			if isLine || strings.HasPrefix(c.Text, "//go:") {
				return c
			}
		}
	}
	return nil
}
