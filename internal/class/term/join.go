package term

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A joinedStudent is one person across all assignments.
type joinedStudent struct {
	name, displayID string
	canvasID        string
	nameKeys        []string
	firstRecord     *assignmentRecord
	records         [][]*assignmentRecord // indexed like the assignments
	isExcused       []bool                // indexed like the assignments
	isConfirmed     bool                  // the overrides confirm that this student has no duplicate
}

// A studentJoiner assigns records to students.
type studentJoiner struct {
	assignmentCount int
	students        []*joinedStudent
	byTypedID       map[string][]*joinedStudent
	studentsByKey   map[string][]*joinedStudent
	errs            []error
}

// joinStudents groups the records of all assignments by student. Records with more ids are processed first, so a
// name is looked up only after all students with ids are indexed.
func joinStudents(assignments []Assignment, overrides Overrides) ([]*joinedStudent, error) {
	var records []*assignmentRecord
	for index, assignment := range assignments {
		for _, s := range assignment.Students {
			records = append(records, newRecord(s, index, assignment.Label))
		}
	}
	slices.SortStableFunc(records, func(a, b *assignmentRecord) int { return cmp.Compare(rankRecord(b), rankRecord(a)) })
	aliases, err := overrides.matchAliases(records)
	if err != nil {
		return nil, err
	}
	j := &studentJoiner{assignmentCount: len(assignments), byTypedID: map[string][]*joinedStudent{}, studentsByKey: map[string][]*joinedStudent{}}
	for _, r := range records {
		if aliases[r] == nil {
			j.joinRecord(r)
		}
	}
	for _, r := range records {
		if aliases[r] != nil {
			j.joinAlias(r, aliases[r])
		}
	}
	j.applyOverrides(overrides)
	if len(j.errs) == 0 {
		j.detectDuplicateStudents()
	}
	return j.students, errors.Join(j.errs...)
}

// rankRecord returns a sort key that increases with the number and reliability of r's ids.
func rankRecord(r *assignmentRecord) int {
	rank := 4 * len(r.typedIDs)
	if r.untypedID != "" {
		rank += 2
	}
	if isInRoster(r.StudentSummary) {
		rank++
	}
	return rank
}

// findCandidates returns the students who have one of r's ids or, if r has no id, its name.
func (j *studentJoiner) findCandidates(r *assignmentRecord) (candidates []*joinedStudent) {
	if len(r.typedIDs) == 0 {
		return j.studentsByKey[cmp.Or(r.untypedID, normalizeKey(r.name))]
	}
	for _, id := range r.typedIDs {
		for _, s := range j.byTypedID[id] {
			candidates = appendUnique(candidates, s)
		}
	}
	return candidates
}

func (j *studentJoiner) joinRecord(r *assignmentRecord) {
	switch candidates := j.findCandidates(r); {
	case len(candidates) == 0:
		j.addRecord(j.addStudent(r.name), r)
	case len(candidates) > 1:
		j.errs = append(j.errs, fmt.Errorf("%v could be %s: enter it as an alias in the --overrides file", r, formatStudents(candidates)))
	case r.CanvasID != "" && candidates[0].canvasID != "" && r.CanvasID != candidates[0].canvasID:
		j.errs = append(j.errs, fmt.Errorf("%v shares an id with %v, but their Canvas ids are %s and %s: enter it as an alias in the --overrides file",
			r, candidates[0].firstRecord, r.CanvasID, candidates[0].canvasID))
	default:
		j.addRecord(candidates[0], r)
	}
}

// joinAlias adds r to the student that o names, and creates that student if no student has the name.
func (j *studentJoiner) joinAlias(r *assignmentRecord, o *override) {
	switch candidates := j.findStudentsByName(o.studentName); len(candidates) {
	case 0:
		s := j.addStudent(o.studentName)
		j.indexKey(s, normalizeKey(o.studentName))
		j.addRecord(s, r)
	case 1:
		j.addRecord(candidates[0], r)
	default:
		j.errs = append(j.errs, o.newError("student %q could be %s: use an id", o.studentName, formatStudents(candidates)))
	}
}

// findStudentsByName returns the students who have name as a name or as an id.
func (j *studentJoiner) findStudentsByName(name string) []*joinedStudent {
	if students := j.byTypedID[emailPrefix+strings.ToLower(name)]; len(students) > 0 {
		return students // normalisation would equate j.doe@ and jdoe@
	}
	return j.studentsByKey[normalizeKey(name)]
}

