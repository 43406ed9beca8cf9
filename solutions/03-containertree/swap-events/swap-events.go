package swapevents

import (
	"example.com/broadphase/exercises/03-containertree/swap-events/given"
	"example.com/broadphase/reference/geom"
)

// Resort sorts ends in place, and returns the pairs that began and ceased to overlap. It is
// incremental sweep and prune: an insertion sort in which each swap of a start and an end
// updates one pair. The cost is O(n + s) for n ends and s swaps.
func Resort(ends []given.End) (gained, lost []geom.Pair) {
	overlapDeltas := map[geom.Pair]int{}
	for i := range ends {
		for j := i; j > 0 && ends[j].Before(ends[j-1]); j-- {
			current, previous := ends[j], ends[j-1]
			ends[j-1], ends[j] = current, previous
			switch pair := geom.MakePair(current.ID, previous.ID); {
			case current.IsStart && !previous.IsStart:
				overlapDeltas[pair]++
			case !current.IsStart && previous.IsStart:
				overlapDeltas[pair]--
			}
		}
	}
	for pair, delta := range overlapDeltas {
		if delta > 0 {
			gained = append(gained, pair)
		} else if delta < 0 {
			lost = append(lost, pair)
		}
	}
	return gained, lost
}
