package check_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/figures/steptrace"
	"example.com/broadphase/internal/grader/check"
	"example.com/broadphase/internal/harness/runner"
	"example.com/broadphase/internal/testkit/coursetest"
)

func gradeAndTrace(t *testing.T, id string, source []byte) (runner.Outcome, check.FailureTrace) {
	e := coursetest.LoadExercise(t, coursetest.FindCourse(t), id)
	results, err := check.Grade(t.Context(), check.Answer{Exercise: e, Source: source, FailFast: true})
	require.NoError(t, err)
	trace, err := check.TraceFailure(t.Context(), results[0], 0)
	require.NoError(t, err)
	require.Equal(t, []steptrace.File{{Name: id + ".go", Source: string(source)}}, trace.Files)
	return results[0].Cases[trace.CaseNumber-1], trace
}

func listOutermostFunctions(trace check.FailureTrace) (names []string) {
	for _, frame := range trace.Frames[1:] {
		if frame.Parent == 0 {
			names = append(names, frame.Function)
		}
	}
	return names
}

func TestTraceFailureEndsWhereTheAnswerFailed(t *testing.T) {
	for _, test := range []struct {
		name, imports, injectedCode string
		message                     string
		outcome                     steptrace.Outcome
		lastKind                    steptrace.StepKind
		outputPrefix                string
	}{
		{"wrong", `import "fmt"`, `fmt.Println("here"); return true`, "= true, expected false", steptrace.Returned, steptrace.ReturnStep, "here\n"},
		{"panic", "", "_ = a.Min[len(b.String())]", "panicked: runtime error: index out of range", steptrace.Panicked, steptrace.PanicStep, ""},
		{"panic on another goroutine", "", `go func() { panic("boom") }(); select {}`, "crashed: panic: boom", steptrace.Stopped, steptrace.PanicStep, ""},
		{"endless loop that prints", `import "fmt"`, "for { fmt.Print(1) }", "endless loop", steptrace.Stopped, steptrace.LineStep, "111"},
		{"endless recursion", "", "return !Overlap(a, b)", "never reaches its base case", steptrace.Stopped, steptrace.LineStep, ""},
		{"deadlock", "", "<-make(chan int)", "deadlocked", steptrace.Stopped, steptrace.LineStep, ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			_, trace := gradeAndTrace(t, "overlap", makeOverlapSource(test.imports, test.injectedCode, ""))
			assert.Equal(t, 6, trace.CaseNumber)
			assert.Contains(t, trace.Failure, test.message)
			assert.Contains(t, trace.FormatValue(trace.Steps[0].Scopes[1]), "b: x[4.000001,6] y[1,3] z[1,3]")
			assert.Equal(t, test.outcome, trace.Outcome)
			assert.True(t, strings.HasPrefix(trace.Output, test.outputPrefix), trace.Output)
			last := trace.Steps[len(trace.Steps)-1]
			assert.Equal(t, test.lastKind, last.Kind)
			assert.Equal(t, 7, last.Line)
			assert.False(t, last.IsPartial)
		})
	}
}

func TestTraceFailureRecordsTheSmallestInput(t *testing.T) {
	graded, trace := gradeAndTrace(t, "all-pairs", []byte(`package allpairs
import "example.com/broadphase/reference/geom"
func AllPairs(n int, overlap func(i, j int) bool) (pairs []geom.Pair) {
	for j := range min(n, 9) {
		for i := range j {
			if overlap(i, j) {
				pairs = append(pairs, geom.MakePair(i, j))
			}
		}
	}
	return pairs
}
`))
	assert.Equal(t, graded.Message, trace.Failure)
	assert.Equal(t, []string{"AllPairs"}, listOutermostFunctions(trace))
	assert.Equal(t, "{n: 10, overlap: func, pairs: nil}", trace.FormatValue(trace.Steps[0].Scopes[1]))
}

func TestTraceFailureRecordsCallSequenceOfProject(t *testing.T) {
	c := coursetest.FindCourse(t)
	solution := coursetest.ReadFile(t, c, coursetest.LoadExercise(t, c, "own-tree").SolutionFile())
	before, after, isFound := strings.Cut(solution, ") Remove(id int) {")
	require.True(t, isFound)
	graded, trace := gradeAndTrace(t, "own-tree", []byte(before+`) Remove(id int) { panic("no removal")`+after))
	assert.Equal(t, graded.Message, trace.Failure)
	var methods []string
	for _, name := range listOutermostFunctions(trace) {
		methods = append(methods, name[strings.LastIndex(name, ".")+1:])
	}
	assert.Greater(t, len(methods), 2)
	assert.Equal(t, regexp.MustCompile(`New|Put|Remove|Pairs`).FindAllString(graded.Message, -1), methods)
}

func TestTraceFailureSelectsOnlyFailingPublicCases(t *testing.T) {
	passed, failed := runner.Outcome{Passed: true}, runner.Outcome{}
	for _, test := range []struct {
		result     check.Result
		caseNumber int
		expected   string
	}{
		{check.Result{Problem: "It does not compile"}, 0, "no case could run"},
		{check.Result{Cases: []runner.Outcome{passed}, Private: []runner.Outcome{failed}, Reseeded: []runner.Outcome{failed}}, 0, "every case passes"},
		{check.Result{Cases: []runner.Outcome{failed}, Private: []runner.Outcome{failed}}, 2, "there is no case 2: the cases are numbered from 1 to 1"},
		{check.Result{Cases: []runner.Outcome{passed, failed}}, 1, "case 1 passes, and the first failing case is 2"},
	} {
		_, err := check.TraceFailure(t.Context(), test.result, test.caseNumber)
		assert.EqualError(t, err, test.expected)
	}
}
