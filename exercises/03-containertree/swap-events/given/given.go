// Package given defines the types that the answer and the cases of swap-events share.
package given

import (
	"fmt"

	"example.com/broadphase/reference/scene"
)

// An End is one of the two endpoints of an interval.
type End struct {
	ID      int // the id of the endpoint's interval
	Value   float32
	IsStart bool
}

// Before reports whether a precedes b in value order. At equal values, starts precede
// ends, so that intervals with a common endpoint overlap.
func (a End) Before(b End) bool {
	return a.Value < b.Value || a.Value == b.Value && a.IsStart && !b.IsStart
}

// String formats a start as "A[3" and an end as "A]5".
func (a End) String() string {
	bracket := "]"
	if a.IsStart {
		bracket = "["
	}
	return fmt.Sprint(scene.Letter(a.ID), bracket, a.Value)
}
