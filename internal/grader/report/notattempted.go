package report

import (
	"fmt"
	"html/template"
	"slices"

	"example.com/broadphase/internal/harness"
)

// NotAttempted is the notebook view of the result of an unmodified stub. It shows the task in place of
// the failures, which the student did not cause.
type NotAttempted struct{ Card }

// Text returns the prompt as one line for a terminal.
func (w NotAttempted) Text() string {
	return fmt.Sprintf("○ %s: %s\n", w.Exercise.ID, w.FormatPrompt())
}

// HTML renders the prompt and the example from FindExample.
func (w NotAttempted) HTML() (template.HTML, error) { return executeTemplate("notAttempted", w) }

// FormatPrompt returns the instruction to the student, with the case count and the points.
func (w NotAttempted) FormatPrompt() string {
	action := "Write your answer above"
	if w.ShouldShowFailures() {
		action = "Fix the code above"
	}
	return fmt.Sprintf("not started. %s and run the cell: %d cases, %g points.", action, w.CountCases(), w.Exercise.Points)
}

// ShouldShowFailures reports whether the stub's failures are displayed, collapsed. They are hints in a
// find-the-bug exercise.
func (w NotAttempted) ShouldShowFailures() bool { return w.Exercise.Kind == "bug" }

// An Example is the picture of a case without the stub's result.
type Example struct {
	Name    string
	Picture template.HTML
}

// FindExample returns the first of the first maxCandidates cases that has a picture, or nil.
func (w NotAttempted) FindExample() *Example {
	const maxCandidates = 3
	for _, o := range truncateSlice(w.Cases, maxCandidates) {
		if drawn := renderPicture(removeActualResult(o.Picture), "A picture of an example"); drawn != "" {
			return &Example{o.Name, drawn}
		}
	}
	return nil
}

// removeActualResult returns p with only the input and the expected result. A row of unknown role may
// contain the stub's result, so it is retained only if another row contains that whole result.
func removeActualResult(p harness.Picture) harness.Picture {
	p.Found, p.Missing, p.Extra, p.Got = slices.Concat(p.Found, p.Missing), nil, nil, nil
	hasActualRow := slices.ContainsFunc(p.Rows, func(r harness.Row) bool { return harness.ParseRole(r.Label) == harness.RoleActual })
	p.Rows = slices.DeleteFunc(slices.Clone(p.Rows), func(r harness.Row) bool {
		role := harness.ParseRole(r.Label)
		if role == harness.RoleUnknown {
			return !hasActualRow || len(r.Wrong) > 0
		}
		return !isIndependentOfAnswer(role)
	})
	p.Trees = slices.DeleteFunc(slices.Clone(p.Trees), func(t harness.Tree) bool { return !isIndependentOfAnswer(harness.ParseRole(t.Label)) })
	hasInputRow := slices.ContainsFunc(p.Rows, func(r harness.Row) bool { return harness.ParseRole(r.Label) != harness.RoleExpected })
	if len(p.Boxes) == 0 && !hasInputRow {
		p.Rows = nil // an expected result is meaningless without its input
	}
	return p
}

func isIndependentOfAnswer(role harness.Role) bool {
	return role == harness.RoleInput || role == harness.RoleExpected
}
