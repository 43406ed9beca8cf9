// Package adjust reads adjustments.csv, in which staff change scores, grant
// extensions and assign submissions to students.
package adjust

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/scenefile/sheet"
)

// FileName is the name of the file in the output directory.
const FileName = "adjustments.csv"

// InitialContent is the file's initial content. The byte order mark makes Excel save it as UTF-8.
const InitialContent = "\ufeffstudent,exercise,mark,change,extension,late,submission,comment,attempt\r\n"

// AnyAttempt is the [Adjustment.AttemptNumber] of a row that applies to every attempt.
const AnyAttempt = -1

// An Adjustment is one parsed row of adjustments.csv.
type Adjustment struct {
	LineNumber     int
	StudentName    string
	ExerciseID     string   // empty if the adjustment applies to the whole assignment
	Score          *float64 // overrides the computed score
	IsAccepted     bool     // staff approved the computed score, which needed review
	IsIgnored      bool     // the submission is excluded
	ScoreDelta     float64
	ExtensionDays  float64  // the deadline extension in days; +Inf if all lateness is waived
	LateDays       *float64 // overrides the number of late days that the platform reports
	SubmissionName string   // the submission to assign to StudentName
	Comment        string
	AttemptNumber  int // the attempt's number from 1, AnyAttempt, or 0 if unspecified

	// DecisionKey identifies the adjustment across runs, independently of LineNumber and Comment.
	// DecisionKey is "" for an extension, a submission assignment or a comment, which apply to the
	// student and not to one attempt.
	DecisionKey string
}

// Errorf returns an error that starts with the row's line number.
func (r Adjustment) Errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %s", r.LineNumber, fmt.Sprintf(format, args...))
}

// columnNames lists each column's name, followed by its accepted synonyms.
var columnNames = [][]string{
	{"student", "name"}, {"exercise"}, {"mark", "score", "grade", "newmark"}, {"change", "adjustment"},
	{"extension", "extensiondays"}, {"late", "dayslate"}, {"submission"}, {"comment", "comments", "reason"}, {"attempt"},
}

// LoadOrCreateFile is [LoadFile], except that it creates a missing file from [InitialContent].
// It fails if a workbook with the same base name is newer than the file.
func LoadOrCreateFile(path string, set exercise.Set) ([]Adjustment, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, os.WriteFile(path, []byte(InitialContent), 0o644)
	} else if err != nil {
		return nil, err
	}
	for _, extension := range []string{".xlsx", ".xls", ".ods", ".numbers"} {
		if workbook, err := os.Stat(strings.TrimSuffix(path, ".csv") + extension); err == nil && workbook.ModTime().After(info.ModTime()) {
			return nil, fmt.Errorf("%s is newer, and is not read: save it as %s", workbook.Name(), info.Name())
		}
	}
	return LoadFile(path, set)
}

// LoadFile parses the CSV file at path, and validates each row against the exercises in set. The
// error lists every invalid row.
func LoadFile(path string, set exercise.Set) (rows []Adjustment, err error) {
	table, err := sheet.Load(path, []string{"student"}, []string{"name"})
	if errors.Is(err, sheet.ErrNoHeader) {
		return nil, fmt.Errorf("it needs a header with these columns, or some of them: %s", strings.Trim(InitialContent, "\ufeff\r\n"))
	} else if err != nil {
		return nil, err
	}
	if err := checkHeader(table); err != nil {
		return nil, err
	}
	var rowErrors []error
	keyCounts := map[string]int{}
	for _, record := range table.Rows {
		if slices.Equal(record.Cells, table.Header.Cells) { // a repeated header row, from two concatenated files
			continue
		}
		cells := map[string]string{}
		for _, names := range columnNames {
			cells[names[0]] = record.Cell(table.FindColumn(names...))
		}
		row := Adjustment{LineNumber: record.LineNumber, StudentName: cells["student"], SubmissionName: cells["submission"], Comment: cells["comment"]}
		if err := row.parseCells(cells, set); err != nil {
			rowErrors = append(rowErrors, row.Errorf("%v", err))
		}
		if decision := row.formatDecision(); decision != "" {
			keyCounts[decision]++
			row.DecisionKey = fmt.Sprintf("%s #%d", decision, keyCounts[decision])
		}
		rows = append(rows, row)
	}
	return rows, errors.Join(rowErrors...)
}

