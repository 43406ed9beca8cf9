// Package lms simulates one assignment on a learning management system (LMS),
// Canvas or Moodle: what an instructor downloads from it, and what an import
// does to each student's grade and feedback.
//
// The rules were read from each system's source, in the files that the doc
// comments name. They have not been compared with a live service. A zip archive
// is represented as a map from path to content.
package lms

import (
	"encoding/csv"
	"slices"
	"strings"
	"time"
)

// A User is a student who is enrolled in the course.
type User struct {
	ID                  int // the Canvas user id, or the Moodle participant number
	FirstName, LastName string
	Login               string
}

// FullName returns u.FirstName followed by u.LastName.
func (u User) FullName() string { return u.FirstName + " " + u.LastName }

// Email returns the user's e-mail address.
func (u User) Email() string { return u.Login + "@example.edu" }

// A Group is a team whose members share one submission.
type Group struct {
	ID      int
	Name    string
	Members []User
}

// An Assignment stores the settings that Canvas and Moodle have in common.
type Assignment struct {
	Title     string
	MaxPoints float64
	DueDate   time.Time
	Users     []User
	Groups    []Group // empty unless this is a group assignment
}

// FindGroup returns the group that has user as a member.
func (a Assignment) FindGroup(user User) (Group, bool) {
	for _, group := range a.Groups {
		if slices.Contains(group.Members, user) {
			return group, true
		}
	}
	return Group{}, false
}

func (a Assignment) findUser(id int) (User, bool) {
	for _, user := range a.Users {
		if user.ID == id {
			return user, true
		}
	}
	return User{}, false
}

// A File is a submitted file or a feedback file.
type File struct{ Name, Content string }

// An Attempt is one upload of a file.
type Attempt struct {
	File
	UploadTime time.Time
	IsDraft    bool // Moodle only: uploaded, but not submitted for grading
}

// A Platform is an assignment on Canvas or on Moodle.
type Platform interface {
	// ListCoauthors returns the users who share user's submission, including user.
	ListCoauthors(user User) []User
	// Submit replaces the submission of user and of the coauthors.
	Submit(user User, attempt Attempt)
	// GrantExtension overrides the due date for user.
	GrantExtension(user User, dueDate time.Time)
	// DueDate returns the due date that applies to user.
	DueDate(user User) time.Time
	// DownloadSubmissions returns the bulk download, which has only the latest attempts.
	DownloadSubmissions() map[string]string
	// ExportGrades returns Canvas's gradebook or Moodle's grading worksheet at the time now.
	ExportGrades(now time.Time) string
	// ImportGrades applies a CSV file at the time now.
	ImportGrades(text string, now time.Time) error
	// UploadFeedback delivers an archive's files, and returns the paths that it ignored.
	UploadFeedback(archive map[string]string) (ignoredPaths []string)
	// Grade returns user's grade, and whether user has a grade.
	Grade(user User) (float64, bool)
	// Feedback returns the feedback files that user can open.
	Feedback(user User) []File
}

// userRecords is the per-user state that Canvas and Moodle both store.
type userRecords struct {
	Assignment
	latestAttempts   map[User]Attempt // earlier attempts are discarded
	extendedDueDates map[User]time.Time
	grades           map[User]float64
	feedbackFiles    map[User][]File
}

func newRecords(assignment Assignment) userRecords {
	return userRecords{assignment, map[User]Attempt{}, map[User]time.Time{}, map[User]float64{}, map[User][]File{}}
}

func (r *userRecords) GrantExtension(user User, dueDate time.Time) {
	r.extendedDueDates[user] = dueDate
}

func (r *userRecords) DueDate(user User) time.Time {
	if dueDate, ok := r.extendedDueDates[user]; ok {
		return dueDate
	}
	return r.Assignment.DueDate
}

func (r *userRecords) Grade(user User) (float64, bool) {
	grade, ok := r.grades[user]
	return grade, ok
}

func (r *userRecords) Feedback(user User) []File { return r.feedbackFiles[user] }

func formatCSV(rows [][]string) string {
	var text strings.Builder
	_ = csv.NewWriter(&text).WriteAll(rows) // a strings.Builder returns no error
	return text.String()
}

func parseCSV(text string) ([][]string, error) {
	return csv.NewReader(strings.NewReader(strings.TrimPrefix(text, byteOrderMark))).ReadAll()
}

const byteOrderMark = "\ufeff"
