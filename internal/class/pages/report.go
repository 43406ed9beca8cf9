package pages

import (
	"encoding/csv"
	"io"
	"slices"
	"strings"

	"example.com/broadphase/internal/class/gradebook"
	"example.com/broadphase/internal/class/scoring"
	"example.com/broadphase/internal/class/submissions"
	"example.com/broadphase/scenefile/sheet"
)

// A ClassReport is the in-memory summary of a graded class, with one StudentRow per student.
type ClassReport struct {
	Assignment
	StudentRows         []StudentRow // sorted by name
	CountsByExercise    CountsByExercise
	ExecutedAnswerCount int // the number of result cache misses

	UnmatchedEntries    []string
	ExclusionMessages   []string // one message per excluded submission, with the reason
	Warnings            []string // messages that concern no single student
	SimilarityGroupRows []SimilarityGroupRow
	ImportReport        *gradebook.ImportReport // nil without an export

	Platform             submissions.Platform // the platform that imports the feedback; may be empty
	FeedbackCount        int                  // the number of files in the full archive
	ChangedFeedbackCount int                  // the number of files in the archive of changes
	UndeliverableNames   []string             // names of the students who have no feedback recipient id on the platform
}

// A StudentRow is the summary of one student's score.
type StudentRow struct {
	Name              string // the student's name in grades.csv
	FullName          string
	PageFileName      string // the file name under both feedback/ and staff/
	SubmissionName    string // empty if equal to the student's name
	AttemptNumber     int
	TotalScore        float64
	NeedsReview       bool
	IsLate            bool
	IsAdjusted        bool
	ChangeDescription string             // the change since the previous run
	Notes             []submissions.Note // notes of severity Warning or NeedsReview
	GradingError      error

	exerciseScoresCSV string // comma-separated, which uses less memory than a slice
}

// SetScore copies the total, flags, notes and exercise scores of score into r.
func (r *StudentRow) SetScore(score scoring.Score, exerciseCount int) {
	r.TotalScore, r.NeedsReview, r.IsLate, r.GradingError = score.TotalScore, score.NeedsReview(), score.IsLate, score.GradingError
	r.Notes = slices.DeleteFunc(slices.Clone(score.Notes), func(n submissions.Note) bool { return n.Severity == submissions.Info })
	scores := make([]string, exerciseCount)
	for i, e := range score.Exercises {
		if e.Score != nil {
			scores[i] = scoring.FormatNumber(*e.Score)
		}
	}
	r.exerciseScoresCSV = strings.Join(scores, ",")
}

// A SimilarityGroupRow is the report row of one plagiarism detection group: the submissions with matching
// answers to ExerciseIDs.
type SimilarityGroupRow struct {
	SubmissionNames    []string
	ExerciseIDs        []string
	ComparisonPagePath string // the path of the side-by-side view in the output directory
}

// ListChangedRows returns the rows whose answers or total changed in this run.
func (r *ClassReport) ListChangedRows() []StudentRow {
	return slices.DeleteFunc(slices.Clone(r.StudentRows), func(row StudentRow) bool { return row.ChangeDescription == "" })
}

// ListRowsBySeverity returns the rows that have notes whose severity equals level, with only those notes.
func (r *ClassReport) ListRowsBySeverity(level submissions.Severity) (rows []StudentRow) {
	for _, row := range r.StudentRows {
		if row.Notes = slices.DeleteFunc(slices.Clone(row.Notes), func(n submissions.Note) bool { return n.Severity != level }); len(row.Notes) > 0 {
			rows = append(rows, row)
		}
	}
	return rows
}

// WriteHTML writes report.html.
func (r *ClassReport) WriteHTML(w io.Writer) error {
	return templates.ExecuteTemplate(w, "report.html", r)
}

// WriteGrades writes grades.csv.
func (r *ClassReport) WriteGrades(w io.Writer) error {
	writer := csv.NewWriter(w)
	header := []string{"student", "total", "max"}
	for _, e := range r.Set {
		header = append(header, e.ID)
	}
	_ = writer.Write(header) // WriteAll reports the first error
	maxPoints := scoring.FormatNumber(r.Set.GetMaxPoints())
	for _, row := range r.StudentRows {
		total := scoring.FormatNumber(row.TotalScore)
		if row.NeedsReview {
			total = ""
		}
		_ = writer.Write(append([]string{sheet.EscapeFormula(row.Name), total, maxPoints}, strings.Split(row.exerciseScoresCSV, ",")...))
	}
	return writer.WriteAll(nil)
}
