package broad

import (
	"errors"
	"fmt"

	"example.com/broadphase/reference/geom"
)

// MaxID is the largest id. Ids index an array, so memory grows with the
// largest id in use, by four bytes per id.
const MaxID = 1<<24 - 1

// The errors for invalid ids. For boxes, see [geom.ErrBadBox].
var (
	ErrIDRange    = errors.New("id out of range")
	ErrRepeatedID = errors.New("id already in use")
	ErrUnknownID  = errors.New("unknown id")
)

// Table is a sparse set: it stores boxes by id in two dense arrays, and performs
// the argument checks that [Phase] specifies. A box's index in the dense arrays is
// its slot:
//
//	Slot(IDs[s]) == s, and that id's box is Boxes[s].
//
// Every operation costs O(1), amortised. The zero Table is empty.
type Table struct {
	IDs   []int       // the dense array of ids, indexed by slot; read-only
	Boxes []geom.AABB // the dense array of AABBs, indexed by slot; read-only
	slots []int32     // the sparse array, by id: slot + 1, or 0 if the id is unused
}

// Len returns the number of boxes.
func (t *Table) Len() int { return len(t.IDs) }

// Slot returns the slot of id, or −1 if the id is not in use.
func (t *Table) Slot(id int) int {
	if id < 0 || id >= len(t.slots) {
		return -1
	}
	return int(t.slots[id]) - 1
}

// SlotsPlusOne returns the sparse array, indexed by id: slot + 1, or 0 for an
// unused id. It is read only, and for inner loops where a call of Slot is too
// expensive.
func (t *Table) SlotsPlusOne() []int32 { return t.slots }

// Has reports whether id is in use.
func (t *Table) Has(id int) bool { return t.Slot(id) >= 0 }

// Insert appends box to the dense arrays under id.
func (t *Table) Insert(id int, box geom.AABB) error {
	if id < 0 || id > MaxID {
		return fmt.Errorf("%w: %d is not between 0 and %d", ErrIDRange, id, MaxID)
	}
	if t.Has(id) {
		return fmt.Errorf("%w: %d", ErrRepeatedID, id)
	}
	if err := box.Check(); err != nil {
		return err
	}
	if id >= len(t.slots) {
		t.slots = append(t.slots, make([]int32, id+1-len(t.slots))...)
	}
	t.IDs = append(t.IDs, id)
	t.Boxes = append(t.Boxes, box)
	t.slots[id] = int32(len(t.IDs))
	return nil
}

// Update replaces the box of id. No slot changes.
func (t *Table) Update(id int, box geom.AABB) error {
	slot := t.Slot(id)
	if slot < 0 {
		return newUnknownIDError(id)
	}
	if err := box.Check(); err != nil {
		return err
	}
	t.Boxes[slot] = box
	return nil
}

// Remove deletes id by swap-and-pop: the box in the last slot moves to the freed
// slot.
func (t *Table) Remove(id int) error {
	slot := t.Slot(id)
	last := t.Len() - 1
	if slot < 0 {
		return newUnknownIDError(id)
	}
	t.IDs[slot] = t.IDs[last]
	t.Boxes[slot] = t.Boxes[last]
	t.slots[t.IDs[slot]] = int32(slot + 1)
	t.slots[id] = 0
	t.IDs = t.IDs[:last]
	t.Boxes = t.Boxes[:last]
	return nil
}

// Validate checks the sparse-set invariant of t, and the validity of every box. It
// costs O(n).
func (t *Table) Validate() error {
	for slot, id := range t.IDs {
		if t.Slot(id) != slot {
			return fmt.Errorf("id %d is stored in slot %d, but the sparse array maps it to slot %d", id, slot, t.Slot(id))
		}
		if err := t.Boxes[slot].Check(); err != nil {
			return fmt.Errorf("id %d: %w", id, err)
		}
	}
	return nil
}

func newUnknownIDError(id int) error { return fmt.Errorf("%w: %d", ErrUnknownID, id) }
