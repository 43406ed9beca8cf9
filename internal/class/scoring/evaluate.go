// Package scoring implements the scoring policy. It computes a score, or the reasons why the
// score needs review, from graded answers, lateness and staff adjustments.
package scoring

import (
	"context"
	"fmt"
	"slices"

	"example.com/broadphase/internal/class/submissions"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/grader/check"
)

// An Evaluation is the result of running one attempt's answers.
type Evaluation struct {
	Exercises    []ExerciseResult // one result for each exercise of the assignment
	Notes        []submissions.Note
	GradingError error // an error outside the submission; Exercises is then empty
}

// An ExerciseResult is the result for one exercise.
type ExerciseResult struct {
	Exercise exercise.Exercise
	Versions []GradedVersion // empty if there is no answer
	Score    *float64        // set by [Policy.ComputeScore]; nil if the exercise needs review

	mayBeMissing bool   // the intended answer may be in a file that was not read or not uploaded
	reviewReason string // any other reason why the score is unreliable
}

// A GradedVersion is one version of an answer. A written answer has no cases.
type GradedVersion struct {
	check.Result
	Location    string
	isRecovered bool
}

// GetScore returns the points for the passed test cases of v.
func (v GradedVersion) GetScore() float64 {
	if v.Exercise.IsWritten() {
		return 0
	}
	return v.ComputeScore()
}

// GetBestVersion returns the first version with the highest score. Versions must not be empty.
func (e ExerciseResult) GetBestVersion() GradedVersion {
	bestScore := e.getBestScore()
	return e.Versions[slices.IndexFunc(e.Versions, func(v GradedVersion) bool { return v.GetScore() == bestScore })]
}

func (e ExerciseResult) getBestScore() (score float64) {
	for _, v := range e.Versions {
		score = max(score, v.GetScore())
	}
	return score
}

func (e ExerciseResult) hasDifferentScores() bool {
	return slices.ContainsFunc(e.Versions, func(v GradedVersion) bool { return v.GetScore() != e.getBestScore() })
}

// NeedsManualScore reports whether e is a written question that has an answer.
func (e ExerciseResult) NeedsManualScore() bool { return e.Exercise.IsWritten() && len(e.Versions) > 0 }

func (e *Evaluation) addNote(level submissions.Severity, format string, args ...any) {
	e.Notes = append(e.Notes, submissions.Note{Severity: level, Text: fmt.Sprintf(format, args...)})
}

// addReviewNote adds a note of severity NeedsReview, with advice for staff.
func (e *Evaluation) addReviewNote(text, advice string) {
	e.Notes = append(e.Notes, submissions.Note{Severity: submissions.NeedsReview, Text: text, Advice: advice})
}

// A GradeFunc executes answers, and returns one result for each answer.
type GradeFunc func(context.Context, []check.Answer) ([]check.Result, error)

// EvaluateAnswers calls grade on the answers in content to the exercises in p.Set.
func (p Policy) EvaluateAnswers(ctx context.Context, content submissions.UploadContent, grade GradeFunc) Evaluation {
	evaluation := Evaluation{Notes: slices.Clone(content.Notes)}
	var answers []check.Answer
	for _, e := range p.Set.FilterCode() {
		for _, v := range content.Versions[e.ID] {
			answers = append(answers, check.Answer{Exercise: e, Source: v.Source, Seeds: p.PrivateSeeds})
		}
	}
	results, err := grade(ctx, answers)
	if err != nil {
		evaluation.GradingError = err
		return evaluation
	}
	if len(results) > 0 && !slices.ContainsFunc(results, func(r check.Result) bool { return r.Problem == "" }) {
		evaluation.addNote(submissions.Warning, "None of the answers could be run: each does not compile, or breaks a rule.")
	}
	for _, e := range p.Set {
		result := ExerciseResult{Exercise: e}
		for _, v := range content.Versions[e.ID] {
			graded := GradedVersion{check.Result{Answer: check.Answer{Exercise: e, Source: v.Source}}, v.Location, v.IsRecovered}
			if !e.IsWritten() {
				graded.Result, results = results[0], results[1:]
			}
			result.Versions = append(result.Versions, graded)
		}
		evaluation.checkVersions(&result)
		evaluation.Exercises = append(evaluation.Exercises, result)
	}
	evaluation.checkMissingAnswers(content)
	return evaluation
}

