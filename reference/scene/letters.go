package scene

import (
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

// Letters returns the six boxes, A to F, of every chapter's worked example. Three
// pairs overlap: A and B with positive volume, C and D by touching, and D and E. E
// and F overlap in the xz projection, but are separated on the y axis.
func Letters() []geom.AABB {
	return []geom.AABB{
		geom.Box(1, 0, 1, 5, 2, 4),    // A
		geom.Box(4, 1, 3, 7, 3, 6),    // B
		geom.Box(2, 0, 8, 6, 2, 11),   // C
		geom.Box(6, 0, 9, 11, 1, 12),  // D
		geom.Box(10, 0, 5, 13, 2, 10), // E
		geom.Box(12, 4, 2, 15, 5, 6),  // F
	}
}

// Letter returns the display label of id: A to Z for the first 26 ids, and
// otherwise the decimal number.
func Letter(id int) string { return trace.Letter(id) }

// Spell formats each pair as the labels of its ids, such as "AB".
func Spell(pairs []geom.Pair) []string {
	names := make([]string, len(pairs))
	for i, p := range pairs {
		names[i] = Letter(p.A) + Letter(p.B)
	}
	return names
}
