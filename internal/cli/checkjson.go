package cli

import (
	"context"
	"encoding/json"
	"io"

	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/grader/check"
)

// An exerciseRecord is one exercise in the output of `check --json`.
type exerciseRecord struct {
	ID           string       `json:"id"`
	AnswerPath   string       `json:"file"`
	IsSolved     bool         `json:"solved"`
	Score        float64      `json:"score"`
	MaxScore     float64      `json:"points"`
	ErrorMessage string       `json:"problem,omitempty"`
	Cases        []caseRecord `json:"cases,omitempty"`
}

type caseRecord struct {
	Name         string `json:"name"`
	HasPassed    bool   `json:"passed"`
	Message      string `json:"message,omitempty"`
	AnswerLine   int    `json:"line,omitempty"`
	Output       string `json:"output,omitempty"`
	Location     string `json:"location,omitempty"`
	RerunCommand string `json:"command,omitempty"`
}

// checkExercisesAsJSON is checkSet with JSON output. It grades every code exercise of set, stubs included.
func checkExercisesAsJSON(ctx context.Context, w io.Writer, set exercise.Set) (bool, error) {
	code := set.FilterCode()
	records := make([]exerciseRecord, len(code))
	recordsByID := map[string]*exerciseRecord{}
	var answers []check.Answer
	for i, e := range code {
		records[i] = exerciseRecord{ID: e.ID, AnswerPath: e.File(), MaxScore: e.Points}
		recordsByID[e.ID] = &records[i]
		if source, err := e.ReadAnswer(); err != nil {
			records[i].ErrorMessage = err.Error()
		} else {
			answers = append(answers, check.Answer{Exercise: e, Source: source, LocateFailures: true})
		}
	}
	results, err := check.Grade(ctx, answers...)
	if err != nil {
		return false, err
	}
	solvedCount := 0
	for _, r := range results {
		record := recordsByID[r.Exercise.ID]
		record.IsSolved, record.Score, record.ErrorMessage = r.IsSolved(), r.ComputeScore(), r.Problem
		for _, o := range r.Cases {
			record.Cases = append(record.Cases, caseRecord{o.Name, o.Passed, o.Message, o.Line, o.Output, o.Location, o.Command})
		}
		if r.IsSolved() {
			solvedCount++
		}
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return solvedCount == len(code), encoder.Encode(records)
}
