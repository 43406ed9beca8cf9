package eval_test

import (
	"fmt"
	"go/doc"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"example.com/broadphase/internal/course"
)

// Students keep their modified notebooks, so the cells of every release must continue to
// run.
func TestRunAcceptsReleasedNotebooks(t *testing.T) {
	t.Chdir(testCourse.Path("notebooks"))
	for _, release := range []string{"0.1.0", "0.2.0"} {
		archive, err := txtar.ParseFile(testCourse.Path("internal/lab/eval/testdata/released", release+".txtar"))
		require.NoError(t, err)
		for _, f := range archive.Files {
			t.Run(release+"/"+f.Name, func(t *testing.T) {
				if testing.Short() && f.Name > "03" {
					t.Skip("slow")
				}
				newTestSession(t).mustRunCells(strings.Split(string(f.Data), "\n// %%\n")...)
			})
		}
	}
}

func TestRunMatchesReferenceExampleOutput(t *testing.T) {
	paths, err := filepath.Glob(testCourse.Path("reference/*/example*_test.go"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		file, err := parser.ParseFile(token.NewFileSet(), path, text, parser.ParseComments)
		require.NoError(t, err)
		t.Run(filepath.Base(filepath.Dir(path)), func(t *testing.T) {
			n := newTestSession(t)
			n.mustRunCells(string(text[file.Name.End()-1:]))
			for _, example := range doc.Examples(file) {
				if example.Output != "" && !example.Unordered {
					assert.Equal(t, strings.TrimSpace(example.Output), strings.TrimSpace(n.mustRunCells("Example"+example.Name+"()")), example.Name)
				}
			}
		})
	}
}

// Both the model solution and its table of test cases are interpreted. Only the grader's
// build counts statements, so a case runs only up to its budget check.
func TestInterpretedSolutionsPassExerciseCases(t *testing.T) {
	if _, err := os.Stat(testCourse.Path("solutions")); err != nil || testing.Short() {
		t.Skip("slow, and needs the solutions")
	}
	paths, err := filepath.Glob(testCourse.Path("exercises/*/*/*_test.go"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		id := filepath.Base(filepath.Dir(path))
		dir := filepath.Base(filepath.Dir(filepath.Dir(path))) + "/" + id
		t.Run(id, func(t *testing.T) {
			text, err := os.ReadFile(path)
			require.NoError(t, err)
			table := regexp.MustCompile(`(?s)gotest.Run\(t, (.*)\)\s*}`).FindSubmatch(text)
			require.NotNil(t, table)
			n := newTestSession(t)
			n.mustRunCells(fmt.Sprintf(`import ("fmt"; "strings"; "%[1]s/internal/harness"; "%[1]s/exercises/%[2]s/cases"; . "%[1]s/solutions/%[2]s")`, course.ModulePath, dir))
			assert.Empty(t, n.mustRunCells(fmt.Sprintf(`for _, c := range %s {
				if failure := harness.RunInProcess(c, harness.NewT(harness.DefaultSeed)); failure != nil && !strings.Contains(failure.Message, "does not count statements") { fmt.Println(c.Name, failure.Message) }
			}`, table[1])))
		})
	}
}
