package sweepopenlist

import "example.com/broadphase/reference/geom"

// Sweep returns the overlapping pairs among n intervals that are sorted by start, by sweep
// and prune. Each call of ended yields a pair or removes an interval from the open list,
// so there are at most k + n calls for k pairs.
func Sweep(n int, ended func(earlier, later int) bool) []geom.Pair {
	var pairs []geom.Pair
	var open []int
	for later := range n {
		stillOpen := open[:0]
		for _, earlier := range open {
			if ended(earlier, later) {
				continue
			}
			stillOpen = append(stillOpen, earlier)
			pairs = append(pairs, geom.MakePair(earlier, later))
		}
		open = append(stillOpen, later)
	}
	return pairs
}
