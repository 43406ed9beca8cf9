package report

import (
	"context"
	"fmt"

	"example.com/broadphase/figures"
	"example.com/broadphase/internal/grader/check"
)

// RecordStepper records a failing case of result, and returns a stepper that shows the failure above
// every step. caseNumber counts from 1, and 0 selects the first failing case.
func RecordStepper(ctx context.Context, result check.Result, caseNumber int) (*figures.Stepper, error) {
	failure, err := check.TraceFailure(ctx, result, caseNumber)
	if err != nil {
		return nil, err
	}
	title := fmt.Sprintf("%s, case %d: %s", result.Exercise.ID, failure.CaseNumber, failure.CaseName)
	return figures.NewStepper(title, failure.Trace).Fact("Failure", failure.Failure), nil
}

// HasFailingCase reports whether a public case failed, so that [RecordStepper] has a case to record.
func (c Card) HasFailingCase() bool { return check.CountPassed(c.Cases) < len(c.Cases) }
