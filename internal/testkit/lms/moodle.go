package lms

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Moodle simulates an assignment in moodle/moodle. File names below are relative to mod/assign.
type Moodle struct {
	userRecords
	gradeTimes map[User]time.Time
}

// NewMoodle returns an assignment without submissions.
func NewMoodle(assignment Assignment) *Moodle {
	return &Moodle{newRecords(assignment), map[User]time.Time{}}
}

const (
	defaultGroupName = "Default group"
	moodleTimeLayout = "Monday, 2 January 2006, 3:04 PM"
)

func (m *Moodle) hasTeams() bool { return len(m.Groups) > 0 }

// ListCoauthors implements [Platform]. In a team assignment, all users without a group share one submission.
func (m *Moodle) ListCoauthors(user User) []User {
	if !m.hasTeams() {
		return []User{user}
	}
	group, _ := m.FindGroup(user)
	return slices.DeleteFunc(slices.Clone(m.Users), func(other User) bool {
		otherGroup, _ := m.FindGroup(other)
		return otherGroup.ID != group.ID
	})
}

// Submit implements [Platform].
func (m *Moodle) Submit(user User, attempt Attempt) {
	for _, coauthor := range m.ListCoauthors(user) {
		m.latestAttempts[coauthor] = attempt
	}
}

// DownloadSubmissions implements [Platform], following classes/downloader.php.
// It includes drafts, and shows neither the time nor the number of an attempt.
func (m *Moodle) DownloadSubmissions() map[string]string {
	archive := map[string]string{}
	for user, attempt := range m.latestAttempts {
		name, suffix := user.FullName(), fmt.Sprintf("_%d", user.ID)
		if group, ok := m.FindGroup(user); ok {
			name, suffix = group.Name, fmt.Sprintf("_%d", group.ID)
		} else if m.hasTeams() {
			name, suffix = defaultGroupName, ""
		}
		archive[strings.ReplaceAll(name, "_", " ")+suffix+"_assignsubmission_file/"+attempt.Name] = attempt.Content
	}
	return archive
}

// ExportGrades implements [Platform], following gradingtable.php.
func (m *Moodle) ExportGrades(now time.Time) string {
	const groupColumn = 4
	rows := [][]string{{
		"Identifier", "Full name", "Email address", "Status", "Group", "Grade", "Maximum Grade", "Grade can be changed",
		"Last modified (submission)", "Last modified (grade)", "Feedback comments",
	}}
	for _, user := range m.Users {
		groupName, gradeCell := defaultGroupName, ""
		if group, ok := m.FindGroup(user); ok {
			groupName = group.Name
		}
		if grade, ok := m.grades[user]; ok {
			gradeCell = fmt.Sprintf("%.2f", grade)
		}
		rows = append(rows, []string{
			fmt.Sprint("Participant ", user.ID), user.FullName(), user.Email(), m.formatStatus(user, now), groupName, gradeCell,
			fmt.Sprintf("%.2f", m.MaxPoints), "Yes", formatTime(m.latestAttempts[user].UploadTime), formatTime(m.gradeTimes[user]), "",
		})
	}
	if !m.hasTeams() {
		for i, row := range rows {
			rows[i] = slices.Delete(row, groupColumn, groupColumn+1)
		}
	}
	return byteOrderMark + formatCSV(rows)
}

func formatTime(t time.Time) string {
	if t.IsZero() {
		return "-"
	}
	return t.Format(moodleTimeLayout)
}

// formatStatus describes user's latest attempt, measured against user's own due date.
func (m *Moodle) formatStatus(user User, now time.Time) string {
	attempt, hasAttempt := m.latestAttempts[user]
	dueDate := m.DueDate(user)
	parts := []string{"No submission"}
	if attempt.IsDraft {
		parts[0] = "Draft (not submitted)"
	} else if hasAttempt {
		parts[0] = "Submitted for grading"
	}
	if attempt.UploadTime.After(dueDate) {
		parts = append(parts, formatDuration(attempt.UploadTime.Sub(dueDate))+" late")
	}
	if _, isGraded := m.grades[user]; isGraded {
		parts = append(parts, "Graded")
	} else if !hasAttempt && now.After(dueDate) {
		parts = append(parts, "Assignment is overdue by: "+formatDuration(now.Sub(dueDate)))
	}
	if _, ok := m.extendedDueDates[user]; ok {
		parts = append(parts, "Extension granted until: "+formatTime(dueDate))
	}
	return strings.Join(parts, " - ")
}

