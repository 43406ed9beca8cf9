// Package bitonic implements Batcher's bitonic sorting network, as used in Liu and
// Yang's paper on collision detection for virtual laboratories (§2.3 and §3.2).
//
// A sorting network is a fixed sequence of compare-exchange operations, independent
// of the key values. The operations form stages in which no key is used twice, so
// any number of workers can run one stage in parallel.
//
// Sorting n = 2^k keys requires k(k+1)/2 stages of n/2 comparisons. That is
// O(n log² n) work; the paper's O(n log n) is the cost of one [Merge]. The sort is
// not stable, so encode any tie-breaker in the key, as the paper does.
package bitonic

// IsBitonic reports whether keys ascend and then descend, or are a cyclic rotation
// of such a sequence (§2.3). Either part may be empty, and adjacent keys may be
// equal. Equivalently, the cyclic sequence has at most one peak. It costs O(n).
func IsBitonic(keys []uint64) bool {
	peakCount := 0
	isRising := false
	// The first pass over keys only initialises isRising for the wraparound.
	for i := range 2 * len(keys) {
		current, next := keys[i%len(keys)], keys[(i+1)%len(keys)]
		if current == next {
			continue
		}
		if isRising && next < current && i >= len(keys) {
			peakCount++
		}
		isRising = current < next
	}
	return peakCount <= 1
}

// Split is the bitonic split (half-cleaner) of Batcher's theorem (§3.2): a
// compare-exchange of keys[i] and keys[i+n/2] for each i in the first half.
// If keys is bitonic and of even length n, then afterwards
//
//	low and high are both bitonic, and max(low) ≤ min(high).
//
// low and high are subslices of keys. Split makes n/2 comparisons.
func Split(keys []uint64) (low, high []uint64) {
	low, high = keys[:len(keys)/2], keys[len(keys)/2:]
	for i := range low {
		if low[i] > high[i] {
			low[i], high[i] = high[i], low[i]
		}
	}
	return low, high
}

// Merge is the bitonic merge: it sorts keys by recursive [Split] (§2.3). keys must be
// bitonic, and its length n a power of two. It makes log₂ n rounds of n/2 comparisons.
func Merge(keys []uint64) {
	if len(keys) > 1 {
		low, high := Split(keys)
		Merge(low)
		Merge(high)
	}
}
