// Package gradescope packages an assignment as a Gradescope autograder, and converts a score to Gradescope's
// results.json.
package gradescope

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/broadphase/internal/class/scoring"
	"example.com/broadphase/internal/grader/report"
)

// Results are the contents of results.json.
type Results struct {
	Score            float64      `json:"score"`
	Output           string       `json:"output"`
	OutputFormat     string       `json:"output_format"`
	TestOutputFormat string       `json:"test_output_format"`
	TestNameFormat   string       `json:"test_name_format"`
	StdoutVisibility string       `json:"stdout_visibility"`
	Tests            []TestResult `json:"tests"`
}

// A TestResult is one entry of [Results].
type TestResult struct {
	Name       string   `json:"name"`
	Score      *float64 `json:"score,omitempty"`     // a pointer, so that 0 is not omitted
	MaxScore   float64  `json:"max_score,omitempty"` // omitted for bonus points
	Status     string   `json:"status"`
	Output     string   `json:"output"`
	Visibility string   `json:"visibility"`
}

// BuildResults converts totalScore to Gradescope's format.
func BuildResults(totalScore scoring.Score) Results {
	r := Results{Score: totalScore.TotalScore, OutputFormat: "text", TestOutputFormat: "text", TestNameFormat: "text", StdoutVisibility: "hidden", Tests: []TestResult{}}
	if totalScore.NeedsReview() {
		r.Output = "THIS SCORE IS NOT YOUR MARK: part of the submission could not be marked. Correct it and submit again, or tell your instructor.\n"
		r.Tests = append(r.Tests, TestResult{Name: "The whole submission could be marked", Status: formatStatus(false), Output: "See the message above.", Visibility: "visible"})
	}
	for _, note := range totalScore.Notes {
		r.Output += note.Text + "\n"
	}
	for _, e := range totalScore.Exercises {
		if e.Exercise.IsWritten() {
			r.Tests = append(r.Tests, buildWrittenTest(e))
		} else {
			r.Tests = append(r.Tests, buildCodeTests(e)...)
		}
	}
	return r
}

func formatTestName(e scoring.ExerciseResult) string {
	name := fmt.Sprintf("%s: %s", e.Exercise.ID, e.Exercise.Title)
	if e.Exercise.Bonus {
		name += " (" + e.Exercise.FormatPoints() + ")"
	}
	return name
}

// buildWrittenTest returns an unscored TestResult for the written answer e, which staff grade manually.
func buildWrittenTest(e scoring.ExerciseResult) TestResult {
	test := TestResult{Name: formatTestName(e), Status: formatStatus(e.NeedsManualScore()), Output: "No answer was found.", Visibility: "visible"}
	if e.NeedsManualScore() {
		test.Output = fmt.Sprintf("Your answer was received. Staff will score it, out of %s.\n", e.Exercise.FormatPoints())
	}
	for _, v := range e.Versions {
		test.Output += fmt.Sprintf("\nFrom %s:\n%s", v.Location, v.Source)
	}
	return test
}

// buildCodeTests returns the exercise's scored test. If e has hidden cases, that test is shown only after the
// grades are published, so that resubmitting cannot probe them, and a test of the public cases precedes it.
func buildCodeTests(e scoring.ExerciseResult) []TestResult {
	score := *cmp.Or(e.Score, new(0.0))
	scored := TestResult{Name: formatTestName(e), Score: &score, Status: formatStatus(score == e.Exercise.Points), Output: "No answer was found.", Visibility: "visible"}
	if !e.Exercise.Bonus {
		scored.MaxScore = e.Exercise.Points
	}
	var publicOutput, fullOutput strings.Builder
	hasHiddenCases, passesPublicCases := false, true
	for _, v := range e.Versions {
		public := v.Result
		public.Private, public.Reseeded = nil, nil
		fmt.Fprintf(&publicOutput, "Graded from %s\n%s", v.Location, report.Card{Result: public}.Text())
		fmt.Fprintf(&fullOutput, "Graded from %s\n%s", v.Location, report.Card{Result: v.Result}.Text())
		hasHiddenCases, passesPublicCases = hasHiddenCases || len(v.Private)+len(v.Seeds) > 0, passesPublicCases && public.IsSolved()
	}
	if e.Score == nil {
		scored.Output = "This exercise was not marked: see the message at the top.\n" + fullOutput.String()
	} else if len(e.Versions) > 0 {
		scored.Output = fullOutput.String()
	}
	if !hasHiddenCases {
		return []TestResult{scored}
	}
	publicOutput.WriteString("These are the public cases. The mark also depends on hidden ones, and is shown when the grades are published.\n")
	scored.Visibility = "after_published"
	return []TestResult{{Name: scored.Name + " (public cases)", Status: formatStatus(passesPublicCases), Output: publicOutput.String(), Visibility: "visible"}, scored}
}

func formatStatus(hasPassed bool) string {
	if hasPassed {
		return "passed"
	}
	return "failed"
}
