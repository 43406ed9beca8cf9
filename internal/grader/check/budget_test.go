package check_test

import (
	"fmt"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/grader/check"
	"example.com/broadphase/internal/testkit/coursetest"
)

// gradeOwnBroadPhase grades source as an answer to own-broad-phase.
func gradeOwnBroadPhase(t *testing.T, source string, seeds ...uint64) check.Result {
	e := coursetest.LoadExercise(t, coursetest.FindCourse(t), "own-broad-phase")
	results, err := check.Grade(t.Context(), check.Answer{Exercise: e, Source: []byte(source), Seeds: seeds})
	require.NoError(t, err)
	return results[0]
}

// The exercise's statement quotes the scores of these algorithms.
func TestGradeScoresFasterAlgorithmsHigher(t *testing.T) {
	c := coursetest.FindCourse(t)
	e := coursetest.LoadExercise(t, c, "own-broad-phase")
	require.Contains(t, e.Text, "It earns four cases. A sweep along x earns five, one that chooses its axis six, and the simplest grid eight.")
	dir := path.Join(e.SolutionDir(), "testdata")
	for name, expected := range map[string]int{"brute_force": 4, "sweep_x": 5, "sweep": 6, "plain_grid": 8} {
		t.Run(name, func(t *testing.T) {
			result := gradeOwnBroadPhase(t, coursetest.ReadFile(t, c, path.Join(dir, name+".go")), 2)
			assert.Equal(t, expected, result.CountPasses())
			for _, outcome := range result.Cases[expected:] {
				assert.Regexp(t, `is right, but \d+% over budget`, outcome.FormatFailure("own-broad-phase"))
			}
		})
	}
}

// makeBruteForceSource returns a brute-force answer in which the statements in skip advance j to the
// next box that overlaps a.
func makeBruteForceSource(imports, skip string) string {
	return fmt.Sprintf(`package ownbroadphase
import ("example.com/broadphase/reference/geom"; %s)
func Pairs(boxes []geom.AABB) (pairs []geom.Pair) {
	for i, a := range boxes {
		for j := i + 1; j < len(boxes); j++ {
			%s
			if b := boxes[j]; a.Min.Max(b.Min).Min(a.Max.Min(b.Max)) == a.Min.Max(b.Min) {
				pairs = append(pairs, geom.MakePair(i, j))
			}
		}
	}
	return pairs
}`, imports, skip)
}

func TestGradeCountsEmptyLoopIterations(t *testing.T) {
	result := gradeOwnBroadPhase(t, makeBruteForceSource("", `for ; j < len(boxes)-1 && (a.Max[0] < boxes[j].Min[0] || boxes[j].Max[0] < a.Min[0] ||
		a.Max[2] < boxes[j].Min[2] || boxes[j].Max[2] < a.Min[2]); j++ {}`))
	require.Equal(t, 4, result.CountPasses(), result.Problem)
	assert.Contains(t, result.Cases[4].FormatFailure("own-broad-phase"), "over budget")
}

func TestGradeRejectsUncountedLibraryCalls(t *testing.T) {
	for barred, source := range map[string]string{
		"geom.AABB.Contains": makeBruteForceSource(`"slices"`, `j += max(0, slices.IndexFunc(boxes[j:], a.Contains))`),
		"geom.Overlap":       makeBruteForceSource("", `if !geom.Overlap(a, boxes[j]) { continue }`),
		"geom.Meets":         makeBruteForceSource("", `if !geom.Meets(&a, &boxes[j]) { continue }`),
		"geom.Bounds":        makeBruteForceSource("", `_ = geom.Bounds(boxes)`),
		"slices.Sort":        makeBruteForceSource(`"slices"`, `slices.Sort([]uint64{})`),
		"sort.IntSlice":      makeBruteForceSource(`"sort"`, `sort.Sort(sort.IntSlice{})`),
		"cmp.Compare":        makeBruteForceSource(`"cmp"; "slices"`, `slices.SortFunc([]int{}, cmp.Compare)`),
		"sync.WaitGroup.Go":  makeBruteForceSource(`"sync"`, `new(sync.WaitGroup).Go(func() {})`),
		"goroutines":         makeBruteForceSource("", `go func() {}()`),
	} {
		t.Run(barred, func(t *testing.T) { assert.Contains(t, gradeOwnBroadPhase(t, source).Problem, barred) })
	}
}

func TestGradeRejectsComplexStatements(t *testing.T) {
	const apart = "a.Max[0] < boxes[j].Min[0]"
	for name, c := range map[string]struct {
		lines      string
		isRejected bool
	}{
		"a condition":      {"if " + strings.Repeat(apart+" && ", 9) + "true { continue }", true},
		"a loop's head":    {"for _ = " + strings.Repeat(apart+" && ", 9) + "true; false; {}", true},
		"a switch":         {"switch {" + strings.Repeat("case "+apart+":\n", 9) + "}", true},
		"a literal":        {"_ = []bool{" + strings.Repeat(apart+", ", 9) + "}", true},
		"arithmetic":       {"_ = min(" + strings.Repeat("a.Max[0]-boxes[j].Min[0], ", 24) + ")", true},
		"an else-if chain": {strings.Repeat("if "+apart+" {} else ", 9) + "{}", false},
		"a function":       {"_ = func() {" + strings.Repeat("_ = "+apart+"\n", 9) + "}", false},
	} {
		t.Run(name, func(t *testing.T) {
			if problem := gradeOwnBroadPhase(t, makeBruteForceSource("", c.lines)).Problem; c.isRejected {
				assert.Contains(t, problem, "split it")
			} else {
				assert.Empty(t, problem)
			}
		})
	}
}
