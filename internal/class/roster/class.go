package roster

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/broadphase/internal/class/adjust"
	"example.com/broadphase/internal/class/submissions"
)

// A Student links one person to the submission that determines the person's score. A person who
// matches two submissions occurs twice with one ID, and has a MatchProblem.
type Student struct {
	ID            string
	DisplayOrigin submissions.Origin  // determines the name in grades.csv and the page's file name
	Person        *Person             // the matching roster row; nil unless exactly one row matches
	Submission    *Submission         // nil if the student has no score
	Adjustments   []adjust.Adjustment // the adjustments for this student alone

	// OwnSubmission is the individual submission whose origin is this student.
	// It differs from Submission if staff assigned another.
	OwnSubmission *Submission
	MatchProblem  string // why the score cannot be written to a gradebook row

	assignmentLineNumber int // the line of adjustments.csv that assigned Submission, or 0
}

// GetFullName returns the student's name, in the roster's spelling if that differs only in case or punctuation.
func (s *Student) GetFullName() string {
	if s.Person != nil && s.DisplayOrigin.Name == s.DisplayOrigin.RawName && submissions.FoldName(s.Person.Name) == submissions.FoldName(s.DisplayOrigin.Name) {
		return s.Person.Name
	}
	return s.DisplayOrigin.Name
}

// ListAdjustments returns the adjustments that apply to a student who has a submission.
func (s *Student) ListAdjustments() []adjust.Adjustment {
	return slices.Concat(s.Submission.Adjustments, s.Adjustments)
}

// A Class is the result of [Roster.MatchStudents]: the submissions with their member students.
type Class struct {
	Roster            Roster
	Submissions       []*Submission       // placeholders come last
	AbsentStudents    []*Student          // the people in the roster who have no submission
	UnusedAdjustments []adjust.Adjustment // rows for AbsentStudents, which apply after a submission
}

// MatchStudents assigns students to the submissions in all, and each element of rows to a student
// or submission. isCurrent reports whether an "ignore" row describes the submission's current
// attempt.
func (r Roster) MatchStudents(all []*Submission, rows []adjust.Adjustment, isCurrent func(adjust.Adjustment, *Submission) bool) (*Class, error) {
	c := &Class{Roster: r, Submissions: all}
	for _, s := range all {
		c.addOwners(s)
	}
	var rowErrors []error
	names := c.indexNames()
	for _, row := range rows {
		if row.IsIgnored {
			rowErrors = append(rowErrors, names.excludeSubmission(row, isCurrent))
		}
	}
	rows = slices.DeleteFunc(slices.Clone(rows), func(row adjust.Adjustment) bool { return row.IsIgnored })
	for _, row := range rows {
		if row.SubmissionName != "" {
			rowErrors = append(rowErrors, c.assignSubmission(row, names))
		}
	}
	c.resolveMultipleMatches()
	c.assignNames()
	names = c.indexNames()
	for _, row := range rows {
		if row.SubmissionName == "" {
			rowErrors = append(rowErrors, c.attachAdjustment(row, names))
		}
	}
	c.addPlaceholders()
	c.assignNames()
	return c, errors.Join(append(rowErrors, c.findConflictingAdjustments()...)...)
}

// ListMembers returns the students who have a submission.
func (c *Class) ListMembers() (students []*Student) {
	for _, s := range c.Submissions {
		students = append(students, s.Members...)
	}
	return students
}

func (c *Class) newStudent(p *Person) *Student {
	label := submissions.Origin{Name: p.Name, RawName: p.Name, Platform: c.Roster.Platform, PlatformID: p.PlatformID}
	if p.PlatformID == "" && len(c.Roster.FindPeopleByName(p.Name)) > 1 {
		label.HasDuplicateName, label.EntryPath = true, p.Name+" "+p.LookupKeys[len(p.LookupKeys)-1]
	}
	return &Student{ID: c.Roster.GetStudentID(p, label), DisplayOrigin: label, Person: p}
}

