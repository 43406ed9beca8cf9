package check_test

import (
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/grader/check"
	"example.com/broadphase/internal/testkit/coursetest"
)

const overlapCasesFile = "exercises/01-boxes/overlap/cases/cases.go"

func TestGradeLocatesLaterRowAfterAnyFailure(t *testing.T) {
	c := coursetest.FindCourse(t)
	e := coursetest.LoadExercise(t, c, "overlap")
	lines := strings.Split(coursetest.ReadFile(t, c, overlapCasesFile), "\n")
	inputIndex := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "4.000001") })
	expected := fmt.Sprint(overlapCasesFile, ":", inputIndex) // the row's name is one line above its input
	injectedCode := []string{
		"return true",
		"panic(1)",
		"for {}",
		"select {}",
		"return Overlap(a, b)",
		"go func() { panic(1) }(); select {}",
	}
	var answers []check.Answer
	for _, code := range injectedCode {
		answers = append(answers, check.Answer{Exercise: e, Source: makeOverlapSource("", code, ""), LocateFailures: true})
	}
	results, err := check.Grade(t.Context(), answers...)
	require.NoError(t, err)
	for i, r := range results {
		require.Empty(t, r.Problem)
		assert.Equal(t, expected, r.Cases[5].Location, injectedCode[i])
		assert.Empty(t, r.Cases[0].FormatOrigin(), "case 0 passes")
	}
}

func TestGradeLocatesOnlyPublicCasesOnRequest(t *testing.T) {
	c := coursetest.CopyWithPrivateCases(t)
	e := coursetest.LoadExercise(t, c, "overlap")
	grader, err := check.NewGrader(t.Context(), c, exercise.Set{e})
	require.NoError(t, err)
	stub := []byte(coursetest.ReadFile(t, c, e.StubFile()))
	results, err := grader.Grade(t.Context(), []check.Answer{{Exercise: e, Source: stub, LocateFailures: true}, {Exercise: e, Source: stub}})
	require.NoError(t, err)
	assert.NotEmpty(t, results[0].Cases[0].FormatOrigin())
	assert.Empty(t, results[0].Private[0].FormatOrigin())
	assert.Empty(t, results[1].Cases[0].FormatOrigin())
}

func TestGradeReportsCommandThatRunsExactlyOneCase(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("requires sh")
	}
	t.Setenv("GOFLAGS", "-trimpath") // lets the copy reuse the build cache
	c := coursetest.CopyCourse(t)
	e := coursetest.LoadExercise(t, c, "overlap")
	names := []string{"a", "a/b", "a, (b) [c] 'd' \"e\" $f `g` %h% é·*", "01_a", "a"}
	coursetest.Files{
		overlapCasesFile: fmt.Sprintf(`package cases
import ("example.com/broadphase/internal/harness"; "example.com/broadphase/reference/geom")
func Table(func(a, b geom.AABB) bool) (cases []harness.Case) {
	for i, name := range %#v {
		cases = append(cases, harness.Case{Name: name, Run: func(t *harness.T) { t.Failf("failure %%d", i) }})
	}
	return cases
}`, names),
		e.Dir() + "/my_test.go": "package overlap\nimport \"testing\"\nfunc TestOverlapMore(t *testing.T) { t.Error(\"failure of another test\") }",
	}.Write(t, c.Root)
	results, err := check.Grade(t.Context(), check.Answer{Exercise: e, Source: makeOverlapSource("", "", ""), LocateFailures: true})
	require.NoError(t, err)
	require.Len(t, results[0].Cases, len(names))
	for i, outcome := range results[0].Cases[:3] {
		cmd := exec.Command("sh", "-c", outcome.Command)
		cmd.Dir = c.Path([]string{".", "notebooks", e.Dir()}[i])
		out, _ := cmd.CombinedOutput()
		assert.Equal(t, 1, strings.Count(string(out), "failure "), "%s", out)
		for _, expected := range []string{fmt.Sprint("failure ", i), outcome.Location, outcome.Command} {
			assert.Contains(t, string(out), expected)
		}
		assert.NotContains(t, string(out), "gotest.go")
	}
}
