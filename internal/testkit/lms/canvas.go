package lms

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Canvas simulates an assignment in instructure/canvas-lms.
type Canvas struct {
	userRecords
	isGradedIndividually bool
	attachmentIDs        map[User]int // each user's latest attachment id
	lastAttachmentID     int
	isExcused            map[User]bool
}

// NewCanvas returns an assignment without submissions. isGradedIndividually is the group setting
// "Assign Grades to Each Student Individually".
func NewCanvas(assignment Assignment, isGradedIndividually bool) *Canvas {
	return &Canvas{
		userRecords: newRecords(assignment), isGradedIndividually: isGradedIndividually,
		attachmentIDs: map[User]int{}, lastAttachmentID: 900, isExcused: map[User]bool{},
	}
}

func (c *Canvas) isGradedAsGroup() bool { return len(c.Groups) > 0 && !c.isGradedIndividually }

// ListCoauthors implements [Platform]. A user without a group submits alone.
func (c *Canvas) ListCoauthors(user User) []User {
	if group, ok := c.FindGroup(user); ok {
		return group.Members
	}
	return []User{user}
}

// Submit implements [Platform]. Every upload gets a new attachment id, which the coauthors share.
func (c *Canvas) Submit(user User, attempt Attempt) {
	c.lastAttachmentID++
	for _, coauthor := range c.ListCoauthors(user) {
		c.latestAttempts[coauthor] = attempt
		c.attachmentIDs[coauthor] = c.lastAttachmentID
	}
}

// ExcuseUser excuses user, and no other member of user's group.
func (c *Canvas) ExcuseUser(user User) {
	c.isExcused[user] = true
	delete(c.grades, user)
}

func formatSortableName(user User) string { return user.LastName + ", " + user.FirstName }

var (
	enclosedNumberPattern = regexp.MustCompile(`_(\d+)_`)
	nonWordPattern        = regexp.MustCompile(`[^\pL\pM\p{Nd}_]`)
	digitsOnlyPattern     = regexp.MustCompile(`^\d+$`)
)

// SanitizeCanvasName converts a user's or group's name to its form in the download. The result
// can end in an underscore and a number, or be a number.
func SanitizeCanvasName(name string) string {
	name = enclosedNumberPattern.ReplaceAllString(name, "$1")
	return strings.ToLower(nonWordPattern.ReplaceAllString(name, ""))
}

// findDownloadName returns the name of user's entry in the download, and whether
// user has an entry. A group that is graded as a group has one entry, under the id of
// its first unexcused member (representatives in app/models/abstract_assignment.rb).
func (c *Canvas) findDownloadName(user User) (string, bool) {
	if !c.isGradedAsGroup() {
		return formatSortableName(user), true
	}
	group, ok := c.FindGroup(user)
	if !ok {
		return user.FullName(), true
	}
	candidates := slices.DeleteFunc(slices.Clone(group.Members), func(member User) bool { return c.isExcused[member] })
	if len(candidates) == 0 {
		candidates = group.Members
	}
	representative := slices.MinFunc(candidates, func(a, b User) int {
		return cmp.Or(strings.Compare(formatSortableName(a), formatSortableName(b)), a.ID-b.ID)
	})
	return group.Name, user == representative
}

// DownloadSubmissions implements [Platform], following lib/content_zipper.rb.
func (c *Canvas) DownloadSubmissions() map[string]string {
	archive := map[string]string{}
	for user, attempt := range c.latestAttempts {
		name, ok := c.findDownloadName(user)
		if !ok {
			continue
		}
		prefix := SanitizeCanvasName(name)
		if attempt.UploadTime.After(c.DueDate(user)) {
			prefix += "_LATE"
		}
		archive[fmt.Sprintf("%s_%d_%d_%s", prefix, user.ID, c.attachmentIDs[user], attempt.Name)] = attempt.Content
	}
	return archive
}

func (c *Canvas) formatColumnHeader() string { return c.Title + " (501)" }

