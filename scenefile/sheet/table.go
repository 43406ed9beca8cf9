package sheet

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxTableBytes = 32 << 20

// A Table is a CSV file loaded into memory.
type Table struct {
	Header Row
	Rows   []Row // the non-empty rows below the header
}

// A Row is one line of a [Table]. Its cells are trimmed.
type Row struct {
	LineNumber int
	Cells      []string
}

// Cell returns the value at index column, or "" if column is out of range.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// FindColumn returns the index of the first column whose normalized name is in names, or −1.
func (t Table) FindColumn(names ...string) int {
	return slices.IndexFunc(t.Header.Cells, func(cell string) bool { return slices.Contains(names, NormalizeName(cell)) })
}

// Load reads the CSV file at path, of up to 32 MB. Its header must contain all names of one element of
// headers.
func Load(path string, headers ...[]string) (t Table, err error) {
	text, err := readText(path)
	if err != nil {
		return t, err
	}
	var rows *RowReader
	for _, names := range headers {
		if rows, err = Open(bytes.NewReader(text), names...); !errors.Is(err, ErrNoHeader) {
			break
		}
	}
	if err != nil {
		return t, err
	}
	t.Header = rows.copyRow()
	for {
		if _, err := rows.Next(); errors.Is(err, io.EOF) {
			return t, nil
		} else if err != nil {
			return t, err
		}
		t.Rows = append(t.Rows, rows.copyRow())
	}
}

func (r *RowReader) copyRow() Row {
	row := Row{LineNumber: r.LineNumber()}
	for _, cell := range r.record {
		row.Cells = append(row.Cells, strings.TrimSpace(cell))
	}
	return row
}

func readText(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxTableBytes+1))
	switch {
	case err != nil:
		return nil, err
	case len(data) > maxTableBytes:
		return nil, fmt.Errorf("the file has more than %d MB", maxTableBytes>>20)
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return nil, errors.New("the file is a workbook or a zip: save it as CSV")
	}
	fallbackEncoding := encoding.Nop
	if !utf8.Valid(data) {
		fallbackEncoding = charmap.Windows1252 // Excel's plain "CSV"
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(fallbackEncoding.NewDecoder()), data)
	return text, err
}

// EscapeFormula prevents CSV injection: it inserts an apostrophe wherever a spreadsheet would parse
// cell as a formula.
func EscapeFormula(cell string) string {
	if strings.IndexAny(strings.TrimLeft(cell, " "), "=+-@\t\r\n") == 0 {
		cell = "'" + cell
	}
	// Where the separator is a semicolon, a spreadsheet starts a new cell after each semicolon.
	return semicolonEscaper.Replace(cell)
}

var semicolonEscaper = strings.NewReplacer(";=", ";'=", ";+", ";'+", ";-", ";'-", ";@", ";'@")
