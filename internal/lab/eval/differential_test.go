package eval_test

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"example.com/broadphase/figures/steptrace"
	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/lab/eval"
)

// A testProgram is a cell that is also valid Go once its statements are wrapped in a
// function.
type testProgram struct {
	name, source string
	eval.CellParts
}

func (p testProgram) formatFile(pkg, function string) string {
	return fmt.Sprintf("//go:build "+version.Lang(runtime.Version())+"\n\npackage %s\n%s\n%s\nfunc %s() {\n%s\n}\n", pkg, p.Imports, p.Declarations, function, p.Statements)
}

// splitIntoCells returns one cell for the imports, one for the declarations, and one per
// statement.
func (p testProgram) splitIntoCells(t *testing.T) []string {
	const head = "package p; func _() {"
	text := head + p.Statements + "\n}"
	file, err := parser.ParseFile(token.NewFileSet(), "", text, 0)
	require.NoError(t, err)
	cells := []string{p.Imports, p.Declarations}
	for _, stmt := range file.Decls[0].(*ast.FuncDecl).Body.List {
		cells = append(cells, text[stmt.Pos()-1:stmt.End()-1]+"\n{}") // the empty block suppresses the result value
	}
	return cells
}

func loadTestPrograms(t *testing.T) (list []testProgram) {
	archives, err := filepath.Glob("testdata/programs/*.txtar")
	require.NoError(t, err)
	for _, path := range archives {
		// An archive that is named after a Go release, such as go1.27.txtar, needs that release.
		if version.Compare(strings.TrimSuffix(filepath.Base(path), ".txtar"), version.Lang(runtime.Version())) > 0 {
			continue
		}
		archive, err := txtar.ParseFile(path)
		require.NoError(t, err)
		for _, f := range archive.Files {
			// Variables above this comment are at package level in the compiled program.
			head, body, hasMain := strings.Cut(string(f.Data), "// func main\n")
			parts := eval.SplitCell(head)
			if hasMain {
				parts.Statements = body
			}
			list = append(list, testProgram{f.Name, string(f.Data), parts})
		}
	}
	return list
}

// runCompiledPrograms links the programs in list into one binary, runs it, and returns the
// output of each program with its package name replaced by main.
func runCompiledPrograms(t *testing.T, list []testProgram) []string {
	const dir, separator = ".cache/eval/programs", "\x00next\x00"
	require.NoError(t, os.RemoveAll(testCourse.Path(dir)))
	var imports, calls strings.Builder
	for i, p := range list {
		require.NoError(t, os.MkdirAll(testCourse.Path(dir+"/"+p.name), 0o755))
		require.NoError(t, os.WriteFile(testCourse.Path(dir+"/"+p.name+"/p.go"), []byte(p.formatFile("nottmain", "Main")), 0o644))
		fmt.Fprintf(&imports, "import p%d %q\n", i, course.ModulePath+"/"+dir+"/"+p.name)
		fmt.Fprintf(&calls, "p%d.Main(); fmt.Print(%q)\n", i, separator)
	}
	main := fmt.Sprintf("package main\nimport \"fmt\"\n%sfunc main() {\n%s}\n", &imports, &calls)
	require.NoError(t, os.WriteFile(testCourse.Path(dir+"/main.go"), []byte(main), 0o644))
	binary := filepath.Join(t.TempDir(), "programs.exe")
	_, err := testCourse.RunGo(context.Background(), "build", testCourse.SelectTrimpathFlag(), "-ldflags=-s -w", "-o", binary, "./"+dir)
	require.NoError(t, err)
	out, err := exec.Command(binary).CombinedOutput()
	require.NoError(t, err, "%s", out)
	outputs := strings.Split(string(out), separator)
	for i, p := range list {
		outputs[i] = strings.NewReplacer("nottmain", "main", course.ModulePath+"/"+dir+"/"+p.name, "main").Replace(outputs[i])
	}
	return outputs
}

func TestRunMatchesCompiledProgramOutput(t *testing.T) {
	list := loadTestPrograms(t)
	outputs := runCompiledPrograms(t, list)
	for i, p := range list {
		require.NotEmpty(t, outputs[i], p.name)
		t.Run(p.name+"/one cell", func(t *testing.T) {
			assert.Equal(t, outputs[i], newTestSession(t).mustRunCells(p.source+"\n{}"))
		})
		t.Run(p.name+"/whole program", func(t *testing.T) {
			assert.Equal(t, outputs[i], newTestSession(t).mustRunCells(p.formatFile("main", "main")))
		})
		t.Run(p.name+"/traced", func(t *testing.T) {
			if strings.Contains(p.Imports, "testdata/compiled") {
				t.Skip("that package's state persists between runs")
			}
			n := newTestSession(t)
			standardOutput := n.mustRunCells(p.Imports, p.Declarations, `import "example.com/broadphase/figures/steptrace"`,
				"lastTrace := steptrace.Record(func() {"+p.Statements+"\n}, steptrace.Options{HeadSteps: 20, DepthLimit: 1 << 20, ExpectedStepCount: 1 << 30})")
			if tracedOutput := n.getLastTrace().Output; standardOutput == "" {
				assert.Equal(t, outputs[i], tracedOutput)
			} else { // only fmt's Print functions write to the trace, so the order between the two is lost
				assert.ElementsMatch(t, slices.Collect(strings.Lines(outputs[i])), slices.Collect(strings.Lines(standardOutput+tracedOutput)))
			}
			assert.Equal(t, steptrace.Returned, n.getLastTrace().Outcome)
		})
		t.Run(p.name+"/split, twice", func(t *testing.T) {
			n := newTestSession(t)
			assert.Equal(t, outputs[i], n.mustRunCells(p.splitIntoCells(t)...))
			if !strings.Contains(p.Imports, "testdata/compiled") { // that package's state persists between runs
				assert.Equal(t, outputs[i], n.mustRunCells(p.splitIntoCells(t)...))
			}
		})
	}
}
