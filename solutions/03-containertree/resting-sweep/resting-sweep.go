package restingsweep

import "example.com/broadphase/reference/geom"

// Sweep returns the overlapping pairs that have an active member, by sweep and prune with two
// open lists. Only an active interval scans the inactive list, so two inactive intervals are
// never compared.
func Sweep(active []bool, ended func(earlier, later int) bool) []geom.Pair {
	var pairs []geom.Pair
	scanList := func(open []int, later int) []int {
		stillOpen := open[:0]
		for _, earlier := range open {
			if !ended(earlier, later) {
				stillOpen = append(stillOpen, earlier)
				pairs = append(pairs, geom.MakePair(earlier, later))
			}
		}
		return stillOpen
	}
	var openActive, openInactive []int
	for later, isActive := range active {
		openActive = scanList(openActive, later)
		if isActive {
			openInactive = scanList(openInactive, later)
			openActive = append(openActive, later)
		} else {
			openInactive = append(openInactive, later)
		}
	}
	return pairs
}
