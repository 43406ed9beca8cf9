package mortonsplit

import (
	"math/bits"
	"sort"
)

// Split returns how many of the sorted codes go to the first child.
func Split(codes []uint64) int {
	differingBits := codes[0] ^ codes[len(codes)-1]
	if differingBits == 0 {
		return len(codes) / 2
	}
	bit := bits.Len64(differingBits) - 1
	return sort.Search(len(codes), func(i int) bool { return codes[i]>>bit&1 == 1 })
}
