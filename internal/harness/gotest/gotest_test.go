package gotest_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/testkit/coursetest"
)

func TestRunReportsEachCaseUnderGoTest(t *testing.T) {
	t.Setenv("GOFLAGS", "-trimpath") // lets the copy reuse the build cache
	c := coursetest.CopyCourse(t)
	e := coursetest.LoadExercise(t, c, "overlap")
	solution := coursetest.ReadFile(t, c, e.SolutionFile())
	exitingSource := strings.NewReplacer(
		"import ", "import \"syscall\"\nimport ",
		"bool {", "bool {\nif b.Min[0] == 4.000001 { syscall.Exit(0) }",
	).Replace(solution)
	for name, test := range map[string]struct {
		source         string
		failureCount   int
		expectedOutput string
	}{
		"stub":       {coursetest.ReadFile(t, c, e.StubFile()), 9, "= false, expected true"},
		"solution":   {solution, 0, "ok"},
		"early exit": {exitingSource, 1, "ended the program before the case was over"},
	} {
		require.NoError(t, e.WriteAnswer([]byte(test.source)))
		cmd := exec.Command("go", "test", "-vet=off", "./"+e.Dir())
		cmd.Dir = c.Root
		out, err := cmd.CombinedOutput()
		assert.Equal(t, test.failureCount > 0, err != nil, name)
		assert.Equal(t, test.failureCount, strings.Count(string(out), "    --- FAIL"), "%s:\n%s", name, out)
		assert.Contains(t, string(out), test.expectedOutput, name)
	}
}

func TestRunCountsStatementsUnderGoTest(t *testing.T) {
	t.Setenv("GOFLAGS", "-trimpath") // lets the copy reuse the build cache
	c := coursetest.CopyCourse(t)
	e := coursetest.LoadExercise(t, c, "sector-append")
	require.NoError(t, e.WriteAnswer([]byte(coursetest.ReadFile(t, c, e.SolutionFile()))))
	cmd := exec.Command("go", "test", "-vet=off", "./"+e.Dir())
	cmd.Dir = c.Root
	out, err := cmd.CombinedOutput()
	assert.NoError(t, err, "%s", out)
}