func (j *studentJoiner) addStudent(name string) *joinedStudent {
	s := &joinedStudent{name: name, records: make([][]*assignmentRecord, j.assignmentCount), isExcused: make([]bool, j.assignmentCount)}
	j.students = append(j.students, s)
	return s
}

func (j *studentJoiner) addRecord(s *joinedStudent, r *assignmentRecord) {
	if i := slices.IndexFunc(s.records[r.assignmentIndex], r.conflictsWith); i >= 0 {
		j.errs = append(j.errs, fmt.Errorf("%v and %v both match the student %q: grade that assignment with --gradebook, or enter each as an alias in the --overrides file",
			s.records[r.assignmentIndex][i], r, s.name))
		return
	}
	s.records[r.assignmentIndex] = append(s.records[r.assignmentIndex], r)
	s.firstRecord = cmp.Or(s.firstRecord, r)
	s.displayID = cmp.Or(s.displayID, r.getDisplayID())
	s.canvasID = cmp.Or(s.canvasID, r.CanvasID)
	s.nameKeys = appendUnique(s.nameKeys, sortNameWords(r.name))
	for _, id := range r.typedIDs {
		j.byTypedID[id] = appendUnique(j.byTypedID[id], s)
	}
	for _, key := range r.stableKeys {
		j.indexKey(s, key)
	}
}

func (j *studentJoiner) indexKey(s *joinedStudent, key string) {
	j.studentsByKey[key] = appendUnique(j.studentsByKey[key], s)
}

// sortNameWords returns the same string for "Doe, Jane" and "Jane Doe".
func sortNameWords(name string) string {
	var words []string
	for word := range strings.FieldsSeq(name) {
		words = append(words, normalizeKey(word))
	}
	slices.Sort(words)
	return strings.Join(words, " ")
}

// applyOverrides applies the rows that excuse or confirm a student.
func (j *studentJoiner) applyOverrides(overrides Overrides) {
	for _, o := range overrides {
		if o.alias != "" && !o.isExcused {
			continue
		}
		switch students := j.findStudentsByName(o.studentName); {
		case len(students) == 0:
			j.errs = append(j.errs, o.newError("no student has the name or id %q", o.studentName))
		case len(students) > 1:
			j.errs = append(j.errs, o.newError("student %q could be %s: use an id", o.studentName, formatStudents(students)))
		case o.isExcused:
			students[0].isExcused[o.assignmentIndex] = true
		default:
			students[0].isConfirmed = true
		}
	}
}

// detectDuplicateStudents reports each student who may be another student under a second name. Both would
// otherwise score 0 in the assignments recorded under the other name.
func (j *studentJoiner) detectDuplicateStudents() {
	for i, s := range j.students {
		var candidates []*joinedStudent
		for _, other := range j.students[:i] { // earlier students have at least as many ids as s
			if s.mayBeDuplicateOf(other) {
				candidates = append(candidates, other)
			}
		}
		if len(candidates) > 0 {
			j.errs = append(j.errs, fmt.Errorf("%v may be the same person as %s: in the --overrides file, enter it as that student's alias, or alone under student if it is another person",
				s.firstRecord, formatStudents(candidates)))
		}
	}
}

// mayBeDuplicateOf reports whether s and other could be one person. Two students with ids can be duplicates only
// if their names match, as after a change of e-mail address.
func (s *joinedStudent) mayBeDuplicateOf(other *joinedStudent) bool {
	if s.isConfirmed || s.canvasID != "" && other.canvasID != "" {
		return false
	}
	sharesName := slices.ContainsFunc(s.nameKeys, func(key string) bool { return slices.Contains(other.nameKeys, key) })
	haveSameIDType := (s.canvasID == "") == (other.canvasID == "")
	if s.displayID != "" && other.displayID != "" && haveSameIDType && !sharesName {
		return false
	}
	for index, records := range s.records {
		for _, r := range records {
			if slices.ContainsFunc(other.records[index], r.conflictsWith) {
				return false
			}
		}
	}
	return true
}

func appendUnique[T comparable](values []T, value T) []T {
	if slices.Contains(values, value) {
		return values
	}
	return append(values, value)
}

// formatStudents formats up to maxListed of students for an error message.
func formatStudents(students []*joinedStudent) string {
	const maxListed = 3
	var names []string
	for _, s := range students[:min(maxListed, len(students))] {
		name := fmt.Sprintf("%q", s.name)
		if s.displayID != "" {
			name += " (" + s.displayID + ")"
		}
		names = append(names, name)
	}
	if len(students) > maxListed {
		names = append(names, fmt.Sprintf("%d more", len(students)-maxListed))
	}
	return strings.Join(names, " or ")
}