// ExportGrades implements [Platform]. The export shows neither groups nor lateness.
func (c *Canvas) ExportGrades(time.Time) string {
	rows := [][]string{
		{"Student", "ID", "SIS User ID", "SIS Login ID", "Section", c.formatColumnHeader(), "Current Score"},
		{"    Points Possible", "", "", "", "", fmt.Sprintf("%.2f", c.MaxPoints), "(read only)"},
	}
	for _, user := range c.Users {
		cell := ""
		if grade, ok := c.grades[user]; ok {
			cell = fmt.Sprintf("%.2f", grade)
		} else if c.isExcused[user] {
			cell = "EX"
		}
		rows = append(rows, []string{formatSortableName(user), strconv.Itoa(user.ID), "sis-" + user.Login, user.Login, "Section A", cell, ""})
	}
	return formatCSV(rows)
}

// ImportGrades implements [Platform], following lib/gradebook_importer.rb. It returns an error where Canvas
// would prompt the instructor about an unknown student or assignment.
func (c *Canvas) ImportGrades(text string, _ time.Time) error {
	rows, err := parseCSV(text)
	if err != nil {
		return err
	}
	if len(rows) == 0 || !isCanvasHeader(rows[0]) {
		return fmt.Errorf("invalid header row in %q", text)
	}
	gradeColumn := slices.Index(rows[0], c.formatColumnHeader())
	if gradeColumn < 0 {
		return fmt.Errorf("header %q has no column %q", rows[0], c.formatColumnHeader())
	}
	for _, row := range rows[1:] {
		if strings.Contains(row[0], "Points Possible") {
			continue
		}
		id, _ := strconv.Atoi(row[1]) // no user has the id 0
		user, ok := c.findUser(id)
		if !ok {
			return fmt.Errorf("row %q matches no student", row)
		}
		if err := c.applyGradeCell(user, row[gradeColumn]); err != nil {
			return fmt.Errorf("row %q: %w", row, err)
		}
	}
	return nil
}

var canvasHeaderPattern = regexp.MustCompile(`^Student,ID,((SIS User ID,)?SIS Login ID,)?Section,`)

func isCanvasHeader(row []string) bool {
	return canvasHeaderPattern.MatchString(strings.Join(row, ","))
}

// applyGradeCell follows grade_student in app/models/abstract_assignment.rb: a grade is applied to every
// unexcused member of a group that is graded as a group. An empty cell clears it.
func (c *Canvas) applyGradeCell(user User, cell string) error {
	if strings.EqualFold(cell, "EX") {
		c.ExcuseUser(user)
		return nil
	}
	grade, err := strconv.ParseFloat(cmp.Or(cell, "0"), 64)
	if err != nil {
		return err
	}
	recipients := []User{user}
	if c.isGradedAsGroup() {
		recipients = c.ListCoauthors(user)
	}
	delete(c.isExcused, user)
	for _, recipient := range recipients {
		if cell == "" {
			delete(c.grades, recipient)
		} else if !c.isExcused[recipient] {
			c.grades[recipient] = grade
		}
	}
	return nil
}

// UploadFeedback implements [Platform], following generate_comments_from_files in
// app/models/abstract_assignment.rb. Each file becomes a new comment, under the name of the
// submitted file. The whole group receives it, even if members are graded individually.
func (c *Canvas) UploadFeedback(archive map[string]string) (ignoredPaths []string) {
	for _, filePath := range slices.Sorted(maps.Keys(archive)) {
		user, ok := c.findFeedbackRecipient(path.Base(filePath))
		if !ok {
			ignoredPaths = append(ignoredPaths, filePath)
			continue
		}
		for _, coauthor := range c.ListCoauthors(user) {
			c.feedbackFiles[coauthor] = append(c.feedbackFiles[coauthor], File{c.latestAttempts[user].Name, archive[filePath]})
		}
	}
	return ignoredPaths
}

// findFeedbackRecipient reads the first two numbers after any group name in fileName
// as a user id and as the id of that user's current attachment.
func (c *Canvas) findFeedbackRecipient(fileName string) (User, bool) {
	for _, group := range c.Groups {
		if rest, ok := strings.CutPrefix(fileName, SanitizeCanvasName(group.Name)+"_"); ok {
			fileName = rest
			break
		}
	}
	fields := strings.Split(fileName, "_")
	var ids []int
	for _, field := range fields {
		if id, err := strconv.Atoi(field); err == nil && digitsOnlyPattern.MatchString(field) {
			ids = append(ids, id)
		}
	}
	if len(ids) < 2 || fields[0] == "anon" || strings.HasPrefix(fields[len(fields)-1], "link") {
		return User{}, false
	}
	user, ok := c.findUser(ids[0])
	return user, ok && c.attachmentIDs[user] == ids[1]
}
