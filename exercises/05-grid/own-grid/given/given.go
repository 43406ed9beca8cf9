// Package given defines the entry type of the project own-grid.
package given

// An Entry records that a box overlaps a cell.
type Entry struct {
	ID    int
	Cell  [3]int
	First [3]int // the cell of the box's minimum corner
}

// Compare orders entries lexicographically by cell: x, then y, then z. The result is
// negative if a precedes b, positive if b precedes a, and 0 if their cells are equal.
func Compare(a, b Entry) int {
	for axis := range 3 {
		if d := a.Cell[axis] - b.Cell[axis]; d != 0 {
			return d
		}
	}
	return 0
}
