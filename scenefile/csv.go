package scenefile

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/broadphase/reference/geom"
	"example.com/broadphase/scenefile/sheet"
)

var columnNames = []string{"minx", "miny", "minz", "maxx", "maxy", "maxz"}

// readCSV parses the CSV table in r, and returns one box per row below the header.
func readCSV(r io.Reader) ([]geom.AABB, error) {
	rows, err := sheet.Open(r, columnNames...)
	if err != nil {
		return nil, err
	}
	detector := decimalSeparatorDetector{defaultSeparator: '.'}
	if rows.Separator == ';' {
		detector.defaultSeparator = ','
	}
	var boxes []geom.AABB
	for {
		cells, err := rows.Next()
		switch {
		case errors.Is(err, io.EOF):
			return boxes, detector.checkAmbiguity()
		case err != nil:
			return nil, err
		case len(boxes) == MaxBoxes:
			return nil, wrapWithLine(rows.LineNumber(), errTooManyBoxes)
		}
		box, err := parseBox(cells, rows.LineNumber(), &detector)
		if err != nil {
			return nil, wrapWithLine(rows.LineNumber(), err)
		}
		boxes = append(boxes, box)
	}
}

func parseBox(cells []string, line int, detector *decimalSeparatorDetector) (geom.AABB, error) {
	var c [6]float32
	for i, cell := range cells {
		if cell == "" {
			return geom.AABB{}, fmt.Errorf("%s has no value: is the row truncated?", columnNames[i])
		}
		text, err := detector.normalizeNumber(cell, line)
		if err == nil {
			c[i], err = parseCoordinate(text)
		}
		if err != nil {
			return geom.AABB{}, fmt.Errorf("%s: %w", columnNames[i], err)
		}
	}
	box := geom.Box(c[0], c[1], c[2], c[3], c[4], c[5])
	return box, box.Check()
}

// decimalSeparatorDetector infers whether a file uses a decimal point or a decimal
// comma. A file must use only one. A separator other than defaultSeparator requires an
// unambiguous number, because 1,250 can represent 1250 or 1.25.
type decimalSeparatorDetector struct {
	defaultSeparator byte
	firstNumber      string // the first number with a separator
	firstLineNumber  int    // line number of firstNumber
	separator        byte   // separator in firstNumber
	isUnambiguous    bool
}

const numberFormatAdvice = "save the numbers with one decimal mark and no thousands separator"

// normalizeNumber converts cell to the syntax of [strconv.ParseFloat], and records its separator.
func (d *decimalSeparatorDetector) normalizeNumber(cell string, line int) (string, error) {
	cell = strings.Replace(cell, "−", "-", 1)
	index := strings.IndexAny(cell, ".,")
	switch {
	case index < 0:
		return cell, nil
	case strings.ContainsAny(cell[index+1:], ".,"):
		return "", fmt.Errorf("%.40q has more than one point or comma: %s", cell, numberFormatAdvice)
	case d.separator == 0:
		d.firstNumber, d.firstLineNumber, d.separator = cell, line, cell[index]
	case d.separator != cell[index]:
		return "", fmt.Errorf("%.40q has a different decimal separator from %.40q on line %d: %s", cell, d.firstNumber, d.firstLineNumber, numberFormatAdvice)
	}
	d.isUnambiguous = d.isUnambiguous || d.separator == d.defaultSeparator || !isPossibleDigitGrouping(cell[:index], cell[index+1:])
	return strings.Replace(cell, ",", ".", 1), nil
}

// isPossibleDigitGrouping reports whether a separator between before and after could be a thousands
// separator.
func isPossibleDigitGrouping(before, after string) bool {
	before = strings.TrimLeft(before, "+-")
	return len(after) == 3 && !slices.ContainsFunc([]byte(after), func(c byte) bool { return c < '0' || c > '9' }) &&
		1 <= len(before) && len(before) <= 3 && before[0] != '0'
}

func (d *decimalSeparatorDetector) checkAmbiguity() error {
	if d.separator == 0 || d.isUnambiguous {
		return nil
	}
	return wrapWithLine(d.firstLineNumber, fmt.Errorf("%q is ambiguous: %q could mark decimals or thousands. "+
		"Save the file with commas and decimal points, or with semicolons and decimal commas", d.firstNumber, d.separator))
}
