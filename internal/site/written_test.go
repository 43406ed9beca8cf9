package site_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/assignment"
	"example.com/broadphase/internal/course/ipynb"
	"example.com/broadphase/internal/site"
	"example.com/broadphase/internal/testkit/coursetest"
)

func TestSiteShowsQuestionUnlessAssignmentOmitsIt(t *testing.T) {
	t.Parallel()
	c := coursetest.CopyCourse(t)
	e := coursetest.LoadExercise(t, c, "why-shortcut-fails")
	statement, answer, err := e.BuildCells()
	require.NoError(t, err)
	require.NoError(t, os.RemoveAll(c.Path("notebooks")))
	require.NoError(t, os.RemoveAll(c.Path("assignments")))
	coursetest.Files{course.GetNotebookTextPath("01-boxes"): "%%exercise " + e.ID}.Write(t, c.Root)
	for _, test := range []struct {
		assignment assignment.Assignment
		expected   string
	}{
		{assignment.Assignment{}, e.Title},
		{assignment.Assignment{FormatVersion: 1, ExerciseNames: []string{"overlap"}, BonusNames: []string{e.ID}}, "4 bonus points"},
		{assignment.Assignment{FormatVersion: 1, ChapterNames: []string{e.Chapter}}, "has not been set"},
	} {
		settings, directory := newTestOptions(t, test.assignment), t.TempDir()
		settings.Rerun = func(string) (ipynb.File, error) { return ipynb.New(statement, answer), nil }
		_, err := site.Write(c, directory, settings)
		require.NoError(t, err)
		text := readSiteFiles(t, directory, ".").parsePage(t, "01-boxes.html").Text()
		assert.Contains(t, text, test.expected)
		assert.NotRegexp(t, `Double-click|Your answer to|Replace this line|Marking guide`, text)
	}
}