// addOwners sets s.Members to the members of s.Team, or else to s.Author.
func (c *Class) addOwners(s *Submission) {
	if s.Team != nil {
		for _, p := range s.Team.Members {
			member := c.newStudent(p)
			member.Submission, s.Members = s, append(s.Members, member)
		}
		return
	}
	author := &Student{ID: c.Roster.GetStudentID(s.Author, s.Origin), DisplayOrigin: s.Origin, Person: s.Author, Submission: s, OwnSubmission: s}
	if s.Author == nil {
		author.MatchProblem = "no row matches"
		if count := len(c.Roster.FindPeopleByOrigin(s.Origin)); count > 1 {
			author.MatchProblem = fmt.Sprintf("%d rows match", count)
		}
	}
	s.Members = []*Student{author}
}

// excludeSubmission applies an "ignore" row. A row for an earlier attempt is attached to the
// submission instead, so that the score needs review.
func (names nameIndex) excludeSubmission(row adjust.Adjustment, isCurrent func(adjust.Adjustment, *Submission) bool) error {
	s, err := names.findSubmission(row, cmp.Or(row.SubmissionName, row.StudentName))
	if err != nil && row.SubmissionName == "" {
		// The row may name the student instead. One member's name does not exclude a team's submission.
		_, name := cutKindPrefix(row.StudentName)
		if students := names.findStudents(name); len(students) == 1 && students[0].OwnSubmission != nil {
			s, err = students[0].OwnSubmission, nil
		}
	}
	switch {
	case err != nil:
	case isCurrent(row, s):
		s.Members, s.ExclusionReason = nil, strings.TrimSpace(fmt.Sprintf("Line %d of %s says to ignore it. %s", row.LineNumber, adjust.FileName, row.Comment))
	default:
		s.Adjustments = append(s.Adjustments, row)
	}
	return err
}

// assignSubmission makes the row's student a member of the row's submission.
func (c *Class) assignSubmission(row adjust.Adjustment, names nameIndex) error {
	s, err := names.findSubmission(row, row.SubmissionName)
	if err != nil || s.ExclusionReason != "" {
		return err
	}
	student, err := c.findAssignee(row, names)
	if err != nil {
		return err
	}
	isMember := false
	for _, other := range c.ListMembers() {
		switch {
		case other.ID != student.ID:
		case other.Submission == s:
			student, isMember = other, true
		case other.assignmentLineNumber > 0:
			return row.Errorf("line %d gives %s another submission: keep one", other.assignmentLineNumber, row.StudentName)
		}
	}
	student.Submission, student.assignmentLineNumber, student.Adjustments = s, row.LineNumber, append(student.Adjustments, row)
	if !isMember {
		// Replace an owner who was inferred from the name, but not one with a platform id.
		isInferred := func(m *Student) bool {
			return m.assignmentLineNumber == 0 && (m.Person == nil || m.DisplayOrigin.PlatformID == "")
		}
		s.Members = append(slices.DeleteFunc(s.Members, isInferred), student)
	}
	return nil
}

// findAssignee returns a new Student for the person whom a "submission" row names.
func (c *Class) findAssignee(row adjust.Adjustment, names nameIndex) (*Student, error) {
	kind, name := cutKindPrefix(row.StudentName)
	if kind == teamKind {
		return nil, row.Errorf("%q is a team: a submission is assigned to one student in each row", row.StudentName)
	}
	candidates := names.findStudents(name)
	if len(c.Roster.People) > 0 {
		candidates = slices.DeleteFunc(candidates, func(s *Student) bool { return s.Person == nil })
	}
	slices.SortFunc(candidates, func(a, b *Student) int { return cmp.Compare(a.ID, b.ID) })
	candidates = slices.CompactFunc(candidates, func(a, b *Student) bool { return a.ID == b.ID })
	label := submissions.Origin{RawName: name}
	switch {
	case len(candidates) == 1 && candidates[0].Person != nil:
		return c.newStudent(candidates[0].Person), nil
	case len(c.Roster.People) > 0:
		return nil, row.Errorf("%d students in the gradebook are named %q: use an id, a login or an e-mail address", len(candidates), name)
	case len(candidates) == 1:
		label = candidates[0].DisplayOrigin
	}
	return &Student{ID: c.Roster.GetStudentID(nil, label), DisplayOrigin: label, MatchProblem: "no row matches"}, nil
}

