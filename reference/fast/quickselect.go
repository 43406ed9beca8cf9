package fast

import "example.com/broadphase/reference/geom"

// A quickselect is the state of a resumable quickselect (Hoare's FIND, like C++'s
// nth_element). It moves the k smallest entries to the front, in any order, in O(n)
// on average. Its loop variables are fields, so that it can pause after any comparison.
//
// Entries before begin are among the k smallest, and entries from end on are not.
// The pivot is at end−1. Entries in [begin, storeIndex) are less than the
// pivot, and entries in [storeIndex, scanIndex) are greater.
type quickselect struct {
	begin, end, targetRank int
	storeIndex, scanIndex  int
}

func (s *quickselect) isDone() bool { return s.targetRank <= s.begin || s.targetRank >= s.end }

// advance makes up to budget comparisons, and returns their number.
func (s *quickselect) advance(entries []sortEntry, budget int) (comparisonCount int) {
	for !s.isDone() && comparisonCount < budget {
		last := s.end - 1
		if s.scanIndex == s.begin {
			pivotIndex := s.begin + choosePivot(entries[s.begin:s.end])
			entries[pivotIndex], entries[last] = entries[last], entries[pivotIndex]
			s.storeIndex = s.begin
		}
		n := min(last-s.scanIndex, budget-comparisonCount)
		s.storeIndex = partitionEntries(entries[:s.scanIndex+n], s.storeIndex, s.scanIndex, entries[last])
		s.scanIndex += n
		comparisonCount += n
		if s.scanIndex < last {
			break
		}
		entries[s.storeIndex], entries[last] = entries[last], entries[s.storeIndex]
		if s.storeIndex < s.targetRank {
			s.begin = s.storeIndex + 1
		} else {
			s.end = s.storeIndex
		}
		s.scanIndex = s.begin
	}
	return comparisonCount
}

// choosePivot returns the index of a median-of-three pivot. A Fibonacci hash selects
// the three, so that no regular arrangement of boxes causes bad pivots repeatedly.
func choosePivot(entries []sortEntry) int {
	n := uint64(len(entries))
	hash := (uint64(entries[0].primRefIndex()) + n) * 0x9e3779b97f4a7c15
	// Each index uses 21 bits of hash as a fixed-point fraction of n.
	const scale = 1 << 21
	i := (hash >> 43) * n / scale
	j := (hash >> 22 % scale) * n / scale
	k := (hash % scale) * n / scale
	a, b, c := entries[i], entries[j], entries[k]
	if (a < b) == (b < c) { // b is the median
		i = j
	}
	if (a < c) == (c < b) { // c is the median
		i = k
	}
	return int(i)
}

// partitionEntries continues a branchless Lomuto partition over entries[scanIndex:], and
// returns the new storeIndex. It swaps every entry unconditionally, which is
// cheaper than a branch that is mispredicted half of the time.
func partitionEntries(entries []sortEntry, storeIndex, scanIndex int, pivot sortEntry) int {
	for i := scanIndex; i < len(entries); i++ {
		e := entries[i]
		entries[i] = entries[storeIndex]
		entries[storeIndex] = e
		storeIndex += int(geom.Bit(e < pivot))
	}
	return storeIndex
}
