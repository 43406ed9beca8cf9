// Package suggest finds spelling suggestions by edit distance.
package suggest

import (
	"slices"
	"strings"
)

// FindClosest returns the candidate, other than name itself, with the smallest case-insensitive edit
// distance to name. It returns "" if that distance exceeds min(len(name)/3, 2).
func FindClosest(name string, candidates []string) (best string) {
	bestDistance := min(len(name)/3, 2) + 1
	for _, c := range slices.Sorted(slices.Values(candidates)) {
		if d := computeEditDistance(strings.ToLower(name), strings.ToLower(c)); d < bestDistance && c != name {
			best, bestDistance = c, d
		}
	}
	return best
}

// computeEditDistance returns the restricted Damerau-Levenshtein distance between a and b: the number
// of insertions, deletions, substitutions and adjacent transpositions.
func computeEditDistance(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			switch {
			case i == 0 || j == 0:
				d[i][j] = i + j
			case a[i-1] == b[j-1]:
				d[i][j] = d[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-2][j-2])
			default:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-1][j-1])
			}
		}
	}
	return d[len(a)][len(b)]
}
