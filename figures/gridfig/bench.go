package gridfig

import (
	"slices"
	"strings"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/grid/assembly"
)

// A Bench is the static scene of the interactive assembly figure: the empty computer case, subdivided
// into pieces.
type Bench struct {
	Pieces []geom.AABB
	Bodies []string // the name of each piece's rigid body, indexed by piece
}

// NewBench subdivides the computer case into pieces whose extents are at most size.
func NewBench(size float64) (b Bench) {
	for _, body := range assembly.Case() {
		pieces := assembly.Pieces(body.Box, size)
		b.Pieces = append(b.Pieces, pieces...)
		b.Bodies = append(b.Bodies, slices.Repeat([]string{body.Name}, len(pieces))...)
	}
	return b
}

// listContactPieces returns the sorted, distinct indices into b.Pieces that occur in contacts.
func (b Bench) listContactPieces(contacts []geom.Pair) (ids []int) {
	for _, p := range contacts {
		if p.A < len(b.Pieces) {
			ids = append(ids, p.A)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// Touching returns a sentence that lists the bodies in contact with a part. The IDs in contacts index
// the concatenation of b.Pieces and the part's pieces.
func (b Bench) Touching(contacts []geom.Pair) string {
	var bodies []string
	for _, id := range b.listContactPieces(contacts) {
		bodies = append(bodies, b.Bodies[id])
	}
	if len(bodies) == 0 {
		return "It touches nothing."
	}
	return "It touches the " + strings.Join(slices.Compact(bodies), " and the ") + "."
}

// Show draws top and side views of part in the case, and highlights the pieces in contacts. It
// registers both views with h, so that part is draggable in each.
func (b Bench) Show(h *figures.Handles, part geom.AABB, contacts []geom.Pair) *figures.Panels {
	above := drawAssemblyCase(figures.Above(nil)).View(-2, -2, 46, 38).Size(300, 300).Title("From above")
	side := drawAssemblyCase(figures.Side(nil)).View(-2, -3, 46, 20).Size(300, 300).Title("From the side")
	for _, s := range []*figures.Sketch{above, side} {
		for _, id := range b.listContactPieces(contacts) {
			s.Box(b.Pieces[id], figures.Found)
		}
		h.On(s).Box(part, figures.Focus).Bold()
	}
	above.Text(11, 28, "cooler", figures.Plain).Small().Text(33, 9, "drives", figures.Plain).Small().
		Text(23, 27, "memory slot", figures.Plain).Small().AlignLeft().Text(11, 13, "card slot", figures.Plain).Small()
	return figures.Beside(above, side).Legend(figures.Focus, "in the hand").Legend(figures.Found, "pieces in contact").
		Alt("A part and the case, from above and from the side.")
}
