package check_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/grader/check"
	"example.com/broadphase/internal/testkit/coursetest"
)

func TestGradeDistinguishesCompileErrorFromGoCommandError(t *testing.T) {
	c := coursetest.CopyCourse(t)
	answer := check.Answer{Exercise: coursetest.LoadExercise(t, c, "overlap")}
	require.NoError(t, os.WriteFile(c.Path(answer.Exercise.Dir(), "cases", "edit.go"), []byte("package cases\nvar _ int = true"), 0o644))
	_, err := check.Grade(t.Context(), answer)
	require.ErrorContains(t, err, "undo any edit")

	t.Setenv("GOCACHE", "off")
	_, err = check.Grade(t.Context(), answer)
	require.ErrorContains(t, err, "the go command could not")
}

func TestGradeIgnoresGoEnvFile(t *testing.T) {
	c := coursetest.FindCourse(t)
	userEnvFile, err := c.RunGo(t.Context(), "env", "GOENV")
	require.NoError(t, err)
	stored, _ := os.ReadFile(userEnvFile) // it may configure the cache directories
	file := filepath.Join(t.TempDir(), "env")
	stored = append(stored, "\nGOFLAGS=-mod=vendor -race\nGOOS=js\nGOARCH=wasm\nGO111MODULE=off\nGOWORK=/nowhere/go.work\nCGO_ENABLED=1\n"...)
	require.NoError(t, os.WriteFile(file, stored, 0o644))
	t.Setenv("GOENV", file)
	t.Setenv("GOFLAGS", "")

	results, err := check.Grade(t.Context(), check.Answer{Exercise: coursetest.LoadExercise(t, c, "overlap"), Source: makeOverlapSource("", "", "")})
	require.NoError(t, err)
	assert.True(t, results[0].IsSolved())
}
