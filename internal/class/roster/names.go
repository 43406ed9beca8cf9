package roster

import (
	"fmt"
	"slices"
	"strings"

	"example.com/broadphase/internal/class/adjust"
	"example.com/broadphase/internal/class/submissions"
)

// The prefixes that restrict a name in the student column to one kind.
const (
	studentKind = "student"
	teamKind    = "team"
)

// cutKindPrefix splits cell, such as "team:Red", into its kind and name. Without a prefix, kind is "".
func cutKindPrefix(cell string) (kind, name string) {
	prefix, name, _ := strings.Cut(cell, ":")
	if kind = submissions.FoldName(prefix); name != "" && (kind == studentKind || kind == teamKind) {
		return kind, strings.TrimSpace(name)
	}
	return "", cell
}

// An originIndex is a map to values from an origin's exact name, with a fallback to the origin's case-folded
// names.
type originIndex[T comparable] struct{ byName, byKey map[string][]T }

func newOriginIndex[T comparable]() originIndex[T] {
	return originIndex[T]{map[string][]T{}, map[string][]T{}}
}

func (x originIndex[T]) add(value T, o submissions.Origin) {
	if !slices.Contains(x.byName[o.Name], value) {
		x.byName[o.Name] = append(x.byName[o.Name], value)
	}
	for _, name := range []string{o.RawName, o.RawName + o.PlatformID, o.EntryPath} {
		x.addKey(value, name)
	}
}

func (x originIndex[T]) addKey(value T, name string) {
	if key := submissions.FoldName(name); key != "" && !slices.Contains(x.byKey[key], value) {
		x.byKey[key] = append(x.byKey[key], value)
	}
}

func (x originIndex[T]) find(name string) []T {
	if exact := x.byName[name]; exact != nil {
		return slices.Clone(exact)
	}
	return slices.Clone(x.byKey[submissions.FoldName(name)])
}

// A nameIndex has separate namespaces for students and for submissions.
type nameIndex struct {
	roster           Roster
	students         originIndex[*Student]
	studentsByPerson map[*Person][]*Student
	submissions      originIndex[*Submission]
	submissionsByID  map[string][]*Submission // keyed by platform id
}

// indexNames builds the name index of the current members, and recomputes c.AbsentStudents.
func (c *Class) indexNames() nameIndex {
	names := nameIndex{c.Roster, newOriginIndex[*Student](), map[*Person][]*Student{}, newOriginIndex[*Submission](), map[string][]*Submission{}}
	for _, s := range c.Submissions {
		names.submissions.add(s, s.Origin)
		names.submissionsByID[s.PlatformID] = append(names.submissionsByID[s.PlatformID], s)
	}
	for _, s := range c.ListMembers() {
		names.students.add(s, s.DisplayOrigin)
		names.students.addKey(s, s.DisplayOrigin.PlatformID)
		if s.OwnSubmission != nil {
			names.students.add(s, s.OwnSubmission.Origin)
		}
		names.studentsByPerson[s.Person] = append(names.studentsByPerson[s.Person], s)
	}
	c.AbsentStudents = nil
	for _, p := range c.Roster.People {
		if names.studentsByPerson[p] == nil {
			student := c.newStudent(p)
			c.AbsentStudents, names.studentsByPerson[p] = append(c.AbsentStudents, student), []*Student{student}
		}
	}
	return names
}

// findStudents returns every student whom name may identify, in grades.csv or in the roster.
func (names nameIndex) findStudents(name string) []*Student {
	students := names.students.find(name)
	for _, p := range names.roster.FindPeopleByName(name) {
		if !slices.ContainsFunc(students, func(s *Student) bool { return s.Person == p }) {
			students = append(students, names.studentsByPerson[p]...)
		}
	}
	return students
}

