package assignment

import (
	"cmp"
	"errors"
	"fmt"
)

// A LatePolicy defines the late penalty as a percentage of the score.
type LatePolicy struct {
	FlatPercent  float64 `yaml:"percent,omitempty"` // flat penalty, in percent
	DailyPercent float64 `yaml:"daily,omitempty"`   // penalty per started day, in percent
	MaxPercent   float64 `yaml:"most,omitempty"`    // maximum total penalty, in percent; 0 selects 100
}

// ComputePenaltyPercent returns the penalty for a submission that is late by days, or 0 if days <= 0.
func (l LatePolicy) ComputePenaltyPercent(days int) float64 {
	if days <= 0 {
		return 0
	}
	return min(l.FlatPercent+l.DailyPercent*float64(days), cmp.Or(l.MaxPercent, 100))
}

func (l LatePolicy) validate() error {
	for _, percent := range []float64{l.FlatPercent, l.DailyPercent, l.MaxPercent} {
		if !(percent == 0 || 1 <= percent && percent <= 100) {
			return fmt.Errorf("a value under `late` is %g, but must be a percentage from 1 to 100: write 10 for a tenth", percent)
		}
	}
	if l.FlatPercent+l.DailyPercent == 0 {
		return errors.New("`late` defines no penalty: give it `percent` or `daily`, or remove it")
	}
	return nil
}
