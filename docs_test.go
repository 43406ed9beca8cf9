package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/testkit/coursetest"
)

func globFiles(t *testing.T, patterns ...string) (paths []string) {
	for _, pattern := range patterns {
		found, err := filepath.Glob(pattern)
		require.NoError(t, err)
		require.NotEmpty(t, found, pattern)
		paths = append(paths, found...)
	}
	return paths
}

func readCourseFile(t *testing.T, path string) string {
	return coursetest.ReadFile(t, coursetest.FindCourse(t), path)
}

// findSubmatches returns the first group of each match.
func findSubmatches(pattern, text string) (groups []string) {
	for _, m := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		groups = append(groups, m[1])
	}
	return groups
}

// parseTableRows returns the cells of a page's tables, without their headers.
func parseTableRows(t *testing.T, page string) (all [][]string) {
	for line := range strings.Lines(readCourseFile(t, page)) {
		if strings.HasPrefix(line, "|---") {
			all = all[:len(all)-1]
		} else if strings.HasPrefix(line, "| ") {
			all = append(all, strings.Split(strings.Trim(line, "| \r\n"), " | "))
		}
	}
	require.NotEmpty(t, all)
	return all
}

// collectDeclaredNames returns the names in reference/ and figures/, tests too, as "pkg.Name" and "pkg.Type.Member".
// "pkg." stands for a package comment.
func collectDeclaredNames(t *testing.T) map[string]bool {
	names := map[string]bool{}
	for _, path := range globFiles(t, "reference/*/*.go", "reference/*/*/*.go", "figures/*/*.go") {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
		require.NoError(t, err)
		pkg := filepath.Base(filepath.Dir(path)) + "."
		names[pkg] = names[pkg] || strings.HasPrefix(file.Doc.Text(), "Package ")
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				names[pkg+formatReceiverPrefix(node)+node.Name.Name] = true
				return false
			case *ast.ValueSpec:
				for _, name := range node.Names {
					names[pkg+name.Name] = true
				}
			case *ast.TypeSpec:
				names[pkg+node.Name.Name] = true
				for part := range ast.Preorder(node.Type) {
					if field, ok := part.(*ast.Field); ok {
						for _, name := range field.Names {
							names[pkg+node.Name.Name+"."+name.Name] = true
						}
					}
				}
			}
			return true
		})
	}
	return names
}

func formatReceiverPrefix(f *ast.FuncDecl) string {
	if f.Recv != nil {
		for node := range ast.Preorder(f.Recv.List[0].Type) {
			if name, ok := node.(*ast.Ident); ok {
				return name.Name + "."
			}
		}
	}
	return ""
}

const codeSpanPattern = "`([^`]+)`"

func TestMapNamesExistingDeclarations(t *testing.T) {
	names := collectDeclaredNames(t)
	set, err := exercise.Load(coursetest.FindCourse(t))
	require.NoError(t, err)
	var mapped []string
	for _, row := range parseTableRows(t, "docs/map.md") {
		require.Len(t, row, 5, row)
		for _, name := range findSubmatches(codeSpanPattern, row[2]) {
			assert.True(t, names[name], "section %s: there is no %s", row[0], name)
		}
		globFiles(t, strings.Fields(regexp.MustCompile(`\D*(\d\d)\D*|^\D+$`).ReplaceAllString(row[3], "notebooks/$1*.ipynb "))...)
		for _, id := range findSubmatches(codeSpanPattern, row[4]) {
			_, err := set.Find(id)
			assert.NoError(t, err, "section %s", row[0])
			mapped = append(mapped, id)
		}
	}
	for _, e := range set.FilterCode() {
		if documented := []string{"02-sectors", "03-containertree", "04-aabbtree", "05-grid"}; slices.Contains(documented, e.Chapter) {
			assert.True(t, slices.Contains(mapped, e.ID), "docs/map.md lacks %s", e.ID)
		}
	}
}

func TestEachErratumNamesItsTest(t *testing.T) {
	names := collectDeclaredNames(t)
	for _, row := range parseTableRows(t, "docs/errata.md") {
		require.Len(t, row, 5, row)
		tests := findSubmatches(codeSpanPattern, row[4])
		assert.NotEmpty(t, tests, row[0])
		for _, name := range tests {
			assert.True(t, names[name] && strings.Contains(name, ".Test"), "%s: there is no test %s", row[0], name)
		}
	}
}

// Each label must have exactly one row, so that it is either an error in the document or a defect of
// our copy, not both.
func TestEachCitedErratumHasOneRow(t *testing.T) {
	listed := map[string]int{}
	for _, row := range parseTableRows(t, "docs/errata.md") {
		listed[row[0]]++
	}
	for _, path := range globFiles(t, "docs/*.md", "notebooks/text/*.md", "reference/*/*.go", "exercises/*/*/README.md") {
		for _, label := range findSubmatches(`\b([SBXL]-E\d+)`, readCourseFile(t, path)) {
			assert.Equal(t, 1, listed[label], "%s cites %s", path, label)
		}
	}
}

func TestReferencePackagesHaveCommentAndExample(t *testing.T) {
	names := collectDeclaredNames(t)
	for _, dir := range globFiles(t, "reference/*") {
		pkg, examples := filepath.Base(dir), ""
		for _, path := range globFiles(t, dir+"/*_test.go") {
			examples += readCourseFile(t, path)
		}
		assert.True(t, names[pkg+"."], "%s has no package comment", dir)
		assert.True(t, strings.Contains(examples, "// Output:"), "%s has no runnable example", dir)
	}
}

func TestDocLinksResolve(t *testing.T) {
	for _, page := range globFiles(t, "README.md", "docs/*.md", "notebooks/text/*.md") {
		from := strings.TrimSuffix(filepath.Dir(page), "text") // links are followed from the .ipynb
		prose := regexp.MustCompile("(?s)```.*?```|`[^`]*`").ReplaceAllString(readCourseFile(t, page), "")
		for _, target := range findSubmatches(`(?:\]\(|src=")([^):#"]+)[)#"]`, prose) {
			_, err := os.Stat(filepath.Join(from, target))
			assert.NoError(t, err, page)
		}
	}
}

// A renamed function would otherwise change a lesson's trace without an error.
func TestLessonsStepThroughExistingFunctions(t *testing.T) {
	var declaredNames strings.Builder
	for name := range collectDeclaredNames(t) {
		declaredNames.WriteString(name + "\n")
	}
	for _, path := range globFiles(t, "notebooks/text/0[1-9]-*.md", "notebooks/text/1[0-2]-*.md") {
		text := readCourseFile(t, path)
		assert.True(t, strings.Contains(text, `tags=["step"`), "%s has no stepper", path)
		for _, arguments := range findSubmatches(`(?:StepOver|StartAt)\(([^)]*)\)`, text) {
			for _, name := range findSubmatches(`"([^"]+?)(?:\.func\d+)*"`, arguments) {
				isDeclared := strings.Contains(declaredNames.String(), "."+name+"\n") || strings.Contains(text, "func "+name+"(")
				assert.True(t, isDeclared, "%s names the unknown function %s", path, name)
			}
		}
	}
}
