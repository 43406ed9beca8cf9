package verify_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/course/scaffold"
	"example.com/broadphase/internal/grader/check"
	"example.com/broadphase/internal/grader/verify"
	"example.com/broadphase/internal/testkit/coursetest"
)

const heightHeader = "package myown\n\nimport \"example.com/broadphase/reference/geom\"\n\n"

// newExerciseVerifier scaffolds an exercise, and returns a function that verifies it with the given
// files in its solution directory.
func newExerciseVerifier(t *testing.T) func(solution, equivalent, right string) string {
	c := coursetest.CopyCourse(t)
	_, err := scaffold.CreateExercise(c, "01-boxes", "my-own")
	require.NoError(t, err)
	e := coursetest.LoadExercise(t, c, "my-own")
	g, err := check.NewGrader(t.Context(), c, exercise.Set{e})
	require.NoError(t, err)
	return func(solution, equivalent, right string) string {
		coursetest.Files{
			e.SolutionFile():                    heightHeader + solution,
			e.SolutionDir() + "/equivalent.txt": equivalent,
			e.SolutionDir() + "/right.txt":      right,
		}.Write(t, c.Root)
		problems, _, err := verify.CheckExercise(t.Context(), g, e)
		require.NoError(t, err)
		return strings.Join(problems, "\n")
	}
}

// formatAsEquivalent converts the survivors in problems to the content of equivalent.txt, with a
// description under each heading.
func formatAsEquivalent(problems string) string {
	return regexp.MustCompile(`(?m)^-- .* --$`).ReplaceAllString(problems[strings.Index(problems, "-- line"):], "$0\nIt is right.")
}

func TestCheckExerciseReportsSurvivorsAndStaleRecords(t *testing.T) {
	verifyFiles := newExerciseVerifier(t)
	const solution = `func Height(box geom.AABB) float32 {
	if box.Max[geom.Y] > 1e6 {
		return 0
	}
	if box.Min[geom.Y] < -1e6 {
		return 0
	}
	return box.Max[geom.Y] - box.Min[geom.Y]
}
`
	problems := verifyFiles(solution, "", "")
	assert.Contains(t, problems, "solutions/01-boxes/my-own/equivalent.txt")
	assert.Contains(t, problems, "-- line 6 --\n- if box.Max[geom.Y] > 1e6 {\n+ if box.Min[geom.Y] > 1e6 {")
	assert.Contains(t, problems, "  if box.Min[geom.Y] < -1e6 {\n- return 0\n+ return 1", "a repeated line comes with its neighbour")
	assert.NotContains(t, problems, "+ return box.Max[geom.Y] + box.Min[geom.Y]", "that one is caught")

	records := formatAsEquivalent(problems)
	assert.Empty(t, verifyFiles("// A comment moves every line.\n\n"+strings.ReplaceAll(solution, "\t", "  "), records, ""))

	problems = verifyFiles(solution, records+`
-- gone --
Why.
- return 7
-- caught --
Why.
- return box.Max[geom.Y] - box.Min[geom.Y]
+ return box.Max[geom.Y] + box.Min[geom.Y]
-- never made --
Why.
- return box.Max[geom.Y] - box.Min[geom.Y]
+ return 77
-- no reason --
- return 7
`, `
-- wrong after all --
Why.
- return box.Max[geom.Y] - box.Min[geom.Y]
+ return box.Max[geom.Y]
`)
	for _, expected := range []string{
		`"gone" is stale: the old text is not in the solution`,
		`"caught" is stale: this change now loses points`,
		"\"never made\" is stale: `verify` does not make this change",
		`"no reason": it must start with a sentence, not indented, that says why the answer is still right`,
		`right.txt: edit "wrong after all" must pass every case`,
	} {
		assert.Contains(t, problems, expected)
	}
}

func TestCheckExerciseMutatesLoopsGenericsAndInitializers(t *testing.T) {
	verifyFiles := newExerciseVerifier(t)
	const last = "\n\treturn box.Max[geom.Y] - box.Min[geom.Y]\n}\n"
	for name, start := range map[string]string{
		"endless loops and recursion": `func down(n int) int { if n == 0 { return 0 }; return down(n - 1) }
func Height(box geom.AABB) float32 {
	for i := 0; i != 3; i++ { box.Min[geom.Y] += float32(down(i)) }`,
		"types, methods, generics and maps": `type inner struct{ by float32 }
type outer struct{ *inner }
func (o outer) shift() float32 { return o.inner.by }
func same[V any](v V) V { return v }
func Height(box geom.AABB) float32 {
	for _, o := range map[bool]outer{true: {inner: &inner{}}} { box.Min[geom.Y] += same(o.shift()) }`,
		"code that runs at start-up": `var shift = first([]float32{0})
func first(list []float32) float32 { return list[0] }
func Height(box geom.AABB) float32 {
	box.Min[geom.Y] += shift`,
	} {
		problems := verifyFiles(start+last, "", "")
		assert.True(t, strings.HasPrefix(problems, "the solution still gets full marks"), "%s: %s", name, problems)
		assert.Contains(t, problems, "box.Min[geom.Y] -= ", name)
		assert.NotContains(t, problems, "+ return box.Max[geom.Y] + box.Min[geom.Y]", name)
		assert.NotContains(t, problems, "list[1]", name)
	}
}
