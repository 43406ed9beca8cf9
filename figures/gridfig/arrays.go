package gridfig

import (
	"fmt"
	"slices"
	"strings"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/grid"
	"example.com/broadphase/reference/scene"
)

// Slots draws the cell ID array of g after Fill, with one row of slots for each object.
func Slots(g *grid.Grid) *figures.Cells {
	cells := figures.NewCells()
	for object, slots := range slices.Collect(slices.Chunk(g.Slots, grid.Types)) {
		var texts []string
		for _, e := range slots {
			texts = append(texts, e.Hash().String())
		}
		cells.Row(scene.Letter(object), texts...).Mark(figures.Structure, 0)
		for i, e := range slots {
			if e == grid.NoEntry {
				cells.Mark(figures.Muted, i)
			}
		}
	}
	return cells.Legend(figures.Structure, "home").Legend(figures.Plain, "phantom").Legend(figures.Muted, "unused").
		Alt("Eight slots for each object: the hash of its home, those of its phantoms, and FFFFFFFF in the rest")
}

// Entries draws the entries of the planar grid g in their current order, and brackets its collision
// cells if they have been computed.
func Entries(g *grid.Grid) *figures.Cells {
	var hashes, objects []string
	for _, e := range g.Entries {
		hashes = append(hashes, formatHashColumn(e.Hash()))
		objects = append(objects, formatEntryObject(e))
	}
	cells := figures.NewCells().Row("hash", hashes...)
	for i, e := range g.Entries {
		cells.Mark(getCellTypeRole(e.Hash().Type()), i)
	}
	cells.Row("object", objects...)
	for _, c := range g.CollisionCells() {
		cells.Span(c.Start, c.Start+len(g.Run(c))-1, fmt.Sprintf("%d H + %d P", c.Homes, c.Phantoms), getCellTypeRole(g.Entries[c.Start].Hash().Type()))
	}
	for _, t := range planarCellTypes {
		cells.Legend(getCellTypeRole(t), fmt.Sprint("type ", t))
	}
	return cells.Alt(fmt.Sprint("The entries, with homes in capitals: ", objects))
}

// formatHashColumn formats the low 24 bits of h in hexadecimal, with one line for each axis.
func formatHashColumn(h grid.Hash) string {
	return fmt.Sprintf("%02X\n%02X\n%02X", uint8(h>>16), uint8(h>>8), uint8(h))
}

// formatEntryObject returns the letter of e's object, in lower case if e is a phantom.
func formatEntryObject(e grid.Entry) string {
	if e.Phantom() {
		return strings.ToLower(scene.Letter(e.Object()))
	}
	return scene.Letter(e.Object())
}

// LostUpdate draws a data race: two goroutines increment one counter, and one update is lost.
func LostUpdate() *figures.Cells {
	return figures.NewCells().
		Row("the cell with C and D", "reads 0", "", "writes 1", "").Mark(figures.Group(5), 0, 2).
		Row("the cell with D and E", "", "reads 0", "", "writes 1").Mark(figures.Group(3), 1, 3).
		Row("D's count of contacts", "0", "0", "1", "1, not 2").Mark(figures.Missed, 3).
		Title("Time runs to the right").
		Alt("Both goroutines read 0 before either writes, so both write 1 and a contact is lost")
}
