package broad

import (
	"fmt"

	"example.com/broadphase/reference/geom"
)

// Mover is a Phase with an optimized batch implementation of [Move].
type Mover interface {
	Move(frame []geom.AABB, ids []int) error
}

// Holder is a Phase with a membership test for ids. Every algorithm of the course
// implements it, as does any type that embeds a [Table].
type Holder interface {
	Has(id int) bool
}

// Move is a batch update: it sets the box of each id in ids to frame[id]. After an
// error p is unchanged, with one exception: if p is not a [Holder], an unknown id
// is detected only after the preceding ids have been updated.
func Move(p Phase, frame []geom.AABB, ids []int) error {
	if m, ok := p.(Mover); ok {
		return m.Move(frame, ids)
	}
	holder, _ := p.(Holder)
	if err := CheckMove(holder, frame, ids); err != nil {
		return err
	}
	for _, id := range ids {
		if err := p.Update(id, frame[id]); err != nil {
			return fmt.Errorf("box %d: %w", id, err)
		}
	}
	return nil
}

// CheckMove validates the arguments of [Move], and modifies nothing. If h is nil,
// every id is assumed to be in use.
func CheckMove(h Holder, frame []geom.AABB, ids []int) error {
	for _, id := range ids {
		switch {
		case id < 0 || id >= len(frame):
			return fmt.Errorf("%w: id %d is not an index of a frame of %d boxes", ErrIDRange, id, len(frame))
		case h != nil && !h.Has(id):
			return fmt.Errorf("box %d: %w", id, newUnknownIDError(id))
		case !frame[id].Valid():
			return fmt.Errorf("box %d: %w", id, frame[id].Check())
		}
	}
	return nil
}
