package geom

import (
	"cmp"
	"fmt"
	"slices"
)

// Pair is an unordered pair of distinct box ids, normalized so that A < B. With
// one representation for each pair, == and map keys compare pairs correctly.
type Pair struct{ A, B int }

// MakePair returns the normalized Pair of ids i and j, given in either order.
func MakePair(i, j int) Pair { return Pair{min(i, j), max(i, j)} }

// Compare orders pairs lexicographically: by A, then by B.
func (p Pair) Compare(q Pair) int {
	if p.A != q.A {
		return cmp.Compare(p.A, q.A)
	}
	return cmp.Compare(p.B, q.B)
}

// String formats p as "(A,B)".
func (p Pair) String() string { return fmt.Sprintf("(%d,%d)", p.A, p.B) }

// SortPairs sorts pairs in place and returns them. It costs O(k log k).
func SortPairs(pairs []Pair) []Pair {
	slices.SortFunc(pairs, Pair.Compare)
	return pairs
}
