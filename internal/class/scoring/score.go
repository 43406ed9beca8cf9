package scoring

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/broadphase/internal/class/adjust"
	"example.com/broadphase/internal/class/attempts"
	"example.com/broadphase/internal/class/submissions"
	"example.com/broadphase/internal/course/assignment"
	"example.com/broadphase/internal/course/exercise"
)

// A Policy is an assignment's rules for scores.
type Policy struct {
	Set          exercise.Set
	PrivateSeeds []uint64               // seeds for rerunning the random cases, hidden from students
	LatePolicy   *assignment.LatePolicy // nil if lateness has no penalty

	// ShouldOmitManualScores leaves written answers unscored without a review note, for a platform on which
	// staff score them.
	ShouldOmitManualScores bool
}

// ScoreInputs are the per-student inputs of [Policy.ComputeScore] other than the answers.
type ScoreInputs struct {
	Adjustments      []adjust.Adjustment // the adjustments that describe the current attempt
	StaleAdjustments []adjust.Adjustment // the adjustments that may describe another attempt

	AttemptNumber  int
	Platform       submissions.Platform // the current attempt's platform
	Lateness       attempts.Lateness
	IsDraft        bool
	IsOutdated     bool // the platform may have a newer attempt
	MayBeDuplicate bool // another submission has the same name
}

// A Score is an [Evaluation] with a [Policy] applied.
type Score struct {
	Evaluation
	AdjustmentDescriptions []AdjustmentDescription
	TotalScore             float64 // excludes exercises that need review; bonus points can exceed the maximum
	IsLate                 bool
}

// An AdjustmentDescription describes one adjustment or penalty to the student.
type AdjustmentDescription struct {
	ExerciseID string `json:"exercise,omitempty"`
	Text       string `json:"what,omitempty"`
	Comment    string `json:"reason,omitempty"`
}

// NeedsReview reports whether any note of s has the severity NeedsReview.
func (s Score) NeedsReview() bool { return slices.ContainsFunc(s.Notes, submissions.Note.NeedsReview) }

// GetTotal returns TotalScore, or nil if s needs review.
func (s Score) GetTotal() *float64 {
	if s.NeedsReview() {
		return nil
	}
	return &s.TotalScore
}

// mergeAdjustments returns the rows for exerciseID ("" for the total), and the decisions of those rows merged into
// one row.
func mergeAdjustments(all []adjust.Adjustment, exerciseID string) (rows []adjust.Adjustment, merged adjust.Adjustment) {
	for _, r := range all {
		if r.ExerciseID == exerciseID {
			rows = append(rows, r)
			merged.Score, merged.LateDays, merged.IsAccepted = cmp.Or(r.Score, merged.Score), cmp.Or(r.LateDays, merged.LateDays), merged.IsAccepted || r.IsAccepted
			merged.ScoreDelta, merged.ExtensionDays = merged.ScoreDelta+r.ScoreDelta, merged.ExtensionDays+r.ExtensionDays
		}
	}
	return rows, merged
}

// ComputeScore adjusts the exercises, then applies the late penalty, and then adjusts the total.
// It does not modify evaluation, which a team's members share.
func (p Policy) ComputeScore(evaluation Evaluation, inputs ScoreInputs) Score {
	s := Score{Evaluation: Evaluation{slices.Clone(evaluation.Exercises), slices.Clone(evaluation.Notes), evaluation.GradingError}}
	rows, decision := mergeAdjustments(inputs.Adjustments, "")
	s.scoreExercises(inputs.Adjustments, decision.IsAccepted)
	s.addAcceptableReviewNotes(inputs)
	gradedTotal := s.GetTotal() // gradedTotal points to a copy of TotalScore, because GetTotal has a value receiver
	if decision.IsAccepted || decision.Score != nil {
		s.resolveReviewNotes()
	}
	if decision.Score == nil {
		s.addMissingScoreNotes(p, inputs)
	}
	s.addStaleAdjustmentNotes(inputs)
	s.applyLateness(p.LatePolicy, inputs, decision)
	s.describeAdjustments(rows, gradedTotal)
	maxTotal := 0.0
	for _, e := range p.Set {
		maxTotal += e.Points
	}
	s.TotalScore = s.clampPoints("", *cmp.Or(decision.Score, &s.TotalScore)+decision.ScoreDelta, exercise.RoundScore(maxTotal))
	return s
}

