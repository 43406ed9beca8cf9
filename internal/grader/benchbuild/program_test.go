package benchbuild_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/grader/benchbuild"
	"example.com/broadphase/internal/testkit/coursetest"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/scene"
)

func TestRunSceneTimesEveryModelSolution(t *testing.T) {
	c := coursetest.FindCourse(t)
	all, err := exercise.Load(c)
	require.NoError(t, err)
	s := scene.Generate(scene.Sleepy, 600, 3, 5)
	for _, e := range all.Filter(benchbuild.CanBenchmark) {
		t.Run(e.ID, func(t *testing.T) {
			t.Parallel()
			answer, err := benchbuild.CompileSource(t.Context(), e, []byte(coursetest.ReadFile(t, c, e.SolutionFile())))
			require.NoError(t, err)
			defer answer.Close()
			run, err := answer.RunScene(t.Context(), s, 5*time.Second)
			require.NoError(t, err)
			assert.Len(t, run.FrameTimes, 3)
			assert.ElementsMatch(t, brute.Pairs(s.Frames[3]), run.Pairs)
		})
	}
}

func TestCompileSourceRejectsIncorrectAnswer(t *testing.T) {
	c := coursetest.FindCourse(t)
	e := coursetest.LoadExercise(t, c, "own-sectors")
	const line = "Walk(Link(items, s.planes), test)"
	for body, expected := range map[string]string{
		"oops":                                  "it does not compile:\n",
		"project.Phase(New)":                    "it breaks a rule",
		"for len(items) > 0 {}":                 "is there an endless loop?\nat own-sectors.go:",
		"test(0, 0)":                            "panicked: the project called test(0, 0)",
		"var f func(); f = func() { f() }; f()": "it overflowed the stack",
		line + ";" + line:                       "pairs too many in frame 0",
		"if frame++; frame != 2 {" + line + "}": "pairs of frame 1, such as",
	} {
		t.Run(expected, func(t *testing.T) {
			t.Parallel()
			source := strings.Replace(coursetest.ReadFile(t, c, e.SolutionFile()), line, body, 1) + "\nvar frame int\n"
			_, err := benchbuild.CompileSource(t.Context(), e, []byte(source))
			require.ErrorAs(t, err, new(benchbuild.AnswerError))
			assert.ErrorContains(t, err, expected)
		})
	}
}

func TestCompileStudentAnswerRejectsExerciseWithoutBroadPhase(t *testing.T) {
	all, err := exercise.Load(coursetest.FindCourse(t))
	require.NoError(t, err)
	_, err = benchbuild.CompileStudentAnswer(t.Context(), all, "overlap")
	assert.ErrorContains(t, err, "can race in this copy of the course are [own-sectors, ")
}
