package attempts

import (
	"cmp"
	"slices"

	"example.com/broadphase/internal/class/roster"
	"example.com/broadphase/internal/class/submissions"
	"example.com/broadphase/internal/course/exercise"
)

// Lateness records whether an attempt was late, and by how many days.
type Lateness struct {
	IsKnown       bool    `json:"known"`
	IsLate        bool    `json:"late,omitempty"`
	LateDays      float64 `json:"days,omitempty"`         // 0 if Canvas reports only the LATE marker
	IsRoundedDown bool    `json:"rounded_down,omitempty"` // true if the exact lateness is slightly greater than LateDays
}

// OnTime is the Lateness of an attempt that was submitted by the due date.
var OnTime = Lateness{IsKnown: true}

func (l Lateness) isOnTime() bool { return l.IsKnown && !l.IsLate }

// mergeStatus returns the lateness in status, or l if LateDays is unchanged, so that a migrated
// score stays the same.
func (l Lateness) mergeStatus(status roster.WorksheetStatus) Lateness {
	if l.IsKnown && l.LateDays == status.LateDays {
		return l
	}
	return Lateness{IsKnown: true, IsLate: status.LateDays > 0, LateDays: status.LateDays, IsRoundedDown: status.IsRoundedDown}
}

// findLeastLateStatus returns the status with the smallest LateDays, which is used for the whole
// team. statuses must not be empty.
func findLeastLateStatus(statuses []roster.WorksheetStatus) roster.WorksheetStatus {
	return slices.MinFunc(statuses, func(a, b roster.WorksheetStatus) int { return cmp.Compare(a.LateDays, b.LateDays) })
}

// SetStatuses sets a's Lateness, IsDraft and MemberLateness from statuses, which must not be empty.
func (a *Attempt) SetStatuses(statuses []roster.WorksheetStatus) {
	leastLate := findLeastLateStatus(statuses)
	a.Lateness, a.IsDraft = a.Lateness.mergeStatus(leastLate), leastLate.IsDraft
	previous := a.MemberLateness
	a.MemberLateness = map[string]Lateness{}
	for _, status := range statuses {
		if status.LateDays != leastLate.LateDays {
			a.MemberLateness[status.ParticipantID] = previous[status.ParticipantID].mergeStatus(status)
		}
	}
}

// contradictsStatuses reports whether statuses may describe a later attempt than a.
func (a *Attempt) contradictsStatuses(statuses []roster.WorksheetStatus) bool {
	if len(statuses) == 0 {
		return false
	}
	status := findLeastLateStatus(statuses)
	if a.SubmittedAt != "" && status.SubmittedAt != "" {
		return !slices.ContainsFunc(statuses, a.hasSubmissionTime)
	}
	return a.Lateness.IsKnown && (status.LateDays > a.Lateness.LateDays || status.IsDraft != a.IsDraft)
}

func (a *Attempt) hasSubmissionTime(status roster.WorksheetStatus) bool {
	return a.SubmittedAt != "" && a.SubmittedAt == status.SubmittedAt
}

// findAttemptByStatus returns the attempt that has the statuses' submission time, or nil.
func (h *History) findAttemptByStatus(statuses []roster.WorksheetStatus) *Attempt {
	return h.findLastAttempt(func(a *Attempt) bool { return slices.ContainsFunc(statuses, a.hasSubmissionTime) })
}

// AddStatuses applies worksheet statuses for which this run has no upload.
func (h *History) AddStatuses(statuses []roster.WorksheetStatus) { h.applyStatuses(statuses, false) }

// applyStatuses stores statuses in the attempt that they match unambiguously. hasUpload is true
// if this run's download contained the latest attempt from Moodle.
func (h *History) applyStatuses(statuses []roster.WorksheetStatus, hasUpload bool) {
	if len(statuses) == 0 || len(h.Attempts) == 0 {
		return
	}
	status, last := findLeastLateStatus(statuses), h.FindLastPlatformAttempt(submissions.Moodle)
	isAnyLate := slices.ContainsFunc(statuses, func(s roster.WorksheetStatus) bool { return s.LateDays > 0 })
	switch described := h.findAttemptByStatus(statuses); {
	case described != nil:
		described.SetStatuses(statuses)
	case last == nil: // Moodle has an attempt, which may be the file that was graded
		if current := h.GetCurrentAttempt(); status.LateDays > 0 && current.Lateness.isOnTime() {
			current.Lateness.IsKnown = false
		}
	case last.contradictsStatuses(statuses):
		h.IsOutdated = true
	case hasUpload:
		last.SetStatuses(statuses)
		last.SubmittedAt = status.SubmittedAt
	case last.Lateness.IsKnown || !isAnyLate: // an earlier attempt's lateness cannot exceed the latest attempt's
		last.SetStatuses(statuses)
	default:
		last.IsDraft = status.IsDraft
	}
}

// GetLateness returns the minimum lateness of the attempts whose answers to the exercises in
// scope equal the current ones, so an identical upload has no penalty. participantID selects a
// Moodle team's member.
func (h *History) GetLateness(participantID string, scope exercise.Set) Lateness {
	current := h.GetCurrentAttempt()
	least, isFirst := OnTime, true
	for _, a := range h.Attempts {
		if a != current && (a.IsDraft || !a.hasSameAnswers(current, scope)) {
			continue
		}
		lateness := cmp.Or(a.MemberLateness[participantID], a.Lateness)
		if isFirst || lateness.isOnTime() || least.IsKnown && 0 < lateness.LateDays && lateness.LateDays < least.LateDays {
			least, isFirst = lateness, false
		}
	}
	return least
}
