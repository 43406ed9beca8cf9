// Package cell executes a notebook's %%exercise cells: it saves the student's file, grades it with
// the Go compiler, and returns the result for display.
package cell

import (
	"context"
	"html/template"
	"strings"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/course/ipynb"
	"example.com/broadphase/internal/grader/check"
	"example.com/broadphase/internal/grader/report"
)

// Run executes code, an %%exercise cell, in the course c and returns a MIME bundle. An incorrect answer is
// a normal result, not an error.
func Run(ctx context.Context, c course.Course, code string) (map[string]any, error) {
	parsed, err := ipynb.ParseExercise(code)
	if err != nil {
		return nil, err
	}
	set, err := exercise.Load(c)
	if err != nil {
		return nil, err
	}
	e, err := set.Find(parsed.ID)
	if err != nil {
		return nil, err
	}
	if e.IsWritten() {
		return map[string]any{"text/plain": e.ID + " is a written question, so there is nothing to run. Save the notebook, " +
			"and `go run . submit` packs the text of this cell together with that of the question's answer cell."}, nil
	}
	if strings.TrimSpace(string(parsed.Source)) == "" { // an empty cell selects the saved file
		if parsed.Source, err = e.ReadStub(); err != nil {
			return nil, err
		}
	}
	chosen, err := e.Save(exercise.Cell{Text: parsed.Source, ReplaceToken: parsed.ReplaceToken, IsEdited: recordCellRun(ctx, e, parsed.Source)})
	if err != nil {
		return nil, err
	}
	results, err := check.Grade(ctx, check.Answer{Exercise: e, Source: chosen.Source, PredictGoTest: true, LocateFailures: true})
	if err != nil {
		return nil, err
	}
	card := report.Card{Result: results[0], Note: chosen.Note, ShowSource: chosen.IsFromFile}
	if !parsed.ShowsStepper {
		card.StepperHint = formatStepperHint(e.ID)
	}
	var view resultView = card
	if !e.IsStarted(chosen.Source) && card.Problem == "" && card.Note == "" {
		view = report.NotAttempted{Card: card}
	}
	if parsed.ShowsStepper && card.HasFailingCase() {
		view = addStepper(ctx, view, card, parsed.CaseNumber)
	}
	return buildMIMEBundle(view)
}

type resultView interface {
	HTML() (template.HTML, error)
	Text() string
}

func buildMIMEBundle(v resultView) (map[string]any, error) {
	page, err := v.HTML()
	return map[string]any{"text/html": string(page), "text/plain": v.Text()}, err
}
