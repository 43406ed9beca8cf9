package term

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/broadphase/scenefile/sheet"
)

// Overrides are the rows of the overrides file, which declare aliases and excused assignments.
type Overrides []*override

// An override is one row of the overrides file. A row with only a student
// confirms that this student is not another student under a second name.
type override struct {
	path            string
	lineNumber      int
	studentName     string
	assignmentIndex int // allAssignments if the cell is empty
	alias           string
	isExcused       bool
}

const allAssignments = -1

var overrideColumns = []string{"student", "assignment", "alias", "excused"}

func (o *override) newError(format string, arguments ...any) error {
	return fmt.Errorf("%s, line %d: %w", o.path, o.lineNumber, fmt.Errorf(format, arguments...))
}

// ReadOverrides reads the CSV file at path. The error lists every invalid row.
func ReadOverrides(path string, assignments []Assignment) (Overrides, error) {
	table, err := sheet.Load(path, overrideColumns)
	if errors.Is(err, sheet.ErrNoHeader) {
		return nil, fmt.Errorf("%s needs the header %s", path, strings.Join(overrideColumns, ","))
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	var overrides Overrides
	var errs []error
	for _, row := range table.Rows {
		if slices.Equal(row.Cells, table.Header.Cells) { // two files were concatenated
			continue
		}
		getCell := func(column string) string { return row.Cell(table.FindColumn(column)) }
		o := &override{path: path, lineNumber: row.LineNumber, studentName: getCell("student"), alias: getCell("alias"), assignmentIndex: allAssignments}
		errs = append(errs, o.parseCells(getCell("assignment"), getCell("excused"), assignments))
		overrides = append(overrides, o)
	}
	return overrides, errors.Join(errs...)
}

func (o *override) parseCells(assignmentCell, excusedCell string, assignments []Assignment) (err error) {
	switch strings.ToLower(excusedCell) {
	case "yes", "y", "true", "ex":
		o.isExcused = true
	case "", "no", "n", "false":
	default:
		return o.newError("excused must be yes, no or empty, got %q", excusedCell)
	}
	switch {
	case normalizeKey(o.studentName) == "":
		return o.newError("student must be a name or an id, got %q", o.studentName)
	case assignmentCell == "" && o.isExcused:
		return o.newError("assignment is empty: name the assignment from which %q is excused", o.studentName)
	case assignmentCell == "":
		return nil
	case o.alias == "" && !o.isExcused:
		return o.newError("the row for %q has no effect on %q: fill in alias or excused, or delete the row", o.studentName, assignmentCell)
	}
	if o.assignmentIndex, err = FindAssignment(assignments, assignmentCell); err != nil {
		return o.newError("%w", err)
	}
	return nil
}

// matchAliases returns the override that applies to each aliased record.
// An alias must match at least one record, and at most one in each assignment.
func (overrides Overrides) matchAliases(records []*assignmentRecord) (map[*assignmentRecord]*override, error) {
	recordsByKey := map[string][]*assignmentRecord{}
	for _, r := range records {
		for _, key := range r.listKeys() {
			recordsByKey[key] = append(recordsByKey[key], r)
		}
	}
	aliases := map[*assignmentRecord]*override{}
	var errs []error
	for _, o := range overrides {
		if o.alias != "" {
			errs = append(errs, o.matchAlias(recordsByKey[normalizeKey(o.alias)], aliases))
		}
	}
	return aliases, errors.Join(errs...)
}

// matchAlias adds to aliases those of candidates that are in o's assignment.
func (o *override) matchAlias(candidates []*assignmentRecord, aliases map[*assignmentRecord]*override) error {
	matches := map[int]*assignmentRecord{} // keyed by assignment index
	for _, r := range candidates {
		if o.assignmentIndex != allAssignments && o.assignmentIndex != r.assignmentIndex {
			continue
		}
		if other := matches[r.assignmentIndex]; other != nil && other.ID != r.ID {
			return o.newError("alias %q matches both %v and %v: use an id", o.alias, other, r)
		}
		if other := aliases[r]; other != nil && other.studentName != o.studentName {
			return o.newError("line %d assigns %v to %q: keep one row", other.lineNumber, r, other.studentName)
		}
		matches[r.assignmentIndex] = r
		aliases[r] = o
	}
	if len(matches) == 0 {
		return o.newError("alias %q matches no student: use the name in the assignment's grades.csv", o.alias)
	}
	return nil
}
