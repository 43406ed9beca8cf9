package scoring

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/broadphase/internal/class/adjust"
	"example.com/broadphase/internal/course/exercise"
)

// FormatNumber formats points without an exponent or trailing zeros.
func FormatNumber(points float64) string { return strconv.FormatFloat(points, 'f', -1, 64) }

func formatCount(count float64, unit string) string {
	if count = exercise.RoundScore(count); count != 1 {
		unit += "s"
	}
	return FormatNumber(count) + " " + unit
}

func formatDuration(days float64) string {
	minutes := math.Ceil(days*24*60 - 1e-6)
	switch hours := math.Floor(minutes / 60); {
	case hours == 0:
		return formatCount(minutes, "minute")
	case hours < 24:
		return formatCount(hours, "hour")
	case math.Mod(hours, 24) == 0:
		return formatCount(hours/24, "day")
	default:
		return formatCount(math.Floor(hours/24), "day") + " " + formatCount(math.Mod(hours, 24), "hour")
	}
}

// joinNames formats names as a list of at most maxListed items, with a count of the omitted names.
func joinNames(names []string) string {
	const maxListed = 6
	if len(names) > maxListed {
		names = append(slices.Clone(names[:maxListed-1]), fmt.Sprint(len(names)-maxListed+1, " more"))
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}

// describeAdjustments appends a description of each of rows for the student. gradedScore is the
// score before the adjustments, or nil.
func (s *Score) describeAdjustments(rows []adjust.Adjustment, gradedScore *float64) {
	for _, r := range rows {
		var sentences []string
		addIf := func(condition bool, format string, args ...any) {
			if condition {
				sentences = append(sentences, fmt.Sprintf(format, args...))
			}
		}
		if r.Score != nil {
			isChanged := gradedScore != nil && *gradedScore != *r.Score
			addIf(!isChanged, "Staff gave the mark of %g.", *r.Score)
			if isChanged {
				sentences = append(sentences, fmt.Sprintf("Staff changed the mark from %g to %g.", *gradedScore, *r.Score))
			}
		}
		isWaived := math.IsInf(r.ExtensionDays, 1)
		addIf(r.IsAccepted, "Staff accepted the work as it was graded.")
		addIf(r.ScoreDelta > 0, "Staff added %s.", formatCount(r.ScoreDelta, "point"))
		addIf(r.ScoreDelta < 0, "Staff subtracted %s.", formatCount(-r.ScoreDelta, "point"))
		addIf(isWaived, "An extension was granted.")
		addIf(r.ExtensionDays > 0 && !isWaived, "An extension of %s was granted.", formatDuration(r.ExtensionDays))
		addIf(r.LateDays != nil && *r.LateDays == 0, "It counts as on time.")
		if sentences != nil || r.Comment != "" {
			s.AdjustmentDescriptions = append(s.AdjustmentDescriptions, AdjustmentDescription{r.ExerciseID, strings.Join(sentences, " "), r.Comment})
		}
	}
}
