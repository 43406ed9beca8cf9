package gradebook

import (
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"

	"example.com/broadphase/internal/class/roster"
	"example.com/broadphase/internal/class/submissions"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/scenefile/sheet"
)

// A StudentScore is one student's total.
type StudentScore struct {
	TotalScore   float64
	NeedsReview  bool      // the score is omitted from the import file
	IsExcluded   bool      // staff excluded the submission, so there is no total
	IssuedTotals []float64 // totals of earlier runs, which the import may overwrite

	// Canvas writes an imported score to every member of the student's group.
	GroupID          string // "" if the student is known to have no group
	DiffersFromGroup bool   // true if the score may be incorrect for another group member
}

// An ImportReport describes an import file.
type ImportReport struct {
	ColumnName     string
	WrittenCount   int
	UnchangedCount int // the number of scores that the gradebook already contains
	Notes          []string
	UnscoredNames  []string // the names of the students without a score
}

// A cellUpdate is the planned change to one student's score cell.
type cellUpdate struct {
	value       float64
	shouldWrite bool
	isUnchanged bool
	note        string
}

func (e *Export) scaleTotal(total float64) float64 {
	value := exercise.RoundScore(total * e.scaleFactor)
	if e.Platform == submissions.Moodle && e.columnMaxScore > 0 { // Moodle skips a row above the maximum
		return min(value, e.columnMaxScore)
	}
	return value
}

func (e *Export) planUpdate(p *roster.Person, score StudentScore) cellUpdate {
	update, cell := cellUpdate{value: e.scaleTotal(score.TotalScore)}, p.ExportRow.Cell(e.scoreColumnIndex)
	existing, parseErr := parseNumber(cell)
	equalsExisting := func(total float64) bool { return parseErr == nil && e.scaleTotal(total) == existing }
	switch isEmpty := cell == "" || cell == "-"; {
	case score.NeedsReview && slices.ContainsFunc(score.IssuedTotals, equalsExisting):
		update.note = fmt.Sprintf("the mark needs review, and the gradebook still shows %s from an earlier run.", cell)
	case score.NeedsReview:
	case equalsExisting(score.TotalScore):
		update.isUnchanged = true
	case p.IsExcused || cell == "N/A":
		update.note = fmt.Sprintf("the gradebook says %s, which was kept instead of %g.", cell, update.value)
	case sheet.NormalizeName(p.ExportRow.Cell(e.table.FindColumn("gradecanbechanged"))) == "no":
		update.note = fmt.Sprintf("the grade is locked in Moodle, so %g was left out. Unlock it, and export again.", update.value)
	case !isEmpty && !e.options.ShouldOverwrite && !slices.ContainsFunc(score.IssuedTotals, equalsExisting):
		update.note = fmt.Sprintf("somebody entered %s, which was kept instead of %g. Add --replace to overwrite it.", cell, update.value)
	default:
		update.shouldWrite = true
		if uncapped := exercise.RoundScore(score.TotalScore * e.scaleFactor); uncapped > update.value {
			update.note = fmt.Sprintf("Moodle accepts no mark above the maximum, so %g is imported as %g.", uncapped, update.value)
		}
	}
	return update
}

// findMixedGroups returns the Canvas groups in which one member's row could overwrite another's different score.
func (e *Export) findMixedGroups(scores map[*roster.Person]StudentScore) map[string]bool {
	isMixed := map[string]bool{}
	for p, score := range scores {
		if score.GroupID == "" || e.options.IsGradedIndividually || p.IsExcused { // Canvas skips excused members
			continue
		}
		if update := e.planUpdate(p, score); score.DiffersFromGroup || !update.shouldWrite && !update.isUnchanged {
			isMixed[score.GroupID] = true
		}
	}
	return isMixed
}

