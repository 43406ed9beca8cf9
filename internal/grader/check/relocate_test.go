package check_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/grader/check"
	"example.com/broadphase/internal/testkit/coursetest"
)

func TestGradeAcceptsImportsFromPreviousChapter(t *testing.T) {
	c := coursetest.FindCourse(t)
	e := coursetest.LoadExercise(t, c, "own-sectors")
	solution := coursetest.ReadFile(t, c, e.SolutionFile())
	require.Contains(t, solution, e.GetImportPath("given"))
	results, err := check.Grade(t.Context(), check.Answer{Exercise: e, Source: []byte(strings.ReplaceAll(solution, e.Chapter, "09-previous"))})
	require.NoError(t, err)
	assert.True(t, results[0].IsSolved(), results[0].Problem)
}
