//go:build unix

package gradescope_test

import (
	"archive/zip"
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/class"
	"example.com/broadphase/internal/class/gradescope"
	"example.com/broadphase/internal/course/assignment"
	"example.com/broadphase/internal/course/goversion"
	"example.com/broadphase/internal/testkit/coursetest"
)

func TestAutograderScriptsOmitHiddenCasesFromResults(t *testing.T) {
	c := coursetest.CopyWithPrivateCases(t)
	g, err := class.NewGrader(c, assignment.Assignment{ExerciseNames: []string{"overlap", "bound"}, Seed: new(uint64(5820941377))})
	require.NoError(t, err)
	root := t.TempDir()
	zipPath := filepath.Join(root, "autograder.zip")
	require.NoError(t, gradescope.WriteAutograder(t.Context(), g, zipPath))
	require.ErrorContains(t, gradescope.WriteAutograder(t.Context(), g, c.Path("go.mod")), "not an autograder")

	archive, err := zip.OpenReader(zipPath)
	require.NoError(t, err)
	defer archive.Close()
	for _, secret := range []string{g.Set[0].SolutionFile(), g.Set[0].WrongEditsFile()} {
		_, err = fs.Stat(archive, "course/"+secret)
		assert.ErrorIs(t, err, fs.ErrNotExist)
	}
	require.NoError(t, os.CopyFS(filepath.Join(root, "source"), archive))
	answer := strings.Replace(coursetest.ReadFile(t, c, g.Set[0].SolutionFile()), "bool {", "bool {\nif a.Min[0] == 7001 { panic(a.String()) }", 1)
	coursetest.Files{"submission/hw/overlap.go": answer}.Write(t, root)

	var staffOutput []byte
	for _, script := range []string{"setup.sh", "run_autograder"} {
		cmd := exec.Command(filepath.Join(root, "source", script))
		// Go is installed. GO_DOWNLOADS prevents a download if the script fails to find it.
		cmd.Env = append(cmd.Environ(), "AUTOGRADER="+root, "GO_DOWNLOADS=file://"+root)
		staffOutput, err = cmd.CombinedOutput()
		require.NoError(t, err, "%s: %s", script, staffOutput)
	}
	text, err := os.ReadFile(filepath.Join(root, "results", "results.json"))
	require.NoError(t, err)
	for _, secret := range []string{"SECRET", "7001"} {
		assert.NotContains(t, string(text), secret)
		assert.Contains(t, string(staffOutput), secret)
	}
	var results gradescope.Results
	require.NoError(t, json.Unmarshal(text, &results))
	assert.InDelta(t, 3.6, results.Score, 0)
	require.Len(t, results.Tests, 3)
	public, scored, absent := results.Tests[0], results.Tests[1], results.Tests[2]
	assert.Equal(t, []string{"visible", "passed", "after_published", "failed"}, []string{public.Visibility, public.Status, scored.Visibility, scored.Status})
	assert.Nil(t, public.Score)
	assert.Equal(t, new(0.0), absent.Score)
}

func TestSetupInstallsSelectedToolchain(t *testing.T) {
	g, err := class.NewGrader(coursetest.FindCourse(t), assignment.Assignment{ExerciseNames: []string{"overlap"}})
	require.NoError(t, err)
	require.NoError(t, g.BuildCases(t.Context())) // this call uses the real go command
	directory := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(directory, "go"), []byte("#!/bin/sh\necho go1.100.0\n"), 0o755))
	t.Setenv("PATH", directory)

	zipPath := filepath.Join(directory, "autograder.zip")
	require.NoError(t, gradescope.WriteAutograder(t.Context(), g, zipPath))
	archive, err := zip.OpenReader(zipPath)
	require.NoError(t, err)
	defer archive.Close()
	script, err := fs.ReadFile(archive, "setup.sh")
	require.NoError(t, err)
	assert.Contains(t, string(script), "\ngo="+goversion.Select("go1.100.0", runtime.Version())+"\n")
}