// formatDuration prints the largest unit in duration and the next smaller unit, and
// truncates the rest, as format_time does: 24 h 30 min is "1 day".
func formatDuration(duration time.Duration) string {
	units := []struct {
		name   string
		length time.Duration
	}{{"day", 24 * time.Hour}, {"hour", time.Hour}, {"min", time.Minute}, {"sec", time.Second}}
	for len(units) > 1 && duration < units[0].length {
		units = units[1:]
	}
	var parts []string
	for _, unit := range units[:min(2, len(units))] {
		if count := duration / unit.length; count == 1 {
			parts = append(parts, "1 "+unit.name)
		} else if count > 1 {
			parts = append(parts, fmt.Sprintf("%d %ss", count, unit.name))
		}
		duration %= unit.length
	}
	return strings.Join(parts, " ")
}

// ImportGrades implements [Platform], following feedback/offline/locallib.php. Grades are
// per user, also in a team. A row is skipped without an error if its participant is unknown,
// its grade is empty or out of range, or the user was graded after the row's time.
func (m *Moodle) ImportGrades(text string, now time.Time) error {
	rows, err := parseCSV(text)
	if err != nil || len(rows) == 0 {
		return fmt.Errorf("invalid worksheet %q: %w", text, err)
	}
	idColumn := slices.Index(rows[0], "Identifier")
	gradeColumn := slices.Index(rows[0], "Grade")
	timeColumn := slices.Index(rows[0], "Last modified (grade)")
	if min(idColumn, gradeColumn, timeColumn) < 0 {
		return fmt.Errorf("header %q lacks Identifier, Grade or Last modified (grade)", rows[0])
	}
	for _, row := range rows[1:] {
		id, _ := strconv.Atoi(strings.TrimPrefix(row[idColumn], "Participant ")) // no user has the id 0
		user, isEnrolled := m.findUser(id)
		rowTime, _ := time.Parse(moodleTimeLayout, row[timeColumn]) // "-" yields the zero time
		isStale := m.gradeTimes[user].After(rowTime.Add(time.Minute))
		grade, err := strconv.ParseFloat(row[gradeColumn], 64)
		if isEnrolled && !isStale && err == nil && 0 <= grade && grade <= m.MaxPoints {
			m.grades[user] = grade
			m.gradeTimes[user] = now
		}
	}
	return nil
}

// UploadFeedback implements [Platform], following feedback/file/importziplib.php.
// A file replaces an earlier feedback file with the same name.
func (m *Moodle) UploadFeedback(archive map[string]string) (ignoredPaths []string) {
	for _, filePath := range slices.Sorted(maps.Keys(archive)) {
		recipients, fileName := m.findFeedbackRecipients(filePath)
		if len(recipients) == 0 {
			ignoredPaths = append(ignoredPaths, filePath)
		}
		for _, user := range recipients {
			others := slices.DeleteFunc(m.feedbackFiles[user], func(file File) bool { return file.Name == fileName })
			m.feedbackFiles[user] = append(others, File{fileName, archive[filePath]})
		}
	}
	return ignoredPaths
}

// findFeedbackRecipients looks for a path element NAME_NUMBER_assignsubmission_file.
// NAME is not checked. NUMBER is a group id in a team assignment, and else a participant number.
func (m *Moodle) findFeedbackRecipients(filePath string) (recipients []User, fileName string) {
	elements := strings.Split(filePath, "/")
	for i, element := range elements {
		fields := strings.SplitN(element, "_", 5)
		if len(fields) < 4 || fields[2] != "assignsubmission" || fields[3] != "file" {
			continue
		}
		number, _ := strconv.Atoi(fields[1]) // no user or group has the id 0
		if user, ok := m.findUser(number); ok && !m.hasTeams() {
			recipients = []User{user}
		}
		for _, group := range m.Groups {
			if group.ID == number {
				recipients = group.Members
			}
		}
		if len(recipients) > 0 {
			return recipients, path.Join(slices.Concat(fields[4:], elements[i+1:])...)
		}
	}
	return nil, ""
}