// findSubmission returns the unique submission whose name or platform id equals name.
func (names nameIndex) findSubmission(row adjust.Adjustment, name string) (*Submission, error) {
	_, name = cutKindPrefix(name)
	matches := names.submissions.find(name)
	if len(matches) == 0 && name != "" {
		matches = names.submissionsByID[name]
	}
	if len(matches) != 1 {
		return nil, row.Errorf("%d submissions are named %q: write the name as report.html shows it, or delete the row if the latest download has another name for it", len(matches), name)
	}
	return matches[0], nil
}

// An adjustmentTarget stores the students, and optionally the submission, to which a name resolves.
type adjustmentTarget struct {
	students   []*Student
	submission *Submission // non-nil if the name identifies a submission
}

func (t adjustmentTarget) String() string {
	var names []string
	for _, s := range t.students {
		if names = append(names, s.DisplayOrigin.Name); s.DisplayOrigin.PlatformID != "" && s.DisplayOrigin.Name == s.DisplayOrigin.RawName {
			names[len(names)-1] += " (" + s.DisplayOrigin.PlatformID + ")"
		}
	}
	switch {
	case t.submission != nil:
		return fmt.Sprintf("the submission of %s", strings.Join(names, " and "))
	case len(names) > 1:
		return fmt.Sprintf("the team of %s", strings.Join(names, " and "))
	}
	return "the student " + names[0]
}

// findTargets resolves cell, from the student column, to targets with distinct sets of students.
// isKnown is also true if cell matches only an excluded submission.
func (names nameIndex) findTargets(cell string) (targets []adjustmentTarget, isKnown bool) {
	add := func(t adjustmentTarget) {
		i := slices.IndexFunc(targets, func(other adjustmentTarget) bool { return slices.Equal(other.students, t.students) })
		switch isKnown = true; {
		case len(t.students) == 0:
		case i < 0:
			targets = append(targets, t)
		case t.submission != nil && t.submission.Team != nil:
			targets[i] = t
		}
	}
	kind, name := cutKindPrefix(cell)
	if kind != teamKind {
		for _, s := range names.findStudents(name) {
			add(adjustmentTarget{students: []*Student{s}})
		}
	}
	if kind == studentKind {
		return targets, isKnown
	}
	hasTeamSubmission := false
	for _, s := range names.submissions.find(name) {
		add(adjustmentTarget{s.Members, s})
		hasTeamSubmission = hasTeamSubmission || s.Team != nil
	}
	if team := names.roster.findMoodleTeam(name); team != nil && !hasTeamSubmission {
		var members []*Student
		for _, p := range team.Members {
			members = append(members, names.studentsByPerson[p]...)
		}
		add(adjustmentTarget{students: members})
	}
	return targets, isKnown
}

// attachAdjustment appends row to the student, team or submission that row.StudentName identifies uniquely.
func (c *Class) attachAdjustment(row adjust.Adjustment, names nameIndex) error {
	targets, isKnown := names.findTargets(row.StudentName)
	switch {
	case !isKnown:
		return row.Errorf("nobody is named %q: use a name in grades.csv or, with --gradebook, a name, id, login or e-mail address there", row.StudentName)
	case len(targets) == 0:
	case len(targets) > 1:
		return newAmbiguityError(row, targets)
	case targets[0].submission != nil:
		targets[0].submission.Adjustments = append(targets[0].submission.Adjustments, row)
	default:
		for _, s := range targets[0].students {
			s.Adjustments = append(s.Adjustments, row)
		}
	}
	return nil
}

func newAmbiguityError(row adjust.Adjustment, targets []adjustmentTarget) error {
	var descriptions []string
	for _, t := range targets {
		descriptions = append(descriptions, t.String())
	}
	advice := "use an id, a login, an e-mail address or the name in grades.csv"
	if kind, name := cutKindPrefix(row.StudentName); kind == "" {
		advice = fmt.Sprintf("write %q for one student or %q for everyone who shares the submission. If students share the name, %s", studentKind+":"+name, teamKind+":"+name, advice)
	}
	return row.Errorf("%q is ambiguous: it could mean %s. To choose, %s", row.StudentName, strings.Join(descriptions, ", or "), advice)
}
