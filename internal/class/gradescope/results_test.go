package gradescope_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/class"
	"example.com/broadphase/internal/class/gradescope"
	"example.com/broadphase/internal/class/submissions"
	"example.com/broadphase/internal/course/assignment"
	"example.com/broadphase/internal/testkit/coursetest"
)

func gradeFiles(t *testing.T, a assignment.Assignment, files coursetest.Files) gradescope.Results {
	g, err := class.NewGrader(coursetest.FindCourse(t), a)
	require.NoError(t, err)
	require.NoError(t, g.BuildCases(t.Context()))
	upload, err := submissions.OpenUpload(files.Write(t, t.TempDir()))
	require.NoError(t, err)
	return gradescope.BuildResults(g.GradeUpload(t.Context(), upload))
}

func TestBuildResultsFlagsUnreadableUpload(t *testing.T) {
	results := gradeFiles(t, assignment.Assignment{ExerciseNames: []string{"overlap"}}, coursetest.Files{"answers.pdf": "%PDF"})
	assert.Regexp(t, `(?s)NOT YOUR MARK.*answers\.pdf`, results.Output)
	assert.Contains(t, results.Tests[1].Output, "was not marked")
}

func TestBuildResultsLeavesWrittenAnswerUnscored(t *testing.T) {
	c := coursetest.FindCourse(t)
	overlap, question := coursetest.LoadExercise(t, c, "overlap"), coursetest.LoadExercise(t, c, "why-shortcut-fails")
	results := gradeFiles(t, assignment.Assignment{ExerciseNames: []string{question.ID}, BonusNames: []string{overlap.ID}},
		coursetest.Files{question.File(): "Because of a corner.", overlap.File(): coursetest.ReadFile(t, c, overlap.SolutionFile())})
	assert.Empty(t, results.Output)
	assert.InDelta(t, overlap.Points, results.Score, 0)
	require.Len(t, results.Tests, 2)
	assert.Zero(t, results.Tests[0].MaxScore, "bonus points are not part of the maximum")
	assert.Nil(t, results.Tests[1].Score)
	assert.Contains(t, results.Tests[1].Output, "Because of a corner.")
}
