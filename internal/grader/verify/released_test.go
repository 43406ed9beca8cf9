package verify_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/grader/check"
	"example.com/broadphase/internal/testkit/coursetest"
)

// The cases share an exercise's points equally, so adding or removing one would change stored marks.
func TestReleasedCaseNamesAreUnchanged(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/cases-0.2.0.txtar")
	require.NoError(t, err)
	set, err := exercise.Load(coursetest.FindCourse(t))
	require.NoError(t, err)
	var stubs []check.Answer
	for _, file := range archive.Files {
		e, err := set.Find(file.Name)
		require.NoError(t, err)
		stub, err := e.ReadStub()
		require.NoError(t, err)
		stubs = append(stubs, check.Answer{Exercise: e, Source: stub})
	}
	results, err := check.Grade(t.Context(), stubs...)
	require.NoError(t, err)
	for i, file := range archive.Files {
		var actual strings.Builder
		for _, outcome := range results[i].Cases {
			actual.WriteString(outcome.Name + "\n")
		}
		assert.Equal(t, string(file.Data), actual.String(), file.Name)
	}
}
