package cli

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/testkit/coursetest"
)

func TestGradeWritesGradebookFromDownload(t *testing.T) {
	c := coursetest.FindCourse(t)
	work := coursetest.Files{"overlap.go": coursetest.ReadFile(t, c, coursetest.LoadExercise(t, c, "overlap").SolutionFile())}.BuildZip(t)
	dir := coursetest.Files{
		"download.zip": coursetest.Files{"doejane_LATE_42_7_submission-1.zip": work, "roeray_43_8_submission.zip": "truncated"}.BuildZip(t),
		"week.yaml":    "format: 1\ntitle: Week\nexercises: [overlap, bound]\n",
		"export.csv":   "Student,ID,Section,Week (9)\nPoints Possible,,,100\n\"Doe, Jane\",42,A,\n\"Roe, Ray\",43,A,\n",
	}.Write(t, t.TempDir())
	getPath := func(name string) string { return filepath.Join(dir, name) }
	args := []string{"grade", getPath("download.zip"), "--assignment", getPath("week.yaml"), "--gradebook", getPath("export.csv")}

	assert.Contains(t, runCLI(t, 1, args...), "--out is missing")
	assert.Contains(t, runCLI(t, 1, append(args, "--out", getPath("marks"))...), "add --scale")
	assert.NoDirExists(t, getPath("marks"))
	assert.Regexp(t, `(?s)Graded 2 of 2.*Needs review: roeray: submission.zip cannot be read`, runCLI(t, 0, append(args, "--out", getPath("marks"), "--scale")...))
	imported, err := os.ReadFile(getPath("marks/gradebook.csv"))
	require.NoError(t, err)
	assert.Equal(t, "Student,ID,Section,Week (9)\n\"Doe, Jane\",42,A,50.00\n", string(imported))

	coursetest.Files{"marks/adjustments.csv": "student,mark\nRay Roe,2\n"}.Write(t, dir)
	assert.Contains(t, runCLI(t, 1, "grade", "--out", getPath("marks")), "give that assignment's file")
	assert.Regexp(t, `(?s)Answers run: 0.*Changed: roeray: needed review, now 2.*gradebook.csv was removed`, runCLI(t, 0, "grade", "--assignment", getPath("week.yaml"), "--out", getPath("marks")))
}
