// Package results reads and writes results.json, the stored state of one
// assignment's output directory. It migrates files of earlier formats as it reads them.
package results

import (
	"example.com/broadphase/internal/class/attempts"
	"example.com/broadphase/internal/class/roster"
	"example.com/broadphase/internal/class/scoring"
	"example.com/broadphase/internal/class/submissions"
	"example.com/broadphase/internal/harness/runner"
)

// FileName is the name of the stored results in an output directory.
const FileName = "results.json"

// FormatVersion is the version that this program writes.
const FormatVersion = 3

// A Header stores all fields of results.json except the submission records, which are loaded on demand.
type Header struct {
	FormatVersion    int           `json:"format"`
	Title            string        `json:"title"`
	MaxScore         float64       `json:"max"`
	ExerciseIDs      []string      `json:"exercises"`
	Seed             string        `json:"seed,omitempty"` // a decimal string, since JSON readers may round a uint64
	GoVersion        string        `json:"go"`
	UnmatchedEntries []string      `json:"strays,omitempty"`
	Roster           roster.Roster `json:"roster,omitzero"` // the roster of the latest export
	HasCanvasGroups  bool          `json:"canvas_groups,omitempty"`

	DecisionBindings  map[string]attempts.AttemptRef `json:"decisions,omitempty"` // keyed by the DecisionKey of a row in adjustments.csv
	IsFeedbackChanged map[string]bool                `json:"feedback,omitempty"`  // keyed by feedback file checksum; true if the file is in the archive of changes
	Students          []StudentRecord                `json:"students"`            // the students with a submission or a manual score
}

// A StudentRecord stores one student's total score.
type StudentRecord struct {
	ID               string    `json:"id"`
	Name             string    `json:"student"`
	SubmissionID     int       `json:"submission"` // 0 for a manual score without a submission
	TotalScore       *float64  `json:"total"`      // nil if the score needs review
	ReviewReasons    []string  `json:"review_reasons,omitempty"`
	FeedbackPagePath string    `json:"feedback"`
	IssuedTotals     []float64 `json:"issued,omitempty"` // the totals of this run and all earlier runs
}

// A SubmissionRecord is the stored form of one submission. Later runs read only its
// SubmissionIdentity and History.
type SubmissionRecord struct {
	roster.SubmissionIdentity
	attempts.History
	TeamID          string           `json:"team,omitempty"`
	ExclusionReason string           `json:"excluded,omitempty"`
	ErrorMessage    string           `json:"error,omitempty"`
	Exercises       []ExerciseRecord `json:"exercises,omitempty"`
	MemberScores    []ScoreRecord    `json:"marks,omitempty"`
}

// A ScoreRecord stores the score breakdown of one submission member.
type ScoreRecord struct {
	StudentID      string                          `json:"student"`
	ExerciseScores map[string]*float64             `json:"scores"` // keyed by exercise id; a value is nil if the score needs review
	Notes          []submissions.Note              `json:"notes,omitempty"`
	Adjustments    []scoring.AdjustmentDescription `json:"adjustments,omitempty"`
}

// An ExerciseRecord stores the graded versions of one answer.
type ExerciseRecord struct {
	ID        string         `json:"id"`
	MaxPoints float64        `json:"points"`
	Answers   []AnswerRecord `json:"answers"`
}

// An AnswerRecord stores the test case outcomes of one answer version, whose source is in History.Content.
type AnswerRecord struct {
	Location      string       `json:"from"`
	Score         float64      `json:"score"`
	Problem       string       `json:"problem,omitempty"`
	PublicCases   []CaseRecord `json:"cases,omitempty"`
	PrivateCases  []CaseRecord `json:"private,omitempty"`
	ReseededCases []CaseRecord `json:"reseeded,omitempty"`
}

// A CaseRecord is the outcome of one test case.
type CaseRecord struct {
	Name       string `json:"name"`
	HasPassed  bool   `json:"passed"`
	Message    string `json:"message,omitempty"`
	LineNumber int    `json:"line,omitempty"`
	Output     string `json:"output,omitempty"`
}

// SetEvaluation stores evaluation, the outcomes of the current attempt, in r.
func (r *SubmissionRecord) SetEvaluation(evaluation scoring.Evaluation) {
	if evaluation.GradingError != nil {
		r.ErrorMessage = evaluation.GradingError.Error()
	}
	for _, e := range evaluation.Exercises {
		record := ExerciseRecord{e.Exercise.ID, e.Exercise.Points, []AnswerRecord{}}
		for _, v := range e.Versions {
			record.Answers = append(record.Answers,
				AnswerRecord{v.Location, v.GetScore(), v.Problem, buildCaseRecords(v.Cases), buildCaseRecords(v.Private), buildCaseRecords(v.Reseeded)})
		}
		r.Exercises = append(r.Exercises, record)
	}
}

// AddMemberScore stores score in r as the score of the member studentID.
func (r *SubmissionRecord) AddMemberScore(studentID string, score scoring.Score) {
	record := ScoreRecord{studentID, map[string]*float64{}, score.Notes, score.AdjustmentDescriptions}
	for _, e := range score.Exercises {
		record.ExerciseScores[e.Exercise.ID] = e.Score
	}
	r.MemberScores = append(r.MemberScores, record)
}

func buildCaseRecords(outcomes []runner.Outcome) (records []CaseRecord) {
	for _, o := range outcomes {
		records = append(records, CaseRecord{o.Name, o.Passed, o.Message, o.Line, o.Output})
	}
	return records
}
