package attempts

import (
	"sync"

	"example.com/broadphase/internal/class/adjust"
	"example.com/broadphase/internal/course/exercise"
)

// An AttemptRef identifies one attempt. The zero value represents a missing submission.
type AttemptRef struct {
	SubmissionID  int `json:"submission"`
	AttemptNumber int `json:"attempt"` // 1-based index in History.Attempts
}

// DecisionBindings binds each row of adjustments.csv to the attempt that was current when staff wrote the row.
// DecisionBindings is safe for concurrent use.
type DecisionBindings struct {
	exercises      exercise.Set
	storedBindings map[string]AttemptRef

	mutex           sync.Mutex
	currentBindings map[string]AttemptRef
}

// NewDecisionBindings returns bindings that start from stored, the previous run's map by
// [adjust.Adjustment.DecisionKey].
func NewDecisionBindings(stored map[string]AttemptRef, set exercise.Set) *DecisionBindings {
	return &DecisionBindings{exercises: set, storedBindings: stored, currentBindings: map[string]AttemptRef{}}
}

// GetBindings returns the bindings of the rows that [DecisionBindings.IsAdjustmentCurrent] has processed.
func (d *DecisionBindings) GetBindings() map[string]AttemptRef { return d.currentBindings }

// IsAdjustmentCurrent reports whether row applies to the answers of the current attempt in
// history. A new row is bound to attempt number previousAttemptCount, the last that earlier runs
// recorded, or else to the first attempt.
func (d *DecisionBindings) IsAdjustmentCurrent(row adjust.Adjustment, submissionID int, history *History, previousAttemptCount int) bool {
	if row.DecisionKey == "" {
		return true
	}
	binding, isStored := d.storedBindings[row.DecisionKey]
	switch {
	case row.AttemptNumber == adjust.AnyAttempt:
		binding = AttemptRef{submissionID, len(history.Attempts)}
	case row.AttemptNumber > 0:
		binding = AttemptRef{submissionID, row.AttemptNumber}
	case !isStored:
		binding = AttemptRef{submissionID, min(max(previousAttemptCount, 1), len(history.Attempts))}
	}
	d.mutex.Lock()
	d.currentBindings[row.DecisionKey] = binding
	d.mutex.Unlock()
	scope := d.exercises.Filter(func(e exercise.Exercise) bool { return row.ExerciseID == "" || e.ID == row.ExerciseID })
	if binding.SubmissionID != submissionID || history.HasAnswerChangeSince(binding.AttemptNumber, scope) {
		return false
	}
	// Submitting a draft leaves the answers unchanged, but invalidates an "ignore" row.
	return !row.IsIgnored || binding.AttemptNumber == 0 || history.Attempts[binding.AttemptNumber-1].IsDraft == history.GetCurrentAttempt().IsDraft
}
