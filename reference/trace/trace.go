// Package trace instruments the structures: it counts their operations, and
// reports each step to an observer.
//
// The course's animations are observers. They replay the steps of the real code,
// so no algorithm is implemented a second time in order to draw it.
package trace

import (
	"strconv"

	"example.com/broadphase/reference/geom"
)

// Kind is the event type of a [Step]. Each structure defines additional kinds.
type Kind string

// The kinds of step that every structure reports.
const (
	Miss Kind = "miss" // boxes A and B were tested, and are disjoint
	Hit  Kind = "hit"  // boxes A and B were tested, and overlap
)

// None is the id in a [Step] that refers to no stored box, such as a query box.
const None = -1

// Step is one trace event of a structure. The comment on each [Kind] lists the
// fields that it sets.
type Step struct {
	Kind  Kind
	A, B  int       // the ids of the boxes involved, or None
	Place int       // the index of a sector, node, cell, pass or position, as the structure numbers them
	Box   geom.AABB // the region of space involved
}

// Observer is a callback that runs during each step. It may read the structure, to
// draw the current state, but must not modify it.
type Observer func(Step)

// Recorder stores the steps that it observes.
type Recorder struct{ Steps []Step }

// Record is an [Observer] that appends s to r.Steps.
func (r *Recorder) Record(s Step) { r.Steps = append(r.Steps, s) }

// Pairs returns the two boxes of each step whose Kind equals kind, in order.
func (r *Recorder) Pairs(kind Kind) []geom.Pair {
	var pairs []geom.Pair
	for _, s := range r.Steps {
		if s.Kind == kind {
			pairs = append(pairs, geom.MakePair(s.A, s.B))
		}
	}
	return pairs
}

// Letter returns the display label of id: A to Z for the first 26 ids, and
// otherwise the decimal number.
func Letter(id int) string {
	if 0 <= id && id < 26 {
		return string(rune('A' + id))
	}
	return strconv.Itoa(id)
}
