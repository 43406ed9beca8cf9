package scaffold_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/course/scaffold"
	"example.com/broadphase/internal/grader/check"
	"example.com/broadphase/internal/grader/verify"
	"example.com/broadphase/internal/testkit/coursetest"
)

func TestCreateExercisePassesVerification(t *testing.T) {
	c := coursetest.CopyCourse(t)
	_, err := scaffold.CreateExercise(c, "01-boxes", "my-own")
	require.NoError(t, err)
	e := coursetest.LoadExercise(t, c, "my-own")
	assert.Greater(t, e.Order, coursetest.LoadExercise(t, c, "witness").Order)
	g, err := check.NewGrader(t.Context(), c, exercise.Set{e})
	require.NoError(t, err)
	problems, _, err := verify.CheckExercise(t.Context(), g, e)
	require.NoError(t, err)
	assert.Empty(t, problems)
	results, err := g.Grade(t.Context(), []check.Answer{{Exercise: e, Source: []byte(coursetest.ReadFile(t, c, e.SolutionFile()))}})
	require.NoError(t, err)
	assert.Equal(t, 1, check.CountPassed(results[0].Private))

	for _, test := range []struct{ chapter, id, expected string }{
		{"07-more", "overlap", "already has the id"},
		{"07-more", "myown", "package myown too"},
		{"../07", "fine", "not a valid chapter name"},
		{"07-more", "Not_fine", "is not a valid id"},
		{"07-more", "range", "reserves"},
	} {
		_, err := scaffold.CreateExercise(c, test.chapter, test.id)
		assert.ErrorContains(t, err, test.expected)
	}
}