// resolveMultipleMatches removes a student who matches several submissions from all but the one
// that staff assigned.
func (c *Class) resolveMultipleMatches() {
	byID := map[string][]*Student{}
	for _, s := range c.ListMembers() {
		byID[s.ID] = append(byID[s.ID], s)
	}
	for _, student := range c.ListMembers() {
		matches := byID[student.ID]
		switch i := slices.IndexFunc(matches, func(s *Student) bool { return s.assignmentLineNumber > 0 }); {
		case len(matches) == 1 || i >= 0 && matches[i] == student:
		case i < 0:
			student.MatchProblem = "another submission matches the same row"
		default:
			assigned, s := matches[i], student.Submission
			assigned.OwnSubmission = cmp.Or(assigned.OwnSubmission, student.OwnSubmission)
			if s.Members = slices.DeleteFunc(s.Members, func(m *Student) bool { return m == student }); len(s.Members) == 0 {
				s.ExclusionReason = fmt.Sprintf("Line %d of %s replaces it with %s.", assigned.assignmentLineNumber, adjust.FileName, assigned.Submission.Name)
			}
		}
	}
}

// assignNames makes each member's display name and page file name unique, and sets MayBeDuplicate.
func (c *Class) assignNames() {
	members := c.ListMembers()
	isNamedOnly := func(s *Student) bool {
		return s.DisplayOrigin.PlatformID == "" && s.assignmentLineNumber == 0 && s.Submission.ID != 0
	}
	nameCounts, pageCounts := map[string]int{}, map[string]int{}
	var labels []*submissions.Origin
	for _, s := range members {
		labels = append(labels, &s.DisplayOrigin)
		pageCounts[strings.ToLower(s.DisplayOrigin.GetFileName())]++
		if isNamedOnly(s) {
			nameCounts[strings.ToLower(s.DisplayOrigin.RawName)]++
		}
	}
	for _, s := range members {
		if isNamedOnly(s) && nameCounts[strings.ToLower(s.DisplayOrigin.RawName)] > 1 {
			s.Submission.MayBeDuplicate = true
		}
		if pageCounts[strings.ToLower(s.DisplayOrigin.GetFileName())] > 1 {
			s.DisplayOrigin.HasDuplicateName, s.DisplayOrigin.EntryPath = true, s.Submission.Name
		}
	}
	submissions.AssignUniqueNames(labels)
}

// addPlaceholders creates an empty submission for each absent student who has a manual score.
func (c *Class) addPlaceholders() {
	c.AbsentStudents = slices.DeleteFunc(c.AbsentStudents, func(student *Student) bool {
		if !slices.ContainsFunc(student.Adjustments, func(row adjust.Adjustment) bool { return row.Score != nil }) {
			c.UnusedAdjustments = append(c.UnusedAdjustments, student.Adjustments...)
			return false
		}
		student.Submission = &Submission{SubmissionIdentity: SubmissionIdentity{Origin: student.DisplayOrigin}, Author: student.Person, Members: []*Student{student}}
		c.Submissions = append(c.Submissions, student.Submission)
		return true
	})
}

// findConflictingAdjustments returns an error for each row that sets a value which an earlier row sets for the same student.
func (c *Class) findConflictingAdjustments() (rowErrors []error) {
	for _, s := range c.ListMembers() {
		firstLines := map[string]int{}
		for _, row := range s.ListAdjustments() {
			for value, isSet := range map[string]bool{"a mark": row.Score != nil, "an extension": row.ExtensionDays > 0, "days late": row.LateDays != nil} {
				if line := firstLines[value+row.ExerciseID]; isSet && line > 0 {
					rowErrors = append(rowErrors, row.Errorf("line %d gives %s %s too: keep one", line, s.DisplayOrigin.Name, value))
				} else if isSet {
					firstLines[value+row.ExerciseID] = row.LineNumber
				}
			}
		}
	}
	return rowErrors
}
