package cli

import (
	"archive/zip"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/testkit/coursetest"
)

func TestCheckPrintsLocationAndCommand(t *testing.T) {
	c := coursetest.CopyCourse(t)
	t.Chdir(c.Root)
	var records []exerciseRecord
	require.NoError(t, json.Unmarshal([]byte(runCLI(t, 1, "check", "overlap", "--json")), &records))
	first, seventh := records[0].Cases[0], records[0].Cases[6]
	assert.Contains(t, runCLI(t, 1, "check", "overlap"), "      case:  "+first.Location+"\n      rerun: "+first.RerunCommand+"\n")
	assert.Contains(t, coursetest.ReadFile(t, c, "docs/students.md"), seventh.Message+"\ncase:  "+seventh.Location+"\nrerun: "+seventh.RerunCommand+"\n")
}

func TestCheckSkipsRaceDetectorAfterFailure(t *testing.T) {
	c := coursetest.CopyCourse(t)
	t.Chdir(c.Root)
	e := coursetest.LoadExercise(t, c, "overlap")
	readme := e.Dir() + "/README.md"
	coursetest.Files{
		readme:   strings.Replace(coursetest.ReadFile(t, c, readme), "kind:", "race: true\nkind:", 1),
		e.File(): strings.Replace(coursetest.ReadFile(t, c, e.SolutionFile()), "range 3", "range 2", 1),
	}.Write(t, c.Root)
	out := runCLI(t, 1, "check", "overlap")
	assert.Contains(t, out, "✓ boxes overlap until a gap opens along x")
	assert.NotContains(t, out, "race detector")
}

func TestCheckIgnoresAndPreservesStudentTests(t *testing.T) {
	t.Setenv("GOFLAGS", "-trimpath") // lets the course copy reuse the build cache
	c := coursetest.CopyCourse(t)
	t.Chdir(c.Root)
	e := coursetest.LoadExercise(t, c, "overlap")
	require.NoError(t, e.WriteAnswer([]byte(coursetest.ReadFile(t, c, e.SolutionFile()))))
	expected := runCLI(t, 0, "check", "overlap")

	_, example, _ := strings.Cut(coursetest.ReadFile(t, c, "docs/students.md"), "```go\n")
	example, _, _ = strings.Cut(example, "```")
	coursetest.Files{e.Dir() + "/my_test.go": example}.Write(t, c.Root)
	out, err := c.RunGo(t.Context(), "test", "-trimpath", "-v", "./"+e.Dir())
	require.NoError(t, err)
	assert.Contains(t, out, "--- PASS: TestMyRows")

	files := coursetest.Files{
		e.Dir() + "/a_test.go":         "package main",
		e.Dir() + "/syntax_test.go":    "not Go",
		e.Dir() + "/main_test.go":      "package overlap\nimport \"testing\"\nfunc init() { panic(1) }\nfunc TestMain(*testing.M) {}",
		e.Dir() + "/collision_test.go": "package overlap\nfunc Overlap() {}",
	}
	files.Write(t, c.Root)
	assert.Equal(t, expected, runCLI(t, 0, "check", "overlap"))
	assert.Contains(t, runCLI(t, 0, "submit"), "4 of 4 points")
	archive, err := zip.OpenReader("submission.zip")
	require.NoError(t, err)
	defer archive.Close()
	for _, file := range archive.File {
		assert.NotContains(t, file.Name, "_test.go")
	}
	runCLI(t, 0, "reset", "overlap")
	for name, content := range files {
		assert.Equal(t, content, coursetest.ReadFile(t, c, name))
	}
}
