package check_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/grader/check"
	"example.com/broadphase/internal/testkit/coursetest"
)

// tornReadSource detects torn reads: one goroutine overwrites an integer array with all ones or all
// twos, and another prints whether it observed a mixture.
const tornReadSource = `
type wide [128]int
var shared, ones, twos wide
var writes atomic.Int64
var stop atomic.Bool

func detectTornRead(start func(func())) {
	for i := range shared { ones[i], twos[i] = 1, 2 }
	start(func() {
		for from := [2]*wide{&ones, &twos}; !stop.Load(); { shared = *from[writes.Add(1)%2] }
	})
	torn := false
	for samples, last := 0, int64(0); samples < 8; {
		if now := writes.Load(); now != last {
			samples, last, torn = samples+1, now, torn || shared[0] != shared[len(shared)-1]
		}
	}
	stop.Store(true)
	println("torn:", torn)
}
`

func TestGradePreventsTornReads(t *testing.T) {
	e := coursetest.LoadExercise(t, coursetest.FindCourse(t), "overlap")
	starts := []string{
		"detectTornRead(func(f func()) { go f() })",
		"detectTornRead(new(sync.WaitGroup).Go)",
		"var group interface{ Go(func()) } = new(sync.WaitGroup); detectTornRead(group.Go)",
	}
	var answers []check.Answer
	for _, start := range starts {
		answers = append(answers, check.Answer{Exercise: e, Source: makeOverlapSource(`import ("sync"; "sync/atomic")`, start, tornReadSource+"var _ sync.Mutex")})
	}
	results, err := check.Grade(t.Context(), answers...)
	require.NoError(t, err)
	for i, r := range results {
		require.True(t, r.IsSolved(), "%s: %s %v", starts[i], r.Problem, r.Cases)
		assert.Equal(t, "torn: false\n", r.Cases[5].Output, starts[i])
	}
}

func TestGradeTimesOutLoopsInConcurrentAnswer(t *testing.T) {
	e := coursetest.LoadExercise(t, coursetest.FindCourse(t), "overlap")
	tests := []struct{ injectedCode, message string }{
		{"go func() {}(); for {}", "Overlap("},
		{"go func() { for range uint64(1 << 63) {} }(); select {}", "endless loop"},
		{"go func() {}(); again: if a.Min[0] < 9 { goto again }", "endless loop"},
		{"go func() {}(); for range (map[int]int{1: 1}) { for {} }", "endless loop"},
		{"var done atomic.Bool; go done.Store(true); for !done.Load() {}", ""},
	}
	var answers []check.Answer
	for _, test := range tests {
		answers = append(answers, check.Answer{Exercise: e, Source: makeOverlapSource(`import "sync/atomic"`, test.injectedCode, "var _ atomic.Bool")})
	}
	results, err := check.Grade(t.Context(), answers...)
	require.NoError(t, err)
	for i, test := range tests {
		require.Empty(t, results[i].Problem)
		actual := results[i].Cases[5]
		assert.Equal(t, test.message == "", actual.Passed, test.injectedCode)
		assert.Contains(t, actual.Message, test.message, test.injectedCode)
		if !actual.Passed {
			assert.Equal(t, 7, actual.Line, test.injectedCode)
		}
	}
}
