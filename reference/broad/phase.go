// Package broad defines the broad-phase interface that every structure of the
// course implements, and the id table and argument checks that they share.
package broad

import (
	"fmt"

	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

// Phase is a broad phase: a dynamic set of AABBs that reports the overlapping
// pairs.
//
// The caller chooses each box's id, from 0 to [MaxID]; its index in the game's own
// array is the usual choice. Every finite box is accepted, however large, distant
// or flat. A call that returns an error has changed nothing. A Phase is not safe
// for concurrent use, unless its implementation documents otherwise.
type Phase interface {
	// Insert adds box under id, which must not be in use.
	Insert(id int, box geom.AABB) error
	// Update replaces the box of id, which must be in use.
	Update(id int, box geom.AABB) error
	// Remove deletes the box of id, and frees id for reuse.
	Remove(id int) error

	// Pairs appends every overlapping pair to dst, once each and in no
	// particular order. Pass the previous frame's result[:0] to reuse its memory.
	Pairs(dst []geom.Pair) []geom.Pair
	// Query appends the id of every box that overlaps box to dst, once each
	// and in no particular order.
	Query(box geom.AABB, dst []int) ([]int, error)

	// Validate checks the structure's invariants. It is intended for tests.
	Validate() error
	// Work returns the operation counts since the structure was created.
	Work() trace.Work
	// Observe sets the observer of all later steps. A nil o removes it.
	Observe(o trace.Observer)
}

// Load inserts boxes into p, each with its index as its id.
func Load(p Phase, boxes []geom.AABB) error {
	for id, box := range boxes {
		if err := p.Insert(id, box); err != nil {
			return fmt.Errorf("box %d: %w", id, err)
		}
	}
	return nil
}
