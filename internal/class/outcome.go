package class

import (
	"fmt"
	"path"
	"slices"

	"example.com/broadphase/internal/class/adjust"
	"example.com/broadphase/internal/class/outdir"
	"example.com/broadphase/internal/class/pages"
	"example.com/broadphase/internal/class/results"
	"example.com/broadphase/internal/class/roster"
	"example.com/broadphase/internal/class/scoring"
	"example.com/broadphase/internal/class/submissions"
)

// A studentOutcome is the in-memory summary of one student's score.
type studentOutcome struct {
	student         *roster.Student
	reportRow       pages.StudentRow
	record          results.StudentRecord
	isTotalChanged  bool // true if the total differs from the previous run's total
	differsFromTeam bool
	isUndeliverable bool // true if the platform has no recipient id for the student's feedback
}

// A recordIndex indexes the previous run's student records by student id and by submission id.
type recordIndex struct {
	byStudentID    map[string][]results.StudentRecord
	bySubmissionID map[int][]results.StudentRecord
}

func indexRecords(records []results.StudentRecord) recordIndex {
	x := recordIndex{map[string][]results.StudentRecord{}, map[int][]results.StudentRecord{}}
	for _, r := range records {
		x.byStudentID[r.ID] = append(x.byStudentID[r.ID], r)
		x.bySubmissionID[r.SubmissionID] = append(x.bySubmissionID[r.SubmissionID], r)
	}
	return x
}

// findRecords returns the stored records of s. The id of s changes when a roster first matches s,
// so the fallback is a lookup by submission id, if s is the only member.
func (x recordIndex) findRecords(s *roster.Student) []results.StudentRecord {
	if records := x.byStudentID[s.ID]; records != nil {
		return records
	}
	if records := x.bySubmissionID[s.Submission.ID]; s.Submission.ID != 0 && len(records) == 1 && len(s.Submission.Members) == 1 {
		return records
	}
	return nil
}

func formatTotal(total *float64) string {
	if total == nil {
		return "needs review"
	}
	return scoring.FormatNumber(*total)
}

func isTotalEqual(a, b *float64) bool { return a == b || a != nil && b != nil && *a == *b }

func (j *submissionJob) addOutcome(member *roster.Student, score, teamScore scoring.Score, isUndeliverable bool) {
	o := studentOutcome{student: member, differsFromTeam: !isTotalEqual(score.GetTotal(), teamScore.GetTotal()), isUndeliverable: isUndeliverable}
	o.reportRow = pages.StudentRow{
		Name: member.DisplayOrigin.Name, FullName: member.GetFullName(), PageFileName: getPageFileName(member),
		AttemptNumber: len(j.history.Attempts), IsAdjusted: len(member.ListAdjustments()) > 0,
	}
	if member.DisplayOrigin.GetFileName() != j.submission.GetFileName() {
		o.reportRow.SubmissionName = j.submission.Name
	}
	o.reportRow.SetScore(score, len(j.Set))
	o.record = results.StudentRecord{ID: member.ID, Name: o.reportRow.Name, SubmissionID: j.submission.ID, FeedbackPagePath: path.Join(outdir.FeedbackDir, o.reportRow.PageFileName)}
	if !o.reportRow.NeedsReview {
		o.record.TotalScore, o.record.IssuedTotals = new(score.TotalScore), []float64{score.TotalScore}
	}
	for _, n := range score.Notes {
		if n.NeedsReview() {
			o.record.ReviewReasons = append(o.record.ReviewReasons, n.Text)
		}
	}
	j.recordTotalChange(&o)
	for _, text := range j.listWarnings(member) {
		o.reportRow.Notes = append(o.reportRow.Notes, submissions.Note{Severity: submissions.Warning, Text: text})
	}
	j.mutex.Lock()
	defer j.mutex.Unlock()
	j.outcomes = append(j.outcomes, o)
}

func (j *submissionJob) hasNewAnswers() bool {
	return j.history.HasAnswerChangeSince(j.previousAttemptCount, j.Set)
}

// recordTotalChange sets o's ChangeDescription relative to the previous run, and merges that
// run's IssuedTotals into o.
func (j *submissionJob) recordTotalChange(o *studentOutcome) {
	records := j.previousRecords.findRecords(o.student)
	for _, r := range records {
		o.record.IssuedTotals = append(o.record.IssuedTotals, r.IssuedTotals...)
	}
	slices.Sort(o.record.IssuedTotals)
	o.record.IssuedTotals = slices.Compact(o.record.IssuedTotals)
	i := max(slices.IndexFunc(records, func(r results.StudentRecord) bool { return r.SubmissionID == j.submission.ID }), 0)
	switch total := formatTotal(o.record.TotalScore); {
	case j.isFirstRun():
	case records == nil:
		o.reportRow.ChangeDescription, o.isTotalChanged = "new, "+total, true
	case !isTotalEqual(records[i].TotalScore, o.record.TotalScore):
		o.reportRow.ChangeDescription, o.isTotalChanged = fmt.Sprintf("%s, now %s", formatPreviousTotal(records[i].TotalScore), total), true
	case j.previousAttemptCount > 0 && j.hasNewAnswers():
		o.reportRow.ChangeDescription = "new attempt, still " + total
	}
}

func (r *gradingRun) isFirstRun() bool { return len(r.previousResults.Submissions) == 0 }

// listWarnings returns the messages for staff about this run's upload.
func (j *submissionJob) listWarnings(member *roster.Student) (warnings []string) {
	if j.isUploadOutdated {
		warnings = append(warnings, "This upload is older than one that an earlier run graded, so the later one still counts.")
	}
	hasLatenessRow := slices.ContainsFunc(member.ListAdjustments(), func(r adjust.Adjustment) bool { return r.LateDays != nil || r.ExtensionDays > 0 })
	if j.Assignment.Late != nil && !j.isFirstRun() && j.hasNewAnswers() && j.history.GetCurrentAttempt().Platform == "" && !hasLatenessRow {
		warnings = append(warnings, "It was added after the first run, and has no submission time. If it was late, give the days in "+adjust.FileName+".")
	}
	return warnings
}

func formatPreviousTotal(total *float64) string {
	if total == nil {
		return "needed review"
	}
	return "was " + scoring.FormatNumber(*total)
}
