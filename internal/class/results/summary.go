package results

import (
	"strings"

	"example.com/broadphase/internal/class/roster"
	"example.com/broadphase/internal/class/submissions"
)

// A Summary stores one assignment's total scores, without the answers.
type Summary struct {
	Title    string
	MaxScore float64 // excludes bonus points, so a total may exceed MaxScore
	Students []StudentSummary

	// HasCanvasGroups is true if a student without a result may be an unlisted member of a group.
	HasCanvasGroups bool
}

// Identifiers are the values by which a student can be recognised in another output directory. A field is empty
// if neither the roster nor the download contains the value.
type Identifiers struct {
	CanvasID            string
	MoodleParticipantID string // the participant number, which differs between assignments
	SISID               string // Canvas's SIS User ID, or Moodle's ID number
	Login               string
	Email               string

	// LookupKeys are the normalised forms of all the student's names and identifiers in the roster. Format 2 stored
	// no SISID, Login or Email except as LookupKeys.
	LookupKeys []string
}

// A StudentSummary is one student's outcome.
type StudentSummary struct {
	ID       string // stable within the output directory, such as "canvas:42"
	Name     string // the name in grades.csv
	FullName string // the name in the roster, or else Name
	Identifiers

	HasResult        bool    // false for a student in the roster with no submission and no manual score
	NeedsReview      bool    // the score needs review, or several submissions match the student
	TotalScore       float64 // 0 unless HasResult is true and NeedsReview is false
	FeedbackPagePath string  // the feedback page's slash-separated path in the output directory

	IsExcused     bool     // true if the student's cell in the latest export was EX (excused)
	ReviewReasons []string // the messages that explain why NeedsReview is true
}

// ReadSummary reads the totals in an output directory of any format.
func ReadSummary(directory string) (Summary, error) {
	store, err := OpenStore(directory)
	if err != nil {
		return Summary{}, err
	}
	summary := Summary{Title: store.Title, MaxScore: store.MaxScore, HasCanvasGroups: store.HasCanvasGroups}
	people, resultCounts := map[string]*roster.Person{}, map[string]int{}
	for _, p := range store.Roster.People {
		people[store.Roster.GetStudentID(p, submissions.Origin{})] = p
	}
	for _, record := range store.Students {
		resultCounts[record.ID]++
	}
	for _, record := range store.Students {
		student := StudentSummary{ID: record.ID, FullName: record.Name}
		if p := people[record.ID]; p != nil {
			student = store.newStudentSummary(p)
		} else if id, isCanvas := strings.CutPrefix(record.ID, "canvas:"); isCanvas {
			student.CanvasID = id
		}
		student.Name, student.HasResult, student.FeedbackPagePath, student.ReviewReasons = record.Name, true, record.FeedbackPagePath, record.ReviewReasons
		if resultCounts[record.ID] > 1 {
			student.ReviewReasons = append(student.ReviewReasons, "Several submissions match this student.")
		}
		if student.NeedsReview = record.TotalScore == nil || resultCounts[record.ID] > 1; !student.NeedsReview {
			student.TotalScore = *record.TotalScore
		}
		summary.Students = append(summary.Students, student)
	}
	for _, p := range store.Roster.People {
		if student := store.newStudentSummary(p); resultCounts[student.ID] == 0 {
			summary.Students = append(summary.Students, student)
		}
	}
	return summary, nil
}

func (s *Store) newStudentSummary(p *roster.Person) StudentSummary {
	student := StudentSummary{
		ID: s.Roster.GetStudentID(p, submissions.Origin{}), Name: p.Name, FullName: p.Name, IsExcused: p.IsExcused,
		Identifiers: Identifiers{SISID: p.SISID, Login: p.Login, Email: p.Email, LookupKeys: p.LookupKeys},
	}
	switch s.Roster.Platform {
	case submissions.Canvas:
		student.CanvasID = p.PlatformID
	case submissions.Moodle:
		student.MoodleParticipantID = p.PlatformID
	}
	return student
}
