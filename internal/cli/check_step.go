package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/grader/check"
	"example.com/broadphase/internal/grader/report"
)

// checkWithStepper grades the one exercise of set, and reports whether it passes. If the exercise fails,
// checkWithStepper writes a page with the stepper for the failing case that caseNumber selects.
func checkWithStepper(ctx context.Context, w io.Writer, set exercise.Set, caseNumber int) (bool, error) {
	if len(set) != 1 || set[0].IsWritten() {
		return false, errors.New("--step needs the id of one code exercise, as in `go run . check overlap --step`; select a case with `--step=3`")
	}
	e := set[0]
	source, err := e.ReadAnswer()
	if err != nil {
		return false, err
	}
	results, err := check.Grade(ctx, check.Answer{Exercise: e, Source: source, LocateFailures: true})
	if err != nil {
		return false, err
	}
	card := report.Card{Result: results[0]}
	fmt.Fprint(w, card.Text())
	if !card.HasFailingCase() {
		return card.IsSolved(), nil
	}
	stepper, err := report.RecordStepper(ctx, card.Result, caseNumber)
	if err != nil {
		return false, fmt.Errorf("there is nothing to step through: %w", err)
	}
	path := e.Course.CachePath("steps", e.ID+".html")
	if err := course.WriteFile(path, []byte(stepper.RenderPage())); err != nil {
		return false, err
	}
	fmt.Fprintf(w, "  To step through the failing call, open this file in a browser:\n  %s\n", path)
	return false, nil
}
