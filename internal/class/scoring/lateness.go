package scoring

import (
	"fmt"
	"math"

	"example.com/broadphase/internal/class/adjust"
	"example.com/broadphase/internal/class/attempts"
	"example.com/broadphase/internal/class/submissions"
	"example.com/broadphase/internal/course/assignment"
	"example.com/broadphase/internal/course/exercise"
)

// countLateDays returns the days in lateness minus extensionDays, rounded up to whole days. Lateness of unknown
// length counts as 1.
func countLateDays(lateness attempts.Lateness, extensionDays float64) int {
	const epsilon = 1e-9
	switch {
	case !lateness.IsLate || math.IsInf(extensionDays, 1):
		return 0
	case lateness.LateDays == 0:
		return 1
	case lateness.IsRoundedDown:
		return int(max(math.Ceil(lateness.LateDays-extensionDays+epsilon), 0))
	}
	return int(max(math.Ceil(lateness.LateDays-extensionDays-epsilon), 0))
}

// applyLateness subtracts the late penalty of rule, unless decision overrides the total. An
// unknown penalty adds a review note.
func (s *Score) applyLateness(rule *assignment.LatePolicy, inputs ScoreInputs, decision adjust.Adjustment) {
	lateness := inputs.Lateness
	if days := decision.LateDays; days != nil {
		lateness = attempts.Lateness{IsKnown: true, IsLate: *days > 0, LateDays: *days}
	}
	lateDayCount := countLateDays(lateness, decision.ExtensionDays)
	s.IsLate = lateDayCount > 0
	description := "It was submitted late"
	if lateness.IsRoundedDown {
		description = "It was submitted more than " + formatDuration(lateness.LateDays) + " late"
	} else if lateness.LateDays > 0 {
		description = "It was submitted " + formatDuration(lateness.LateDays) + " late"
	}
	const lateDaysAdvice = "Give the days under late, or waive them with yes under extension."
	switch {
	case rule == nil || decision.Score != nil || math.IsInf(decision.ExtensionDays, 1):
	case !lateness.IsKnown && inputs.Platform == submissions.Moodle:
		s.addReviewNote("Lateness has a penalty, and no grading worksheet from Moodle is known to describe this attempt.",
			"Download the submissions and the worksheet again, within an hour of each other, and grade them together. "+
				"If the mark still needs review, give the days under late, or 0 if it was on time.")
	case !lateness.IsKnown:
		s.addReviewNote("Lateness has a penalty, and this attempt may be late by an unknown time.", lateDaysAdvice)
	case lateness.IsLate && lateness.LateDays == 0 && (rule.DailyPercent > 0 || decision.ExtensionDays > 0):
		s.addReviewNote("It was late, and Canvas's download does not say by how many days.", lateDaysAdvice)
	case s.IsLate && !s.NeedsReview():
		percent := rule.ComputePenaltyPercent(lateDayCount)
		penalty := exercise.RoundScore(s.TotalScore * percent / 100)
		s.AdjustmentDescriptions = append(s.AdjustmentDescriptions, AdjustmentDescription{Text: fmt.Sprintf("%s, which costs %g%% of %g: %s.", description, percent, s.TotalScore, formatCount(penalty, "point"))})
		s.TotalScore -= penalty
		return
	}
	if lateness.LateDays > 0 {
		s.AdjustmentDescriptions = append(s.AdjustmentDescriptions, AdjustmentDescription{Text: description + "."})
	}
}
