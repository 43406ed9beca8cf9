package figures

import (
	"fmt"

	"example.com/broadphase/figures/internal/textfmt"
	"example.com/broadphase/figures/internal/validate"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/trace"
)

// maxReplaySteps is the maximum number of tests that [Replay] shows individually.
const maxReplaySteps = 120

// Replay animates the overlap tests of phase, which must be empty. It loads boxes, calls Pairs, and shows each
// test beside the pair matrix. Above 120 tests, each step covers several. The last step reports any wrong
// pairs. Package project adapts a student's answer to a [broad.Phase].
func Replay(phase broad.Phase, boxes []geom.AABB) *Player {
	if phase == nil {
		validate.Panicf("Replay: phase must be an empty structure such as brute.New(), got nil")
	}
	validate.CheckLimit("boxes to replay", len(boxes), 100)
	var tests []trace.Step
	phase.Observe(func(s trace.Step) {
		if _, ok := roleByTestResult[s.Kind]; ok && s.A != trace.None && s.B != trace.None {
			tests = append(tests, s)
		}
	})
	defer phase.Observe(nil)
	if err := broad.Load(phase, boxes); err != nil {
		validate.Panicf("Replay: boxes must be valid and phase must be empty: %w", err)
	}
	pairs := phase.Pairs(nil)

	p, pairCount := NewPlayer("The search for pairs, test by test"), len(boxes)*(len(boxes)-1)/2
	addStep := func(testCount int, sketch *Sketch, matrix *Matrix, caption string) {
		found := (&trace.Recorder{Steps: tests[:testCount]}).Pairs(trace.Hit)
		p.Add(Beside(sketch, matrix).Legend(Focus, "being tested").Legend(Tested, "tested, apart").Legend(Found, "overlapping"),
			caption, Count("tests", testCount), Count("overlaps", len(found)))
	}
	addStep(0, Above(boxes), PairMatrix(len(boxes)), fmt.Sprintf("%s, %s. Nothing has been tested yet.", textfmt.FormatQuantity(len(boxes), "box", "boxes"), textfmt.FormatQuantity(pairCount, "possible pair", "possible pairs")))
	stride := max(1, (len(tests)+maxReplaySteps-1)/maxReplaySteps)
	for testCount := stride; testCount <= len(tests); testCount += stride {
		s, completed := tests[testCount-1], trace.Recorder{Steps: tests[:testCount]}
		sketch, matrix := Above(boxes).Pairs(completed.Pairs(trace.Hit), Found), PairMatrix(len(boxes)).Trace(completed.Steps)
		if s.Kind == trace.Hit {
			sketch.Mark(Focus, s.A, s.B)
		} else {
			sketch.Pair(s.A, s.B, Focus)
			matrix.Pair(s.A, s.B, Focus)
		}
		addStep(testCount, sketch, matrix, describeTest(s, boxes))
	}
	sketch, matrix := Above(boxes).Pairs(pairs, Found), PairMatrix(len(boxes)).Trace(tests).Pairs(pairs, Found)
	caption := fmt.Sprintf("Done: %s from %s.", textfmt.FormatQuantity(len(pairs), "pair", "pairs"), textfmt.FormatQuantity(len(tests), "test", "tests"))
	if diff := CheckPairs(pairs, boxes); !diff.IsEmpty() {
		sketch.Pairs(diff.ListWrongPairs(len(boxes)), Missed)
		matrix.MarkDiff(diff)
		caption += " " + diff.Describe(ListBoxNames(len(boxes))...)
	}
	addStep(len(tests), sketch, matrix, caption)
	return p
}

// describeTest returns the caption for the result of the overlap test s.
func describeTest(s trace.Step, boxes []geom.AABB) string {
	formatName := scene.Letter
	if len(boxes) > maxLabelledBoxes {
		formatName = func(id int) string { return fmt.Sprint("box ", id) }
	}
	a, b, prefix := boxes[s.A], boxes[s.B], "Test "+formatName(s.A)+" against "+formatName(s.B)
	if s.Kind == trace.Hit {
		return prefix + ": they overlap."
	}
	return prefix + ": " + DescribeSeparation(a, b) + "."
}

// DescribeSeparation names a separating axis of a and b, for the caption of a top view. It prefers x and z,
// which are visible.
func DescribeSeparation(a, b geom.AABB) string {
	for _, axis := range []int{geom.X, geom.Z, geom.Y} {
		if a.Max[axis] < b.Min[axis] || b.Max[axis] < a.Min[axis] {
			return []string{"apart on x", "apart on y, which cannot be seen from above", "apart on z"}[axis]
		}
	}
	return "not a pair"
}
