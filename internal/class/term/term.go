// Package term joins the output directories of several assignments by student,
// and computes each student's weighted total for the term.
package term

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
)

// A ScoreStatus determines how an assignment counts in a student's total.
type ScoreStatus int

// The statuses. NoSubmission and NotInRoster count as 0.
const (
	Graded ScoreStatus = iota
	NoSubmission
	NotInRoster // the assignment has a roster, which does not list the student
	Excused     // excluded from the total
	NeedsReview // the student's total is nil
)

// A Score is one student's outcome in one assignment.
type Score struct {
	Status           ScoreStatus
	Points           float64
	Percent          float64 // above 100 with bonus points
	IsDropped        bool
	ReviewReason     string
	FeedbackPagePath string // the feedback page, relative to the assignment's directory
}

// A StudentRow is one student's scores and total for the term.
type StudentRow struct {
	Name, ID     string
	Scores       []Score  // parallel to TermReport.Assignments
	TotalPercent *float64 // in percent; nil if a score needs review or every assignment is excused
}

// A TermReport stores the scores and totals of a whole class for one term.
type TermReport struct {
	Assignments []Assignment
	DropCount   int
	Rows        []StudentRow // sorted by name
}

// ComputeReport joins the students of assignments, and drops up to dropCount scores
// of each. It returns an error that lists every student whose identity is ambiguous.
func ComputeReport(assignments []Assignment, dropCount int, overrides Overrides) (TermReport, error) {
	if err := validateDropCount(assignments, dropCount); err != nil {
		return TermReport{}, err
	}
	students, err := joinStudents(assignments, overrides)
	if err != nil {
		return TermReport{}, err
	}
	report := TermReport{Assignments: assignments, DropCount: dropCount}
	for _, s := range students {
		row := StudentRow{Name: s.name, ID: s.displayID, Scores: make([]Score, len(assignments))}
		report.Rows = append(report.Rows, row)
	}
	for index, assignment := range assignments {
		hasRoster := assignment.hasRoster()
		hasCanvasGroups := assignment.HasCanvasGroups ||
			slices.ContainsFunc(students, func(s *joinedStudent) bool { return s.representsCanvasGroup(index) })
		for i, s := range students {
			report.Rows[i].Scores[index] = s.computeScore(index, assignment.MaxScore, hasRoster, hasCanvasGroups)
		}
	}
	for i, row := range report.Rows {
		report.Rows[i].TotalPercent = computeTotal(row.Scores, assignments, dropCount)
	}
	collator := collate.New(language.Und)
	slices.SortStableFunc(report.Rows, func(a, b StudentRow) int { return collator.CompareString(a.Name, b.Name) })
	return report, nil
}

const unlistedMemberReason = "No submission names this student, but Canvas names only one member of each group. " +
	"In adjustments.csv, enter the group under submission, or a mark of 0."

// computeScore returns the student's score in the assignment at index, whose maximum score is maxPoints.
func (s *joinedStudent) computeScore(index int, maxPoints float64, hasRoster, hasCanvasGroups bool) Score {
	records := s.records[index]
	resultIndex := slices.IndexFunc(records, func(r *assignmentRecord) bool { return r.HasResult })
	switch {
	case s.isExcused[index] || slices.ContainsFunc(records, func(r *assignmentRecord) bool { return r.IsExcused }):
		return Score{Status: Excused}
	case len(records) == 0 && hasRoster:
		return Score{Status: NotInRoster}
	case resultIndex < 0 && hasCanvasGroups:
		return Score{Status: NeedsReview, ReviewReason: unlistedMemberReason}
	case resultIndex < 0:
		return Score{Status: NoSubmission}
	}
	result := records[resultIndex]
	if result.NeedsReview {
		reason := cmp.Or(strings.Join(result.ReviewReasons, " "), "The assignment's report.html gives the reason.")
		return Score{Status: NeedsReview, FeedbackPagePath: result.FeedbackPagePath, ReviewReason: reason}
	}
	return Score{Points: result.TotalScore, Percent: 100 * result.TotalScore / maxPoints, FeedbackPagePath: result.FeedbackPagePath}
}

// representsCanvasGroup reports whether the assignment at index has a result with the student's Canvas id
// under a name that the student has nowhere else. This finds the groups of an assignment that was graded without a roster.
func (s *joinedStudent) representsCanvasGroup(index int) bool {
	return slices.ContainsFunc(s.records[index], func(r *assignmentRecord) bool {
		var knownKeys []string
		for _, other := range slices.Concat(s.records...) {
			if other != r && other.CanvasID != "" {
				knownKeys = append(append(knownKeys, other.LookupKeys...), normalizeKey(other.name))
			}
		}
		return !isInRoster(r.StudentSummary) && r.CanvasID != "" && len(knownKeys) > 0 && !slices.Contains(knownKeys, normalizeKey(r.name))
	})
}