// scoreExercises sets each exercise's Score, and TotalScore to the sum. If staff have resolved
// every unreliable exercise, it resolves the review notes from reading the upload.
func (s *Score) scoreExercises(allRows []adjust.Adjustment, isAccepted bool) {
	resolvedCount, unresolvedCount := 0, 0
	for i := range s.Exercises {
		e := &s.Exercises[i]
		rows, decision := mergeAdjustments(allRows, e.Exercise.ID)
		isUnreliable := e.mayBeMissing || e.reviewReason != "" || e.hasDifferentScores()
		isResolved := decision.Score != nil || decision.IsAccepted || isAccepted
		if isUnreliable && isResolved {
			resolvedCount++
		} else if isUnreliable {
			unresolvedCount++
		}
		var score *float64
		if !e.NeedsManualScore() && (isResolved || !isUnreliable) {
			score = new(e.getBestScore())
		}
		s.describeAdjustments(rows, score)
		if score = cmp.Or(decision.Score, score); score != nil {
			e.Score = new(s.clampPoints(e.Exercise.ID, *score+decision.ScoreDelta, e.Exercise.Points))
			s.TotalScore += *e.Score
		}
	}
	s.TotalScore = exercise.RoundScore(s.TotalScore)
	if resolvedCount > 0 && unresolvedCount == 0 {
		s.resolveReviewNotes()
	}
}

// resolveReviewNotes changes the severity of every NeedsReview note in s.Notes to Info.
func (s *Score) resolveReviewNotes() {
	for i, n := range s.Notes {
		if n.NeedsReview() {
			s.Notes[i] = submissions.Note{Severity: submissions.Info, Text: n.Text + " Staff have reviewed this."}
		}
	}
}

// addAcceptableReviewNotes adds the review notes that an "accept" adjustment resolves.
func (s *Score) addAcceptableReviewNotes(inputs ScoreInputs) {
	for _, e := range s.Exercises {
		if e.Score == nil && e.reviewReason != "" {
			s.addReviewNote(e.reviewReason, "")
		}
	}
	s.addVersionNotes()
	if inputs.MayBeDuplicate {
		s.addReviewNote("Another submission has the same name, and may be the same student's.", "Ignore one, or assign each to its student under submission.")
	}
	if inputs.IsDraft {
		advice := "Write accept or ignore under mark."
		if inputs.AttemptNumber > 1 {
			advice = "Under mark, write accept to count the draft, or the total of an earlier attempt. ignore excludes every attempt."
		}
		s.addReviewNote("In Moodle this is a draft, which was never submitted.", advice)
	}
}

// addMissingScoreNotes adds the review notes that only a numeric score or new input resolves.
func (s *Score) addMissingScoreNotes(p Policy, inputs ScoreInputs) {
	if s.GradingError != nil {
		s.addReviewNote("Grading failed for a reason outside the submission, so there is no mark yet.", "")
	}
	// An "accept" without an attempt number must not resolve this note, because staff have not seen
	// the newer attempt.
	isConfirmed := slices.ContainsFunc(inputs.Adjustments, func(r adjust.Adjustment) bool { return r.IsAccepted && r.ExerciseID == "" && r.AttemptNumber > 0 })
	if inputs.IsOutdated && !isConfirmed {
		s.addReviewNote("Moodle may have a newer attempt than the one that was graded.", fmt.Sprintf(
			"Download the submissions and the worksheet again, and grade them together. To count the graded one, write accept under mark and %d under attempt.", inputs.AttemptNumber))
	}
	var ids []string
	for _, e := range s.Exercises {
		if e.NeedsManualScore() && e.Score == nil && !p.ShouldOmitManualScores {
			ids = append(ids, e.Exercise.ID)
		}
	}
	if ids != nil {
		s.addReviewNote(fmt.Sprintf("Staff have not yet scored the written answer to %s.", joinNames(ids)), "Read it in questions.html, and give the exercise a mark.")
	}
}

func (s *Score) addStaleAdjustmentNotes(inputs ScoreInputs) {
	for _, row := range inputs.StaleAdjustments {
		s.addReviewNote(fmt.Sprintf("A staff decision about %s was made for another attempt, and needs review.", cmp.Or(row.ExerciseID, "the total")),
			fmt.Sprintf("Delete line %d of %s, or review it and write %d in its column \"attempt\". Add that column if it is missing.", row.LineNumber, adjust.FileName, inputs.AttemptNumber))
	}
}

// clampPoints rounds points and clamps the result to [0, limit].
func (s *Score) clampPoints(exerciseID string, points, limit float64) float64 {
	points = exercise.RoundScore(points)
	clamped := min(max(points, 0), limit)
	if clamped != points {
		s.AdjustmentDescriptions = append(s.AdjustmentDescriptions, AdjustmentDescription{ExerciseID: exerciseID, Text: fmt.Sprintf("A mark must be between 0 and %g, so this one is %g.", limit, clamped)})
	}
	return clamped
}