// formatDecision returns a canonical string of r's attempt-specific fields, or "" if none is set.
func (r Adjustment) formatDecision() string {
	decision := ""
	if r.Score != nil {
		decision += fmt.Sprint(" mark=", *r.Score)
	}
	if r.LateDays != nil {
		decision += fmt.Sprint(" late=", *r.LateDays)
	}
	if r.ScoreDelta != 0 {
		decision += fmt.Sprint(" change=", r.ScoreDelta)
	}
	if r.IsAccepted {
		decision += " accept"
	}
	if r.IsIgnored {
		decision += " ignore"
	}
	if decision == "" {
		return ""
	}
	return sheet.NormalizeName(norm.NFC.String(r.StudentName)) + "/" + r.ExerciseID + decision
}

// checkHeader rejects duplicate columns, and unknown columns that contain a number, which would
// be silently ignored.
func checkHeader(table sheet.Table) error {
	for i, name := range table.Header.Cells {
		knownIndex := slices.IndexFunc(columnNames, func(names []string) bool { return slices.Contains(names, sheet.NormalizeName(name)) })
		if knownIndex >= 0 && table.FindColumn(columnNames[knownIndex]...) != i {
			return fmt.Errorf("the columns %q and %q are synonyms: remove or rename one", table.Header.Cell(table.FindColumn(columnNames[knownIndex]...)), name)
		}
		for _, row := range table.Rows {
			if _, err := parseNumber(row.Cell(i)); knownIndex < 0 && err == nil {
				return fmt.Errorf("line %d: %s is under %q, where it has no effect: move it to mark, change, extension or late, or remove it", row.LineNumber, row.Cell(i), name)
			}
		}
	}
	return nil
}

func (r *Adjustment) parseCells(cells map[string]string, set exercise.Set) (err error) {
	scope := set
	if name := cells["exercise"]; name != "" && !slices.Contains([]string{"all", "total"}, sheet.NormalizeName(name)) {
		i := slices.IndexFunc(set, func(e exercise.Exercise) bool {
			return sheet.NormalizeName(name) == sheet.NormalizeName(e.ID) || strings.EqualFold(name, e.Title)
		})
		if i < 0 {
			return fmt.Errorf("%q is not an exercise of this assignment: use a column's name in grades.csv, or leave it empty for the total", name)
		}
		r.ExerciseID, scope = set[i].ID, set[i:i+1]
	}
	maxPoints := 0.0 // the sum includes bonus points
	for _, e := range scope {
		maxPoints += e.Points
	}
	maxPoints = exercise.RoundScore(maxPoints)
	if err := r.parseScore(cells["mark"], maxPoints); err != nil {
		return err
	}
	if cell := cells["change"]; cell != "" {
		if r.ScoreDelta, err = parseNumber(cell); err != nil || math.Abs(r.ScoreDelta) > maxPoints {
			return fmt.Errorf("the change %q is not a number of points from -%g to %[2]g, with at most two decimals", cell, maxPoints)
		}
	}
	if err := errors.Join(r.parseLateness(cells["extension"], cells["late"]), r.parseAttempt(cells["attempt"])); err != nil {
		return err
	}
	switch needsWholeAssignment := r.IsIgnored || r.ExtensionDays > 0 || r.LateDays != nil || r.SubmissionName != ""; {
	case r.StudentName == "":
		return errors.New("it names no student")
	case needsWholeAssignment && r.ExerciseID != "":
		return errors.New("an extension, lateness, a submission or \"ignore\" is for the whole assignment: give it a row with no exercise")
	case r.Score != nil && r.ScoreDelta != 0:
		return errors.New("it has both a mark and a change: keep one")
	}
	return nil
}
