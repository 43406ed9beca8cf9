// Package given defines the types that the answer and the cases of the exercise
// cell-runs share.
package given

// An Entry records that an object overlaps a cell.
type Entry struct {
	Cell    uint32
	Phantom bool // false in the object's home cell
}

// A Run is the range of the entries of one cell.
type Run struct {
	Start           int // the index of the first entry
	Homes, Phantoms int // the number of entries of each kind
}
