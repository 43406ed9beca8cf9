package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/testkit/coursetest"
	"example.com/broadphase/reference/algorithms"
)

// runCLI runs the command line args, requires expectedExitCode, and returns the combined output.
func runCLI(t *testing.T, expectedExitCode int, args ...string) string {
	t.Helper()
	var out bytes.Buffer
	require.Equal(t, expectedExitCode, Main(args, &out, &out), "%v:\n%s", args, &out)
	return out.String()
}

func TestCheckHintListAndResetTrackAnswer(t *testing.T) {
	c := coursetest.CopyCourse(t)
	e := coursetest.LoadExercise(t, c, "overlap")
	solution := coursetest.ReadFile(t, c, e.SolutionFile())
	t.Chdir(c.Path(e.Dir()))

	assert.Contains(t, runCLI(t, 1, "check", "overlap"), "0 of 9 cases pass")
	assert.Contains(t, runCLI(t, 1, "check", "nonsense"), "go run . list")
	assert.NotContains(t, runCLI(t, 0, "hint", "overlap"), "Hint 2")
	assert.Contains(t, runCLI(t, 0, "hint", "overlap"), "Hint 2 of 3")

	require.NoError(t, e.WriteAnswer([]byte(solution)))
	assert.Contains(t, runCLI(t, 0, "check", e.File()), "solved")
	assert.Contains(t, runCLI(t, 1, "check", "overlap", "bound"), "1 of 2 exercises solved, 4 of 8 points")
	assert.Contains(t, runCLI(t, 1, "check", "01-boxes"), "Not started: bound, all-pairs")
	var rows []exerciseListRow
	require.NoError(t, json.Unmarshal([]byte(runCLI(t, 0, "list", "--json")), &rows))
	assert.Equal(t, []string{"exercises/01-boxes/overlap/overlap.go", "solved", "not started"}, []string{rows[0].AnswerPath, rows[0].AnswerState, rows[1].AnswerState})

	assert.Contains(t, runCLI(t, 0, "reset", "overlap"), "overlap.go.1.bak")
	require.NoError(t, e.WriteAnswer([]byte("second try")))
	runCLI(t, 0, "reset", "overlap")
	assert.Equal(t, solution, coursetest.ReadFile(t, c, e.File()+".1.bak"))
	assert.Equal(t, "second try", coursetest.ReadFile(t, c, e.File()+".2.bak"))
	assert.Equal(t, coursetest.ReadFile(t, c, e.StubFile()), coursetest.ReadFile(t, c, e.File()))
}

func TestMainSuggestsFixForInvalidArguments(t *testing.T) {
	t.Chdir(coursetest.CopyCourse(t).Root)
	for line, expected := range map[string]string{
		"check overlpa":                            "Did you mean overlap?",
		"hint ballbox":                             "Did you mean ball-box?",
		"check 1":                                  "The chapters are 01-boxes, 02-sectors",
		"lab --port 9999":                          "go after --",
		"submit --out nowhere/a.zip":               "there is no directory nowhere",
		"release --out README.md":                  "README.md is a file",
		"site --out README.md":                     "README.md is a file",
		"release assignments/week1.yaml":           "--assignment FILE",
		"release --assignment week1 --out a":       "such as assignments/week1.yaml",
		"release --assignment assignments --out a": "such as assignments/week1.yaml",
		"gradescope --out a.tar":                   "end the name in .zip",
		"notebooks chek":                           "refresh, check or shots",
		"notebooks shots 01":                       "--out DIR",
	} {
		assert.Contains(t, runCLI(t, 1, strings.Fields(line)...), expected)
	}
	assert.Contains(t, runCLI(t, 0, "submit"), "NO ANSWER")
	assert.NotContains(t, runCLI(t, 0, "list", "01-boxes"), "02-sectors")
}

// writerFunc adapts a callback to [io.Writer].
type writerFunc func(text string)

func (f writerFunc) Write(p []byte) (int, error) { f(string(p)); return len(p), nil }

func TestWatchGradesEachSave(t *testing.T) {
	c := coursetest.CopyCourse(t)
	e := coursetest.LoadExercise(t, c, "overlap")
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var out strings.Builder
	err := watchAnswers(ctx, io.MultiWriter(&out, writerFunc(func(text string) {
		if strings.Contains(text, "solved") {
			stop()
		} else if strings.Contains(text, "Watching") {
			require.NoError(t, e.WriteAnswer([]byte(coursetest.ReadFile(t, c, e.SolutionFile()))))
		}
	})), exercise.Set{e})
	require.ErrorIs(t, err, context.Canceled)
	assert.Regexp(t, `(?s)0 of 9 cases pass.*all 9 cases pass`, out.String())
}

func TestPairsAndBenchAgreeForEveryAlgorithm(t *testing.T) {
	const header = "minx,miny,minz,maxx,maxy,maxz\n"
	file := filepath.Join(t.TempDir(), "row.csv")
	require.NoError(t, os.WriteFile(file, []byte(header+"2,0,0,3,1,1\n0,0,0,1,1,1\n1,0,0,2,1,1\n"), 0o644))
	for _, name := range algorithms.Names() {
		assert.Equal(t, "0 2\n1 2\n", runCLI(t, 0, "pairs", file, "--algorithm", name))
		assert.Regexp(t, `^\{"algorithm":"`+name+`","median_ms":[0-9.e-]+,"pairs":2,"checksum":"7"\}\n$`,
			runCLI(t, 0, "bench", file, "--json", "--algorithm", name))
	}
	assert.Contains(t, runCLI(t, 1, "pairs", file, "--frame", "1"), "its frames are 0 to 0")
	assert.Contains(t, runCLI(t, 1, "pairs", file, "--algorithm", "magic"), "choose from brute")
	assert.Contains(t, runCLI(t, 1, "pairs"), "FILE is missing")

	require.NoError(t, os.WriteFile(file, []byte(header+strings.Repeat("0,0,0,1,1,1\n", 30_000)), 0o644))
	assert.Contains(t, runCLI(t, 1, "pairs", file), "about 4.5e+08 overlapping pairs")
}
