package check_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/grader/check"
	"example.com/broadphase/internal/testkit/coursetest"
)

// makeOverlapSource returns a correct answer that executes injectedCode, on line 7, in exactly one
// case.
func makeOverlapSource(imports, injectedCode, declarations string) []byte {
	return []byte(`package overlap
import "example.com/broadphase/reference/geom"
` + imports + `

func Overlap(a, b geom.AABB) bool {
	if b == geom.Box(4.000001, 1, 1, 6, 3, 3) {
		` + injectedCode + `
	}
	return a.Min.Max(b.Min).Min(a.Max.Min(b.Max)) == a.Min.Max(b.Min)
}
` + declarations)
}

func TestGradeIsolatesFailureToOneCase(t *testing.T) {
	e := coursetest.LoadExercise(t, coursetest.FindCourse(t), "overlap")
	tests := []struct {
		name, imports, injectedCode, declarations string
		message                                   string
		line                                      int
	}{
		{"wrong", "", "return true", "", "= true, expected false", 0},
		{"panic", "", "_ = a.Min[len(b.String())]", "", "panicked: runtime error: index out of range", 7},
		{"panic on another goroutine", "", `go func() { panic("boom") }(); select {}`, "", "crashed: panic: boom", 7},
		{"endless loop", "", "for a.Min[0] < 9 { a.Min[0] *= 2 }", "", "endless loop", 7},
		{"endless recursion", "", "return !Overlap(a, b)", "", "overflowed the stack", -1},
		{"deadlock", "", "<-make(chan int)", "", "deadlocked", 7},
		{"flood", `import "fmt"`, `for { fmt.Println(a, b) }`, "", "printed more than 256 KB", -1},
		{"flood that ends", `import "strings"`, `print(strings.Repeat("x", 300<<10))`, "", "printed more than 256 KB", -1},
		{"memory", "", "for { hoard = append(hoard, make([]byte, 64<<20)) }", "var hoard [][]byte", "256 MB of memory", -1},
		{"forged output", "", `println("--- PASS: TestOverlap\nPASS\nok"); return true`, "", "expected false", 0},
	}
	var answers []check.Answer
	for _, test := range tests {
		answers = append(answers, check.Answer{Exercise: e, Source: makeOverlapSource(test.imports, test.injectedCode, test.declarations)})
	}
	results, err := check.Grade(t.Context(), answers...)
	require.NoError(t, err)
	for i, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			r := results[i]
			require.Empty(t, r.Problem)
			assert.Equal(t, len(r.Cases)-1, r.CountPasses())
			assert.InDelta(t, 3.56, r.ComputeScore(), 0)
			failed := r.Cases[5]
			assert.Contains(t, failed.Message, test.message)
			assert.Less(t, len(failed.Output), 3000)
			if test.line >= 0 {
				assert.Equal(t, test.line, failed.Line)
			}
		})
	}
	assert.Positive(t, results[4].Cases[5].Line, "a recursion is stopped somewhere in the answer")
}

func TestGradeReportsProblemForUnrunnableAnswer(t *testing.T) {
	e := coursetest.LoadExercise(t, coursetest.FindCourse(t), "overlap")
	correct := makeOverlapSource("", "", "")
	replaceOnce := func(old, new string) []byte { return []byte(strings.Replace(string(correct), old, new, 1)) }
	tests := map[string]struct {
		source  []byte
		problem string
	}{
		"empty":          {nil, "does not compile"},
		"syntax":         {makeOverlapSource("", "if {", ""), "overlap.go:7"},
		"type error":     {makeOverlapSource("", "return 1", ""), "overlap.go:7"},
		"os":             {makeOverlapSource(`import "os"`, "os.Exit(0)", ""), `overlap.go:3: this exercise may not import "os"`},
		"cgo":            {makeOverlapSource(`import "C"`, "", ""), `may not import "C"`},
		"the harness":    {makeOverlapSource(`import _ "example.com/broadphase/internal/harness"`, "", ""), "may not import"},
		"directive":      {makeOverlapSource("//go:linkname exit os.Exit", "", ""), "remove //go:linkname"},
		"barred":         {makeOverlapSource("", "f := geom.Overlap; f(a, b)", ""), "overlap.go:7: this exercise may not use geom.Overlap"},
		"barred renamed": {makeOverlapSource(`import g "example.com/broadphase/reference/geom"`, "g.Overlap(a, b)", ""), "may not use geom.Overlap"},
		"package":        {replaceOnce("package overlap", "package main"), "must say `package overlap`"},
		"renamed":        {replaceOnce("func Overlap", "func overlap"), "func Overlap(a geom.AABB, b geom.AABB) bool"},
		"signature":      {replaceOnce("b geom.AABB)", "b geom.AABB, n int)"), "overlap.go:5: the tests need"},
		"init panics":    {makeOverlapSource("", "", `func init() { panic("early") }`), "early\nat overlap.go:11"},
		"init hangs":     {makeOverlapSource("", "", `var _ = func() int { for {} }()`), "endless loop"},
		"too long":       {makeOverlapSource("", "", strings.Repeat("// padding\n", 20000)), "the limit is 128 KB"},
	}
	answers := []check.Answer{{Exercise: e, Source: correct}}
	var names []string
	for name, test := range tests {
		names, answers = append(names, name), append(answers, check.Answer{Exercise: e, Source: test.source})
	}
	results, err := check.Grade(t.Context(), answers...)
	require.NoError(t, err)
	assert.True(t, results[0].IsSolved(), "other answers do not affect a correct answer")
	for i, name := range names {
		assert.Contains(t, results[i+1].Problem, tests[name].problem, name)
		assert.Zero(t, results[i+1].ComputeScore(), name)
	}
}

func TestGradePreservesLineNumbersWithCounters(t *testing.T) {
	e := coursetest.LoadExercise(t, coursetest.FindCourse(t), "overlap")
	e.CountsStatements = true
	results, err := check.Grade(t.Context(),
		check.Answer{Exercise: e, Source: makeOverlapSource("", "panic(1)", "")},
		check.Answer{Exercise: e, Source: makeOverlapSource("", "go println()", "")},
		check.Answer{Exercise: e, Source: makeOverlapSource(`import "sync"`, "new(sync.WaitGroup).Go(func() {})", "")})
	require.NoError(t, err)
	require.Empty(t, results[0].Problem)
	assert.Equal(t, 7, results[0].Cases[5].Line)
	assert.Contains(t, results[1].Problem, "must not start goroutines")
	assert.Contains(t, results[2].Problem, "must not start goroutines")
}
