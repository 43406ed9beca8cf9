package cell

import (
	"context"
	"fmt"
	"html/template"

	"example.com/broadphase/internal/course/ipynb"
	"example.com/broadphase/internal/grader/report"
)

// formatStepperHint returns the hint that explains how to step through a failure of the exercise id.
func formatStepperHint(id string) string {
	magicLine := ipynb.Exercise{ID: id, ShowsStepper: true}.FormatMagicLine()
	return fmt.Sprintf("To step through your code on this input, change the cell's first line to `%s` and run it again.", magicLine)
}

// A steppedResult is a result followed by the stepper for a failing case.
type steppedResult struct {
	resultView
	stepperHTML template.HTML
	stepperText string
}

// addStepper records the failing case of card that caseNumber selects. If that is not possible, the error
// message replaces the stepper, so that the result is still shown.
func addStepper(ctx context.Context, view resultView, card report.Card, caseNumber int) steppedResult {
	stepper, err := report.RecordStepper(ctx, card.Result, caseNumber)
	if err != nil {
		reason := fmt.Sprintf("There is nothing to step through: %v.\n", err)
		return steppedResult{view, template.HTML("<p>" + template.HTMLEscapeString(reason) + "</p>"), reason}
	}
	return steppedResult{view, template.HTML(stepper.HTML()), fmt.Sprintf("The failing call has been recorded in %d steps.\n", stepper.Len())}
}

func (r steppedResult) HTML() (template.HTML, error) {
	page, err := r.resultView.HTML()
	return page + r.stepperHTML, err
}

func (r steppedResult) Text() string { return r.resultView.Text() + r.stepperText }
