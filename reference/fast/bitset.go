package fast

import (
	"iter"
	"math/bits"
)

// A bitset is a set of non-negative indices, with one bit for each. The zero value is the empty set.
type bitset[Index ~int32] struct {
	words []uint64
	count int
}

func (s *bitset[Index]) has(i Index) bool {
	word := uint(uint32(i) / 64)
	return word < uint(len(s.words)) && s.words[word]>>(uint32(i)%64)&1 == 1
}

func (s *bitset[Index]) add(i Index) {
	if s.has(i) {
		return
	}
	word := uint32(i) / 64
	if missingWords := int(word) + 1 - len(s.words); missingWords > 0 {
		s.words = append(s.words, make([]uint64, missingWords)...)
	}
	s.words[word] |= 1 << (uint32(i) % 64)
	s.count++
}

// all returns an iterator over the indices in s, in ascending order.
func (s *bitset[Index]) all() iter.Seq[Index] {
	return func(yield func(Index) bool) {
		for i, word := range s.words {
			for ; word != 0; word &= word - 1 { // clears the lowest set bit
				if !yield(Index(64*i + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

func (s *bitset[Index]) clear() {
	if s.count > 0 {
		clear(s.words)
		s.count = 0
	}
}
