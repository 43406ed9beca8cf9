package check_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/grader/check"
	"example.com/broadphase/internal/testkit/coursetest"
)

func TestGradePredictsGoTestBuildFailure(t *testing.T) {
	c := coursetest.CopyCourse(t)
	e := coursetest.LoadExercise(t, c, "overlap")
	for _, test := range []struct{ injectedCode, extraFile, expectedWarning string }{
		{injectedCode: `fmt.Println("debug")`},
		{injectedCode: `a = a; fmt.Print()`}, // go vet reports this, and go test does not
		{injectedCode: `fmt.Println("debug\n")`, expectedWarning: "overlap.go:7:3: fmt.Println arg list ends with redundant newline"},
		{injectedCode: `fmt.Printf(a.String())`, expectedWarning: "non-constant format string"},
		{injectedCode: `fmt.Print(a == b || a == b)`, expectedWarning: "redundant or"},
		{injectedCode: `fmt.Print()`, extraFile: "overlap copy.go", expectedWarning: "overlap copy.go"},
	} {
		source := makeOverlapSource(`import "fmt"`, test.injectedCode, "")
		require.NoError(t, e.WriteAnswer(source))
		if test.extraFile != "" {
			require.NoError(t, os.WriteFile(c.Path(e.Dir(), test.extraFile), source, 0o644))
		}
		results, err := check.Grade(t.Context(), check.Answer{Exercise: e, Source: source, PredictGoTest: true})
		require.NoError(t, err)
		assert.True(t, results[0].IsSolved(), test.injectedCode)
		assert.Contains(t, strings.Join(results[0].GoTestWarnings, "\n"), test.expectedWarning)

		_, err = c.RunGo(t.Context(), "test", "-trimpath", "-run=^$", "./"+e.Dir())
		assert.Equal(t, err != nil, len(results[0].GoTestWarnings) > 0, "%s: %v", test.injectedCode, err)
	}
}
