package geom

import "slices"

// DiffPairs computes the multiset difference of two lists of pairs, each in any
// order. It returns, sorted, the pairs that actual lacks and those that it has
// in excess. A pair reported twice is extra once. Neither list is modified.
//
// It sorts both lists and merges them, which costs O(k log k) for k pairs.
// The usual case, two long lists of the same pairs, has a linear fast path.
func DiffPairs(actual, expected []Pair) (missing, extra []Pair) {
	if len(actual) >= minFastPathLength && hasSamePairs(actual, expected) {
		return nil, nil
	}
	actual = SortPairs(slices.Clone(actual))
	expected = SortPairs(slices.Clone(expected))
	for len(actual) > 0 && len(expected) > 0 {
		order := actual[0].Compare(expected[0])
		switch {
		case order < 0:
			extra = append(extra, actual[0])
			actual = actual[1:]
		case order > 0:
			missing = append(missing, expected[0])
			expected = expected[1:]
		default:
			actual = actual[1:]
			expected = expected[1:]
		}
	}
	return append(missing, expected...), append(extra, actual...)
}

// The fast path allocates arrays that are indexed by id, so it is slower than
// sorting for short lists and for large ids.
const (
	minFastPathLength = 41
	maxFastPathID     = 1<<16 - 1
)

// hasSamePairs reports whether actual is a permutation of expected, by bucketing
// both lists by A. It costs O(k + the largest id). It also returns false for a
// repeated pair and for an id outside [0, maxFastPathID].
func hasSamePairs(actual, expected []Pair) bool {
	minActual, maxActual := findIDRange(actual)
	minExpected, maxExpected := findIDRange(expected)
	maxID := max(maxActual, maxExpected)
	if len(actual) != len(expected) || min(minActual, minExpected) < 0 || maxID > maxFastPathID {
		return false
	}
	actualHead, actualNext := bucketPairs(actual, maxID)
	expectedHead, expectedNext := bucketPairs(expected, maxID)
	unmatched := make([]int, maxID+1) // unmatched[b] == a+1 while the expected pair (a, b) has no match
	for a := range maxID + 1 {
		for link := expectedHead[a]; link != 0; link = expectedNext[link-1] {
			unmatched[expected[link-1].B] = a + 1
		}
		for link := actualHead[a]; link != 0; link = actualNext[link-1] {
			b := actual[link-1].B
			if unmatched[b] != a+1 {
				return false
			}
			unmatched[b] = 0
		}
	}
	return true
}

// findIDRange returns the smallest interval that contains 0 and every id in pairs.
func findIDRange(pairs []Pair) (minID, maxID int) {
	for _, p := range pairs {
		minID = min(minID, p.A, p.B)
		maxID = max(maxID, p.A, p.B)
	}
	return minID, maxID
}

// bucketPairs builds a singly linked list for each value of A, starting at
// head[A]. A link is an index into pairs plus one, or 0 at the end of a list.
func bucketPairs(pairs []Pair, maxID int) (head, next []int32) {
	head = make([]int32, maxID+1)
	next = make([]int32, len(pairs))
	for i, p := range pairs {
		next[i] = head[p.A]
		head[p.A] = int32(i + 1)
	}
	return head, next
}
