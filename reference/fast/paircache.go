package fast

import "example.com/broadphase/reference/geom"

// A sleepingPairCache stores the overlapping pairs in which both proxies are sleeping.
// Their overlap cannot change, so no frame searches for them.
type sleepingPairCache struct {
	pairs         []geom.Pair
	reportedCount int             // the length of the prefix of pairs that was cached before the last Changes
	staleIDs      bitset[proxyID] // the proxies that no longer sleep, but may still occur in pairs
}

// evictStalePairs removes the cached pairs of proxies that have woken or been removed.
func (p *Phase) evictStalePairs() {
	c := &p.pairCache
	if c.staleIDs.count == 0 {
		return
	}
	var evicted *[]geom.Pair
	if p.previousFrame != nil {
		evicted = &p.previousFrame.pairs // Changes must test whether the evicted pairs have ended
	}
	reported := removePairs(c.pairs[:c.reportedCount], &c.staleIDs, evicted)
	c.pairs = append(reported, removePairs(c.pairs[c.reportedCount:], &c.staleIDs, nil)...)
	c.reportedCount = len(reported)
	c.staleIDs.clear()
	if isOversized(cap(c.pairs), pairCacheHeadroomFactor*len(c.pairs)) { // for example, after a whole tree has woken
		c.pairs = append([]geom.Pair(nil), c.pairs...)
	}
}

// removePairs deletes the elements of pairs that contain one of ids, and appends them to
// *removed unless removed is nil. It uses swapRemove, so few elements move.
func removePairs(pairs []geom.Pair, ids *bitset[proxyID], removed *[]geom.Pair) []geom.Pair {
	for i := findFirstPair(pairs, ids); i < len(pairs); i += findFirstPair(pairs[i:], ids) {
		if removed != nil {
			*removed = append(*removed, pairs[i])
		}
		pairs = swapRemove(pairs, i)
	}
	return pairs
}

// findFirstPair returns the index of the first pair that contains one of ids, or len(pairs).
// It is not inlined, to avoid register spills in its loop.
//
//go:noinline
func findFirstPair(pairs []geom.Pair, ids *bitset[proxyID]) int {
	set := *ids
	for i, pair := range pairs {
		if set.has(proxyID(pair.A)) || set.has(proxyID(pair.B)) {
			return i
		}
	}
	return len(pairs)
}
