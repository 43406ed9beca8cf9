package verify_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/grader/check"
	"example.com/broadphase/internal/grader/verify"
	"example.com/broadphase/internal/testkit/coursetest"
)

func TestCheckExercisePassesForEveryExercise(t *testing.T) {
	c := coursetest.FindCourse(t)
	set, err := exercise.Load(c)
	require.NoError(t, err)
	require.NotEmpty(t, set)
	g, err := check.NewGrader(t.Context(), c, set)
	require.NoError(t, err)
	for _, e := range set {
		t.Run(e.ID, func(t *testing.T) {
			t.Parallel()
			problems, _, err := verify.CheckExercise(t.Context(), g, e)
			require.NoError(t, err)
			assert.Empty(t, problems)
		})
	}
}

func TestEachChapterHasOneThirdOriginalExercises(t *testing.T) {
	set, err := exercise.Load(coursetest.FindCourse(t))
	require.NoError(t, err)
	for _, e := range set {
		chapter := set.FilterCode().Filter(func(other exercise.Exercise) bool { return other.Chapter == e.Chapter })
		original := chapter.Filter(func(other exercise.Exercise) bool { return other.IsOriginal })
		require.GreaterOrEqual(t, 3*len(original), len(chapter), e.Chapter)
	}
}

func TestCheckExerciseReportsSwappedStubAndSolution(t *testing.T) {
	c := coursetest.CopyCourse(t)
	e := coursetest.LoadExercise(t, c, "overlap")
	stub, solution := coursetest.ReadFile(t, c, e.StubFile()), coursetest.ReadFile(t, c, e.SolutionFile())
	coursetest.Files{e.StubFile(): solution, e.SolutionFile(): stub, e.WrongEditsFile(): "", e.SolutionDir() + "/testdata/strict.go": solution}.Write(t, c.Root)
	g, err := check.NewGrader(t.Context(), c, exercise.Set{e})
	require.NoError(t, err)
	problems, _, err := verify.CheckExercise(t.Context(), g, e)
	require.NoError(t, err)
	assert.Len(t, problems, 4)
	for _, expected := range []string{"the stub must fail", "the solution must pass", "strict.go must run, and fail", "it has 1 known-wrong"} {
		assert.Contains(t, strings.Join(problems, "\n"), expected)
	}
}

func TestCheckExerciseAcceptsWrongSolutionsWithoutEditFile(t *testing.T) {
	c := coursetest.CopyCourse(t)
	e := coursetest.LoadExercise(t, c, "overlap")
	require.NoError(t, os.Remove(c.Path(e.WrongEditsFile())))
	for name, axes := range map[string]string{"no_axis": "0", "one_axis": "1", "two_axes": "2"} {
		wrong := strings.Replace(coursetest.ReadFile(t, c, e.SolutionFile()), "range 3", "range "+axes, 1)
		coursetest.Files{e.SolutionDir() + "/testdata/" + name + ".go": wrong}.Write(t, c.Root)
	}
	g, err := check.NewGrader(t.Context(), c, exercise.Set{e})
	require.NoError(t, err)
	problems, answerCount, err := verify.CheckExercise(t.Context(), g, e)
	require.NoError(t, err)
	assert.Empty(t, problems)
	assert.Greater(t, answerCount, 6)
}

func TestCheckExerciseRejectsHarmlessAndInvalidEdits(t *testing.T) {
	c := coursetest.CopyCourse(t)
	e := coursetest.LoadExercise(t, c, "overlap")
	coursetest.Files{e.WrongEditsFile(): `
-- harmless --
It is still right.
- for axis := range 3 {
+ for axis := range 1 + 2 {
-- typo --
It does not compile.
- for axis := range 3 {
+ for axis := range two {
-- outdated --
The solution has no such line.
- for axis := range 4 {
`}.Write(t, c.Root)
	g, err := check.NewGrader(t.Context(), c, exercise.Set{e})
	require.NoError(t, err)
	problems, _, err := verify.CheckExercise(t.Context(), g, e)
	require.NoError(t, err)
	require.Len(t, problems, 3)
	assert.Contains(t, problems[0], `solutions/01-boxes/overlap/wrong.txt: edit "outdated": the old text is not in`)
	assert.Contains(t, problems[1], `edit "harmless" must run, and fail`)
	assert.Regexp(t, `(?s)edit "typo" must run.*undefined: two`, problems[2])
}

func TestCheckExerciseRunsPrivateCasesUnderOtherSeeds(t *testing.T) {
	c := coursetest.CopyWithPrivateCases(t)
	e := coursetest.LoadExercise(t, c, "overlap")
	table := check.PrivateDir(e) + "/private.go"
	coursetest.Files{table: strings.Replace(coursetest.ReadFile(t, c, table), "true)", "t.Seed() == 1)", 1)}.Write(t, c.Root)
	g, err := check.NewGrader(t.Context(), c, exercise.Set{e})
	require.NoError(t, err)
	problems, _, err := verify.CheckExercise(t.Context(), g, e)
	require.NoError(t, err)
	require.Len(t, problems, 2)
	assert.Regexp(t, `(?s)the solution must pass.*SECRET.*under seed 2`, problems[0])
	assert.Regexp(t, `(?s)right/centres.go must pass.*SECRET.*under seed 2`, problems[1])
}
