// Package gradebook reads an instructor's export from Canvas or Moodle, and
// writes the file that imports the scores.
package gradebook

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"example.com/broadphase/internal/class/roster"
	"example.com/broadphase/internal/class/submissions"
	"example.com/broadphase/scenefile/sheet"
)

// Options select the column for the scores, and the rows that may be written.
type Options struct {
	ColumnName           string  // the header of the score column
	AssignmentTitle      string  // the default for ColumnName
	MaxScore             float64 // the assignment's maximum score
	ShouldScale          bool    // scale the scores to the column's maximum
	ShouldOverwrite      bool    // overwrite scores that were entered manually
	IsGradedIndividually bool    // Canvas grades a group's members individually
}

// An Export is a parsed gradebook export with a column selected for the scores.
type Export struct {
	roster.Roster
	SavedAt time.Time // the file's modification time

	options          Options
	table            sheet.Table
	pointsRow        sheet.Row // Canvas's "Points Possible" row
	scoreColumnIndex int
	columnMaxScore   float64 // 0 if the export specifies no maximum score
	scaleFactor      float64

	importColumnIndices []int // indices of the export columns that are copied to the import file
}

// knownHeaders lists the columns that identify each kind of export.
var knownHeaders = [][]string{
	{"student", "id"}, {"lastname", "firstname", "id"}, // Canvas
	{"identifier", "grade"}, // Moodle's grading worksheet
	{"firstname"},           // Moodle's gradebook
}

// OpenExport reads the export at path, and finds the column for the scores.
func OpenExport(path string, options Options) (*Export, error) {
	e := &Export{options: options, scaleFactor: 1}
	if err := e.load(path); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return e, nil
}

func (e *Export) load(path string) (err error) {
	headers := slices.Clip(knownHeaders)
	if e.options.ColumnName != "" {
		headers = append(headers, []string{sheet.NormalizeName(e.options.ColumnName)})
	}
	if e.table, err = sheet.Load(path, headers...); errors.Is(err, sheet.ErrNoHeader) {
		return errors.New("it has no header of a Canvas or Moodle export: export it as CSV. If its headers are not in English, give the marks' column in full with --column")
	} else if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	e.SavedAt = info.ModTime()
	if e.Roster = roster.Parse(e.table); len(e.People) == 0 {
		return errors.New("it lists no students: export it again")
	}
	if e.scoreColumnIndex, err = e.findScoreColumn(); err != nil {
		return err
	}
	for _, p := range e.People {
		p.IsExcused = strings.EqualFold(p.ExportRow.Cell(e.scoreColumnIndex), "EX")
	}
	e.importColumnIndices = e.selectImportColumns()
	return e.computeScaleFactor()
}

var (
	// scoreHeaderPattern matches the header of a Canvas assignment, a Moodle assignment or the worksheet's scores.
	scoreHeaderPattern       = regexp.MustCompile(`(?i)\(\d+\)$|^assignment:.*\(real\)$|^grade$`)
	scoreHeaderSuffixPattern = regexp.MustCompile(`\s*\((\d+|Real)\)$`)
	// readOnlyHeaderPattern matches the columns that identify a student, or are computed from other columns.
	readOnlyHeaderPattern = regexp.MustCompile(`(?i)^(student|(sis |integration )?(user |login )?id( number)?|identifier|section|status|(first|last|full|sur) ?name|email address|maximum grade|course total.*)$|(current|final) (score|grade|points)$`)
	wordPattern           = regexp.MustCompile(`[\pL\pM]+|\pN+`)
)

func isWritableHeader(header string) bool {
	return header != "" && !readOnlyHeaderPattern.MatchString(header)
}

// normalizeTitle returns the comparison key of title, under which "Week1" equals "week 1" but "Week 1.1" differs
// from "Week 11".
func normalizeTitle(title string) string {
	return strings.Join(wordPattern.FindAllString(strings.ToLower(norm.NFC.String(title)), -1), " ")
}

func (e *Export) filterColumns(matches func(header string) bool) (columns []int) {
	for i, header := range e.table.Header.Cells {
		if matches(header) {
			columns = append(columns, i)
		}
	}
	return columns
}

func (e *Export) findColumnsByTitle(title string) []int {
	return e.filterColumns(func(header string) bool {
		strippedHeader := strings.TrimPrefix(scoreHeaderSuffixPattern.ReplaceAllString(header, ""), "Assignment:")
		return title != "" && isWritableHeader(header) && slices.Contains([]string{normalizeTitle(strippedHeader), normalizeTitle(header)}, normalizeTitle(title))
	})
}

func (e *Export) findScoreColumn() (int, error) {
	title := cmp.Or(e.options.ColumnName, e.options.AssignmentTitle)
	columns, candidates := e.findColumnsByTitle(title), e.filterColumns(scoreHeaderPattern.MatchString)
	if len(columns) == 0 && e.options.ColumnName == "" && e.Platform != submissions.Canvas && len(candidates) == 1 {
		columns = e.findColumnsByTitle("Grade") // a worksheet contains only one assignment
	}
	if len(columns) == 1 {
		return columns[0], nil
	}
	if len(candidates) == 0 {
		candidates = e.filterColumns(isWritableHeader)
	}
	var names []string
	for _, i := range candidates {
		names = append(names, strconv.Quote(e.table.Header.Cell(i)))
	}
	problem := "the column for the marks is ambiguous"
	if title != "" && len(columns) == 0 {
		problem = fmt.Sprintf("no column for marks is named %q", title)
	}
	return 0, fmt.Errorf("%s: export a gradebook that has this assignment, or give --column one of %s", problem, strings.Join(names, ", "))
}

func parseNumber(cell string) (float64, error) {
	return strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
}

// computeScaleFactor compares the assignment's maximum with the column's, if the export specifies a column
// maximum.
func (e *Export) computeScaleFactor() error {
	maxCell := e.People[0].ExportRow.Cell(e.table.FindColumn("maximumgrade"))
	if e.Platform == submissions.Moodle && e.IsTranslated { // in every language, the maximum is the column after the scores
		maxCell = e.People[0].ExportRow.Cell(e.scoreColumnIndex + 1)
	}
	for _, row := range e.table.Rows {
		if sheet.NormalizeName(row.Cell(e.table.FindColumn("student", "lastname"))) == "pointspossible" {
			maxCell, e.pointsRow = row.Cell(e.scoreColumnIndex), row
		}
	}
	var err error
	switch e.columnMaxScore, err = parseNumber(maxCell); {
	case err != nil && maxCell == "" && !e.options.ShouldScale, err == nil && e.columnMaxScore == e.options.MaxScore:
	case err != nil || !(e.columnMaxScore > 0) || math.IsInf(e.columnMaxScore, 0):
		return fmt.Errorf("%q has no valid maximum (%q), so the marks cannot be scaled to it", e.getColumnName(), maxCell)
	case !e.options.ShouldScale:
		return fmt.Errorf("%q is out of %g, and the assignment is out of %g: change either, or add --scale", e.getColumnName(), e.columnMaxScore, e.options.MaxScore)
	default:
		e.scaleFactor = e.columnMaxScore / e.options.MaxScore
	}
	return nil
}

func (e *Export) getColumnName() string { return e.table.Header.Cell(e.scoreColumnIndex) }
