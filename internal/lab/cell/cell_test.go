package cell

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/testkit/coursetest"
)

func TestRunRendersResultsAndRejectsBadHeaders(t *testing.T) {
	c := coursetest.CopyCourse(t)
	e := coursetest.LoadExercise(t, c, "overlap")
	const brokenTest = "package overlap\nfunc Overlap() {}"
	coursetest.Files{e.Dir() + "/my_test.go": brokenTest}.Write(t, c.Root)
	renderHTML := func(source string) string {
		bundle, err := Run(t.Context(), c, "%%exercise overlap\n"+source)
		require.NoError(t, err)
		return bundle["text/html"].(string)
	}
	notStarted := renderHTML(coursetest.ReadFile(t, c, e.StubFile()))
	assert.Contains(t, notStarted, "not started")
	assert.Contains(t, notStarted, "<img", "an example is drawn")
	assert.NotContains(t, notStarted, "✗")

	failing := renderHTML(strings.Replace(coursetest.ReadFile(t, c, e.StubFile()), "return false", `println("<script>"); return false`, 1))
	assert.Contains(t, failing, `data-passed="false"`)
	assert.Contains(t, failing, "<table")
	assert.Contains(t, failing, "overlap/cases/cases.go:")
	assert.Contains(t, failing, "rerun: go test ")
	assert.Contains(t, failing, "<img", "the failing case is drawn")
	assert.Contains(t, failing, "&lt;script&gt;")
	assert.NotContains(t, failing, "<script>")
	assert.Contains(t, renderHTML(coursetest.ReadFile(t, c, e.SolutionFile())), `data-passed="true"`)
	assert.Equal(t, brokenTest, coursetest.ReadFile(t, c, e.Dir()+"/my_test.go"))

	for code, expected := range map[string]string{
		"%%exercise\npackage a":          "first line must be",
		"%%exercise overlap --force\n":   "first line must be",
		"%%exercise ../../go\npackage a": "no exercise is called",
	} {
		_, err := Run(t.Context(), c, code)
		assert.ErrorContains(t, err, expected)
	}
}

func TestRunKeepsAnswerWhenUneditedCellReruns(t *testing.T) {
	c := coursetest.CopyCourse(t)
	e := coursetest.LoadExercise(t, c, "overlap")
	for i, step := range []struct{ cell, text, file string }{
		{"welcome", "wrong", "wrong"},
		{"boxes", "right", "right"},
		{"welcome", "wrong", "right"},
		{"boxes", "an experiment", "an experiment"},
		{"boxes", "right", "right"},
		{"welcome, in a new kernel", "wrong", "right"},
	} {
		_, err := Run(WithID(t.Context(), step.cell), c, "%%exercise overlap\n"+step.text)
		require.NoError(t, err)
		assert.Equal(t, step.file+"\n", coursetest.ReadFile(t, c, e.File()), "step %d", i)
	}
}

func TestRunRecordsFailingCaseOnlyOnRequest(t *testing.T) {
	c := coursetest.CopyCourse(t)
	e := coursetest.LoadExercise(t, c, "overlap")
	solution := coursetest.ReadFile(t, c, e.SolutionFile())
	wrong := strings.Replace(solution, "range 3", "range 2", 1)
	for _, test := range []struct {
		flags, source, expected string
		hasStepper              bool
	}{
		{"", wrong, ">%%exercise overlap --step</code>", false},
		{" --step", wrong, "<b>Failure</b>", true},
		{" --step 1", wrong, "There is nothing to step through: case 1 passes", false},
		{" --step", solution, `data-passed="true"`, false},
	} {
		bundle, err := Run(t.Context(), c, "%%exercise overlap"+test.flags+"\n"+test.source)
		require.NoError(t, err)
		page := bundle["text/html"].(string)
		assert.Contains(t, page, test.expected)
		assert.Equal(t, test.hasStepper, strings.Contains(page, "bp-stepper"), test.expected)
	}
}
