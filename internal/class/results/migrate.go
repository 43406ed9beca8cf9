package results

import (
	"encoding/json"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/broadphase/internal/class/attempts"
	"example.com/broadphase/internal/class/roster"
	"example.com/broadphase/internal/class/submissions"
)

// A legacyRecord is an element of "students" in formats 1 and 2: a submission with its members.
type legacyRecord struct {
	submissions.Origin
	TotalScore       *float64 `json:"total"`
	NeedsReview      bool     `json:"held"`
	FeedbackPagePath string   `json:"feedback"`
	ErrorMessage     string   `json:"error"`
	Notes            []submissions.Note
	Exercises        []struct {
		ID      string
		Answers []submissions.AnswerVersion
	}

	// Format 2 added the fields below.
	Members           []legacyMember
	Content           submissions.UploadContent `json:"work"`
	UploadChecksums   []string                  `json:"seen"` // the checksum of each upload, oldest first; nil if there is no submission
	IssuedTotals      []float64                 `json:"issued"`
	IsFeedbackChanged map[string]bool           `json:"returns"`
}

type legacyMember struct {
	StudentName      string   `json:"student"`
	TotalScore       *float64 `json:"total"`
	FeedbackPagePath string   `json:"feedback"`
}

func (s *Store) decodeLegacyRecord(raw []byte) (r legacyRecord, err error) {
	if err = json.Unmarshal(raw, &r); err == nil && s.FormatVersion == 1 {
		r.upgradeFormat1()
	}
	return r, err
}

// gradingNotePattern matches the format 1 notes that regrading regenerates.
var gradingNotePattern = regexp.MustCompile(`^(No answer to this|A case of|Grading failed|Another entry has|\S+ (is ambiguous|has different versions))`)

// upgradeFormat1 derives the fields that format 2 added.
func (r *legacyRecord) upgradeFormat1() {
	if r.TotalScore != nil {
		r.IssuedTotals = []float64{*r.TotalScore}
	}
	if r.NeedsReview {
		r.TotalScore = nil
	}
	r.RawName, r.EntryPath = strings.TrimSpace(strings.TrimSuffix(r.Name, "("+r.PlatformID+")")), r.Name
	r.Members, r.UploadChecksums = []legacyMember{{r.Name, r.TotalScore, r.FeedbackPagePath}}, []string{attempts.UnknownChecksum}
	r.Content.Versions = map[string][]submissions.AnswerVersion{}
	for _, e := range r.Exercises {
		if len(e.Answers) > 0 {
			r.Content.Versions[e.ID] = e.Answers
		}
	}
	for _, n := range r.Notes {
		if strings.HasPrefix(n.Text, "Another entry has") {
			r.RawName, r.HasDuplicateName = strings.TrimSuffix(r.Name, path.Ext(r.Name)), true
		}
		if !gradingNotePattern.MatchString(n.Text) {
			r.Content.Notes, r.Content.MayBeIncomplete = append(r.Content.Notes, n), r.Content.MayBeIncomplete || n.NeedsReview()
		}
	}
	if r.ErrorMessage != "" {
		r.Content.MayBeIncomplete = true
		r.Content.UnreadMessage = "Grading failed before, and the answers were not stored. The submission must be graded again."
	}
}

var pageIDSuffix = regexp.MustCompile(`\((\d+)\)\.html$`)

// findPerson returns the member's row in the stored roster, or nil, and the origin that names the member.
func (s *Store) findPerson(r legacyRecord, member legacyMember) (*roster.Person, submissions.Origin) {
	origin, people := r.Origin, s.Roster.FindPeopleByOrigin(r.Origin)
	if path.Base(member.FeedbackPagePath) != r.GetFileName()+".html" && s.FormatVersion == 2 {
		origin, people = submissions.Origin{RawName: member.StudentName}, s.Roster.FindPeopleByName(member.StudentName)
		if m := pageIDSuffix.FindStringSubmatch(member.FeedbackPagePath); m != nil && len(people) > 1 {
			people = slices.DeleteFunc(people, func(p *roster.Person) bool { return p.PlatformID != m[1] })
		}
	}
	if len(people) != 1 {
		return nil, origin
	}
	return people[0], origin
}

// migrateIdentity adds a legacy record's members to the header, and returns its submission's identity.
func (s *Store) migrateIdentity(raw []byte) (roster.SubmissionIdentity, error) {
	r, err := s.decodeLegacyRecord(raw)
	identity := roster.SubmissionIdentity{Origin: r.Origin}
	if r.UploadChecksums != nil {
		identity.ID = len(s.Submissions) + 1
	}
	for _, member := range r.Members {
		record := StudentRecord{
			ID: s.Roster.GetStudentID(s.findPerson(r, member)), Name: member.StudentName, SubmissionID: identity.ID,
			TotalScore: member.TotalScore, FeedbackPagePath: member.FeedbackPagePath, IssuedTotals: r.IssuedTotals,
		}
		for _, n := range r.Notes {
			if n.NeedsReview() && member.TotalScore == nil {
				record.ReviewReasons = append(record.ReviewReasons, n.Text)
			}
		}
		s.Students = append(s.Students, record)
	}
	if s.ExerciseIDs == nil { // format 1 stores no list of exercise ids
		for _, e := range r.Exercises {
			s.ExerciseIDs = append(s.ExerciseIDs, e.ID)
		}
	}
	if s.IsFeedbackChanged == nil {
		s.IsFeedbackChanged = map[string]bool{}
	}
	maps.Copy(s.IsFeedbackChanged, r.IsFeedbackChanged)
	s.HasCanvasGroups = s.HasCanvasGroups || r.Platform == submissions.Canvas && s.Roster.MatchCanvasUser(r.PlatformID, r.RawName) == submissions.IDMatch
	return identity, err
}

// migrateHistory converts the legacy record raw to a history with one attempt, and preserves the
// lateness of the stored score.
func (s *Store) migrateHistory(raw []byte) (attempts.History, error) {
	r, err := s.decodeLegacyRecord(raw)
	if err != nil {
		return attempts.History{}, err
	}
	if r.Content.MayBeIncomplete {
		r.Content.UnreadChecksum = attempts.UnknownChecksum
	}
	attempt := attempts.NewAttempt(r.Origin, r.Content)
	var statuses []roster.WorksheetStatus
	for _, member := range r.Members {
		if p, _ := s.findPerson(r, member); p != nil {
			status := p.ParseStatus()
			status.IsRoundedDown = false // format 2 treated the late days as exact
			if status.HasSubmission || strings.HasPrefix(strings.ToLower(p.StatusText), "reopened") {
				statuses = append(statuses, status)
			}
		}
	}
	if statuses != nil {
		attempt.SetStatuses(statuses)
	}
	return attempts.History{Attempts: []*attempts.Attempt{attempt}, Content: r.Content, Format2Checksums: r.UploadChecksums[:len(r.UploadChecksums)-1]}, nil
}