// checkVersions removes the recovered versions of result that cannot raise the score, and sets reviewReason.
func (e *Evaluation) checkVersions(result *ExerciseResult) {
	bestRegularScore, id := -1.0, result.Exercise.ID
	for _, v := range result.Versions {
		if !v.isRecovered {
			bestRegularScore = max(bestRegularScore, v.GetScore())
		}
	}
	result.Versions = slices.DeleteFunc(result.Versions, func(v GradedVersion) bool { return v.isRecovered && v.GetScore() <= bestRegularScore })
	for _, v := range result.Versions {
		switch {
		case HasWallClockTimeout(v.Result):
			result.reviewReason = fmt.Sprintf("A case of %s reached the wall-clock timeout before its CPU time limit. The machine may have been overloaded.", id)
		case v.isRecovered && v.Problem != "": // the recovery may be the cause
			result.reviewReason = fmt.Sprintf("%s looks like an answer to %s, but is not in its cell, and could not be run.", v.Location, id)
		case v.isRecovered:
			e.addNote(submissions.Info, "%s was graded as %s, although it is not a code cell that starts with %%%%exercise %[2]s.", v.Location, id)
		}
	}
}

// checkMissingAnswers sets mayBeMissing and adds notes for the exercises that content does not answer, or
// answers only with a version from an earlier attempt.
func (e *Evaluation) checkMissingAnswers(content submissions.UploadContent) {
	var uploadedIDs, carriedOverIDs []string
	for id, versions := range content.Versions {
		if len(versions) > 0 && !versions[0].IsCarriedOver {
			uploadedIDs = append(uploadedIDs, id)
		}
	}
	slices.Sort(uploadedIDs)
	isUploaded := func(r ExerciseResult) bool { return slices.Contains(uploadedIDs, r.Exercise.ID) }
	hasAnswer := slices.ContainsFunc(e.Exercises, isUploaded)
	isOtherAssignment := !hasAnswer && len(uploadedIDs) > 0
	isAnyMissing := false
	for i := range e.Exercises {
		if result := &e.Exercises[i]; !isUploaded(*result) {
			result.mayBeMissing, isAnyMissing = content.MayBeIncomplete || isOtherAssignment, true
			if len(result.Versions) > 0 {
				carriedOverIDs = append(carriedOverIDs, result.Exercise.ID)
			}
		}
	}
	switch {
	case content.UnreadMessage != "" && isAnyMissing:
		e.addNote(submissions.NeedsReview, "%s", content.UnreadMessage)
	case isOtherAssignment:
		e.addReviewNote(fmt.Sprintf("It answers only exercises of another assignment (%s), so it may be the wrong file.", joinNames(uploadedIDs)),
			"Grade the right file, or write accept under mark.")
	case !hasAnswer && carriedOverIDs == nil && !content.MayBeIncomplete:
		e.addNote(submissions.Warning, "No answer to this assignment was found, other than untouched stubs.")
	}
	if carriedOverIDs != nil {
		e.addNote(submissions.Warning, "The latest attempt has no answer to %s, so the earlier one counts there.", joinNames(carriedOverIDs))
	}
}

// HasWallClockTimeout reports whether a case of r reached the wall-clock timeout, which makes r
// depend on the machine's load.
func HasWallClockTimeout(r check.Result) bool {
	for _, outcome := range slices.Concat(r.Cases, r.Private, r.Reseeded) {
		if outcome.TimedOut {
			return true
		}
	}
	return false
}
