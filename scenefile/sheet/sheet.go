// Package sheet reads named columns from CSV files that spreadsheets export. It accepts
// any common separator, title rows above the header, and empty rows.
package sheet

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

// headerSearchBytes is the length in bytes of the file prefix that is searched for the
// header.
const headerSearchBytes = 256 << 10

// A RowReader reads the rows below the header.
type RowReader struct {
	headerMatch
	reader *csv.Reader
	record []string // all fields of the last row read
	cells  []string
}

// A headerMatch is a candidate header row, parsed with one separator.
type headerMatch struct {
	Separator     rune
	lineNumber    int
	columnCount   int
	columnIndices []int // column index of each required name, or −1
	matchCount    int
	duplicateName string // a required name that occurs twice
}

// Open returns a reader positioned after the first row of r that contains all names. names must be
// normalized with [NormalizeName], so case, spaces and punctuation in the file are ignored.
func Open(r io.Reader, names ...string) (*RowReader, error) {
	in := bufio.NewReaderSize(r, headerSearchBytes)
	head, err := in.Peek(headerSearchBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if bytes.Contains(head, []byte("\r")) && !bytes.Contains(head, []byte("\n")) { // Excel's "CSV (Macintosh)"
		return Open(transform.NewReader(in, runes.Map(replaceCarriageReturn)), names...)
	}
	h := findHeader(head, names)
	if err := h.validate(names); err != nil {
		return nil, fmt.Errorf("line %d: %w", max(h.lineNumber, 1), err)
	}
	rows := &RowReader{headerMatch: h, reader: newReader(in, h.Separator), cells: make([]string, len(names))}
	rows.reader.LazyQuotes = true
	for {
		if rows.record, err = rows.reader.Read(); err != nil || rows.LineNumber() == h.lineNumber {
			rows.reader.LazyQuotes = false // otherwise an unclosed quote would consume the following rows
			return rows, err
		}
	}
}

func replaceCarriageReturn(r rune) rune {
	if r == '\r' {
		return '\n'
	}
	return r
}

func newReader(r io.Reader, separator rune) *csv.Reader {
	reader := csv.NewReader(r)
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = separator, -1, true
	reader.TrimLeadingSpace = separator != '\t'
	return reader
}

// findHeader returns the row of head that matches the most names, under any supported separator.
func findHeader(head []byte, names []string) (best headerMatch) {
	for _, separator := range ",;\t|" {
		reader := newReader(bytes.NewReader(head), separator)
		reader.LazyQuotes = true
		for best.matchCount < len(names) {
			record, err := reader.Read()
			if err != nil {
				break
			}
			if h := matchHeader(record, names); h.matchCount > best.matchCount {
				best = h
				best.Separator = separator
				best.lineNumber, _ = reader.FieldPos(0)
			}
		}
	}
	return best
}

func matchHeader(record, names []string) headerMatch {
	h := headerMatch{columnCount: len(record), columnIndices: slices.Repeat([]int{-1}, len(names))}
	for column, cell := range record {
		switch i := slices.Index(names, NormalizeName(cell)); {
		case i < 0:
		case h.columnIndices[i] >= 0:
			h.duplicateName = names[i]
		default:
			h.columnIndices[i] = column
			h.matchCount++
		}
	}
	return h
}

// NormalizeName returns name in lower case, with only its letters, digits and combining marks.
func NormalizeName(name string) string { return strings.Map(normalizeRune, name) }

func normalizeRune(r rune) rune {
	if unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) { // in many scripts the vowels are marks
		return unicode.ToLower(r)
	}
	return -1
}

// ErrNoHeader indicates that no row contains all required column names.
var ErrNoHeader = errors.New("no header")

// incompleteHeaderError is the [ErrNoHeader] for a row that contains only some of the required names.
type incompleteHeaderError struct{ error }

func (incompleteHeaderError) Unwrap() error { return ErrNoHeader }

func (h headerMatch) validate(names []string) error {
	switch {
	case h.matchCount == 0:
		return fmt.Errorf("%w: the file needs a row that names the columns %s", ErrNoHeader, strings.Join(names, ","))
	case h.matchCount < len(names):
		return incompleteHeaderError{fmt.Errorf("the header has no column %s: it needs %s", names[slices.Index(h.columnIndices, -1)], strings.Join(names, ","))}
	case h.duplicateName != "":
		return fmt.Errorf("the header has two columns called %s: remove one", h.duplicateName)
	}
	return nil
}

// LineNumber returns the 1-based line at which the most recently read row starts.
func (r *RowReader) LineNumber() int {
	line, _ := r.reader.FieldPos(0)
	return line
}

// Next returns the trimmed cells of the next non-empty row, in the order of the names passed to
// [Open], or io.EOF. The next call overwrites the slice.
func (r *RowReader) Next() ([]string, error) {
	for {
		record, err := r.reader.Read()
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			return nil, fmt.Errorf("line %d: %w: close the quote, or save the file from a spreadsheet", bad.StartLine, bad.Err)
		} else if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(record, isNonBlank) {
			continue
		}
		if len(record) > r.columnCount && slices.ContainsFunc(record[r.columnCount:], isNonBlank) {
			return nil, fmt.Errorf("line %d: %d values under a header of %d: is a %q inside a value?", r.LineNumber(), len(record), r.columnCount, r.Separator)
		}
		r.record = record
		for i, column := range r.columnIndices {
			r.cells[i] = ""
			if column < len(record) {
				r.cells[i] = strings.TrimSpace(record[column])
			}
		}
		return r.cells, nil
	}
}

func isNonBlank(cell string) bool { return strings.TrimSpace(cell) != "" }
