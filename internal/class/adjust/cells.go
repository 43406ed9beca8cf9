package adjust

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"example.com/broadphase/scenefile/sheet"
)

func (r *Adjustment) parseScore(cell string, maxPoints float64) error {
	score, err := parseNumber(cell)
	switch keyword := sheet.NormalizeName(cell); {
	case cell == "":
	case keyword == "accept":
		r.IsAccepted = true
	case keyword == "ignore":
		r.IsIgnored = true
	case err == nil && (score < 0 || strings.Contains(cell, "+")):
		return fmt.Errorf("the mark %q has a sign: to add or subtract points, put it under change", cell)
	case err != nil || score > maxPoints:
		return fmt.Errorf("the mark %q is not \"accept\", \"ignore\" or a number from 0 to %g, with at most two decimals", cell, maxPoints)
	default:
		r.Score = &score
	}
	return nil
}

func (r *Adjustment) parseLateness(extensionCell, lateCell string) (err error) {
	if sheet.NormalizeName(extensionCell) == "yes" {
		r.ExtensionDays = math.Inf(1)
	} else if r.ExtensionDays, err = parseDays(extensionCell); err != nil {
		return fmt.Errorf("the extension %q is not a number of days, a duration such as \"12 hours\", or \"yes\"", extensionCell)
	}
	if lateCell == "" {
		return nil
	}
	days, err := parseDays(lateCell)
	if err != nil {
		return fmt.Errorf("late is %q, which is not a number of days, or a duration such as \"12 hours\"", lateCell)
	}
	r.LateDays = &days
	return nil
}

func (r *Adjustment) parseAttempt(cell string) error {
	switch number, err := parseNumber(cell); {
	case cell == "":
	case sheet.NormalizeName(cell) == "any":
		r.AttemptNumber = AnyAttempt
	case err != nil || number < 1 || number > math.MaxInt32 || number != math.Floor(number):
		return fmt.Errorf("the attempt %q is not a whole number from 1, or \"any\"", cell)
	default:
		r.AttemptNumber = int(number)
	}
	return nil
}

var (
	numberNormalizer = strings.NewReplacer(",", ".", "−", "-", "–", "-", " ", "", "'", "")
	// decimalPattern rejects three decimals, where the separator could be a thousands separator.
	decimalPattern  = regexp.MustCompile(`^[-+]?(\d+|\d*\.\d\d?0*)$`)
	durationPattern = regexp.MustCompile(`(?i)^(.*?)\s*(d|days?|(h|hours?)|(weeks?))?$`)
)

func parseNumber(cell string) (float64, error) {
	if cell = numberNormalizer.Replace(norm.NFKC.String(cell)); !decimalPattern.MatchString(cell) {
		return 0, strconv.ErrSyntax
	}
	return strconv.ParseFloat(cell, 64)
}

func parseDays(cell string) (float64, error) {
	if cell == "" || sheet.NormalizeName(cell) == "no" {
		return 0, nil
	}
	m := durationPattern.FindStringSubmatch(strings.Join(strings.Fields(cell), " "))
	days, err := parseNumber(m[1])
	if m[3] != "" {
		days /= 24
	} else if m[4] != "" {
		days *= 7
	}
	if days < 0 || days > 366 { // a spreadsheet may have converted a date to a serial number
		err = strconv.ErrRange
	}
	return days, err
}
