package roster

import (
	"regexp"
	"strconv"
	"strings"
)

// A WorksheetStatus is the parsed status of a participant's latest attempt in Moodle's worksheet,
// at the time of the export.
type WorksheetStatus struct {
	ParticipantID string
	SubmittedAt   string // an opaque time that identifies the attempt; "" if the column is missing
	HasSubmission bool
	IsDraft       bool
	LateDays      float64 // days after the participant's due date, including Moodle's extensions
	IsRoundedDown bool    // LateDays is a whole number of days, and up to an hour too small
}

const secondsPerDay = 24 * 60 * 60

var (
	latePattern     = regexp.MustCompile(`((?:\d+ (?:year|day|hour|min|sec)s?\s+)+)late\b`)
	durationPattern = regexp.MustCompile(`(\d+) (year|day|hour|min|sec)`)
	secondsByUnit   = map[string]int{"year": 365 * secondsPerDay, "day": secondsPerDay, "hour": 3600, "min": 60, "sec": 1}
)

// ParseStatus parses a status in Moodle's English format, such as
// "Submitted for grading - 1 day 2 hours late - Graded".
func (p *Person) ParseStatus() WorksheetStatus {
	text := strings.ToLower(p.StatusText)
	s := WorksheetStatus{ParticipantID: p.PlatformID, SubmittedAt: p.SubmittedAt, IsDraft: strings.HasPrefix(text, "draft")}
	s.HasSubmission = s.IsDraft || strings.HasPrefix(text, "submitted")
	if m := latePattern.FindStringSubmatch(text); m != nil {
		seconds := 0
		for _, part := range durationPattern.FindAllStringSubmatch(m[1], -1) {
			count, _ := strconv.Atoi(part[1]) // the pattern matches only digits
			seconds += count * secondsByUnit[part[2]]
		}
		seconds = max(seconds, 1)
		s.LateDays, s.IsRoundedDown = float64(seconds)/secondsPerDay, seconds%secondsPerDay == 0
	}
	return s
}
