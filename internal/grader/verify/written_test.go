package verify

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/testkit/coursetest"
)

func TestVerifyWrittenReportsMissingAndLeakedParts(t *testing.T) {
	e := exercise.Exercise{ID: "why", Chapter: "01-x", Text: "Why?", Settings: exercise.Settings{Kind: exercise.Written}}
	e.Course = course.Course{Root: coursetest.Files{e.StubFile(): "Leaked\ntext."}.Write(t, t.TempDir())}
	for solution, expected := range map[string]string{
		"## Model answer\nBecause.\n## Marking guide\n4 points": `^$`,
		"## Model answer\n## Marking guide\n4 points":           `has no model answer`,
		"Because.": `needs the heading`,
		"Leaked text.\n## Marking guide\n4 points": `contains the model answer`,
	} {
		problems, err := verifyWrittenQuestion(e, solution)
		require.NoError(t, err)
		assert.Regexp(t, expected, strings.Join(problems, "\n"))
	}
}