// WriteImport writes the import file. Both platforms treat every imported cell as a change, so the file contains
// only the scores that differ, and the identifying columns.
func (e *Export) WriteImport(w io.Writer, scores map[*roster.Person]StudentScore) (ImportReport, error) {
	report, isMixed := ImportReport{ColumnName: e.getColumnName()}, e.findMixedGroups(scores)
	records := [][]string{e.buildHeader()}
	if e.Platform == submissions.Canvas && !scoreHeaderPattern.MatchString(report.ColumnName) && e.pointsRow.LineNumber > 0 { // Canvas will create the assignment
		records = append(records, e.buildRecord(e.pointsRow, e.pointsRow.Cell(e.scoreColumnIndex)))
	}
	for _, p := range e.People {
		score, hasScore := scores[p]
		if !hasScore || score.IsExcluded {
			report.UnscoredNames = append(report.UnscoredNames, p.Name)
			if existing, err := parseNumber(p.ExportRow.Cell(e.scoreColumnIndex)); score.IsExcluded && err == nil && existing != 0 {
				report.Notes = append(report.Notes, fmt.Sprintf("%s: no submission counts, and the gradebook still shows %g.", p.Name, existing))
			}
			continue
		}
		update := e.planUpdate(p, score)
		switch {
		case update.isUnchanged:
			report.UnchangedCount++
		case update.shouldWrite && isMixed[score.GroupID]:
			update.note = fmt.Sprintf("%g was left out, because Canvas would give it to a whole group whose marks may differ. "+
				"Select \"Assign grades to each student individually\" in the assignment, and grade again with --individual.", update.value)
		case update.shouldWrite:
			records = append(records, e.buildRecord(p.ExportRow, strconv.FormatFloat(update.value, 'f', 2, 64)))
			report.WrittenCount++
		}
		if update.note != "" {
			report.Notes = append(report.Notes, p.Name+": "+update.note)
		}
	}
	return report, csv.NewWriter(w).WriteAll(records)
}

// caseSensitiveHeaders are the headers that the platforms accept only in this spelling.
var caseSensitiveHeaders = []string{"Student", "LastName", "FirstName", "ID", "Section", "Identifier", "Grade", "Last modified (grade)"}

func (e *Export) buildHeader() []string {
	names := e.buildRecord(e.table.Header, e.getColumnName())
	for i, name := range names {
		if e.importColumnIndices[i] < 0 {
			names[i] = "Section"
		}
		for _, exact := range caseSensitiveHeaders {
			if e.Platform != "" && sheet.NormalizeName(name) == sheet.NormalizeName(exact) {
				names[i] = exact
			}
		}
	}
	return names
}

// buildRecord returns the cells of row at importColumnIndices, with score in the score column.
func (e *Export) buildRecord(row sheet.Row, score string) (cells []string) {
	nameColumns := []int{e.table.FindColumn("student", "fullname", "firstname"), e.table.FindColumn("lastname", "surname")}
	for _, column := range e.importColumnIndices {
		switch cell := row.Cell(column); {
		case column == e.scoreColumnIndex:
			cells = append(cells, score)
		case slices.Contains(nameColumns, column):
			cells = append(cells, sheet.EscapeFormula(cell))
		default:
			cells = append(cells, cell)
		}
	}
	return cells
}

var (
	gradeItemHeaderPattern = regexp.MustCompile(`\(.*\)$`)
	timestampPattern       = regexp.MustCompile(`^-$|\d:\d\d`)
)

func (e *Export) selectImportColumns() (columns []int) {
	table := e.table
	switch e.Platform {
	case submissions.Canvas: // Canvas reads by position, and requires a Section column even if empty
		columns = []int{table.FindColumn("student")}
		if columns[0] < 0 {
			columns = []int{table.FindColumn("lastname"), table.FindColumn("firstname")}
		}
		return append(columns, table.FindColumn("id"), table.FindColumn("section"), e.scoreColumnIndex)
	case submissions.Moodle: // Moodle uses "Last modified (grade)" to detect a row that was graded after the export
		modified := table.FindColumn("lastmodifiedgrade")
		for i := e.scoreColumnIndex + 1; e.IsTranslated && i < len(table.Header.Cells); i++ {
			if !slices.ContainsFunc(table.Rows, func(row sheet.Row) bool { return !timestampPattern.MatchString(row.Cell(i)) }) {
				modified = i
			}
		}
		return slices.DeleteFunc([]int{max(table.FindColumn("identifier"), 0), table.FindColumn("fullname"), e.scoreColumnIndex, modified}, func(i int) bool { return i < 0 })
	}
	isGradeItem := false // grade items follow the identifying columns
	for i, name := range table.Header.Cells {
		isGradeItem = isGradeItem || i == e.scoreColumnIndex || gradeItemHeaderPattern.MatchString(name)
		if !isGradeItem || slices.Contains([]string{"firstname", "lastname", "surname", "idnumber", "username", "emailaddress"}, sheet.NormalizeName(name)) {
			columns = append(columns, i)
		}
	}
	return append(columns, e.scoreColumnIndex)
}
