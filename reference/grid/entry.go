package grid

import (
	"fmt"
	"math/bits"
)

// An Entry is a sort key that records that an object overlaps a cell. The paper
// uses parallel arrays of cell ids and object ids (§3.1.1). Here both are bit fields:
//
//	bits 63–32  the cell's hash
//	bit  31     0 in the object's home cell, 1 in a phantom cell
//	bits 30–0   the object's index
//
// Entries thus sort by cell, then home before phantom, as §3.1.2 and §3.2 require,
// and then by object. All entries are distinct, so the sort need not be stable.
type Entry uint64

const phantomBit = 1 << 31

// NoEntry is the sentinel value of an unused slot. Its hash is [Unused].
const NoEntry = ^Entry(0)

// MakeEntry encodes cell, isPhantom and object as the bit fields of an Entry.
func MakeEntry(cell Hash, isPhantom bool, object int) Entry {
	e := Entry(cell)<<32 | Entry(object)
	if isPhantom {
		e |= phantomBit
	}
	return e
}

// Hash returns the cell hash of e.
func (e Entry) Hash() Hash { return Hash(e >> 32) }

// Phantom reports whether the object's centre lies in another cell (§1.3.1).
func (e Entry) Phantom() bool { return e&phantomBit != 0 }

// Object returns the object index of e.
func (e Entry) Object() int { return int(e & (phantomBit - 1)) }

// String formats e as its hash, H or P, and its object.
func (e Entry) String() string {
	switch {
	case e == NoEntry:
		return Unused.String()
	case e.Phantom():
		return fmt.Sprintf("%v:P%d", e.Hash(), e.Object())
	default:
		return fmt.Sprintf("%v:H%d", e.Hash(), e.Object())
	}
}

// Control is Le Grand's d + 2^d control bits of an object, which [Skip] uses. The
// paper's control bits only distinguish home from phantom, like [Entry.Phantom].
type Control struct {
	Home    Type  // the type of the object's home cell
	Touches uint8 // bit t is set if the object overlaps a cell of type t, including its home cell
}

// Skip is Le Grand's deduplication rule. It reports whether an earlier pass has tested
// the pair: a or b has a home cell of an earlier type, and both overlap a cell of that type.
func Skip(a, b Control, pass Type) bool {
	// Each of these variables is a bit set of types, with bit t for type t.
	homes := uint8(1<<a.Home) | uint8(1<<b.Home)
	earlier := uint8(1<<pass) - 1 // all the bits below that of pass
	bothTouch := a.Touches & b.Touches
	return (homes & earlier & bothTouch) != 0
}

// countCells returns the number of cells that the object overlaps. They all have
// different types, so it is the population count of Touches.
func (c Control) countCells() int { return bits.OnesCount8(c.Touches) }
