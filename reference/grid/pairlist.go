package grid

import (
	"slices"

	"example.com/broadphase/reference/geom"
)

const pairsPerBlock = 512

// A pairList is a chunked array of the pairs that one worker has found. It grows by
// whole blocks, so it never copies. A slice grown by append to the millions of pairs
// of a dense scene would produce four times its size in garbage.
type pairList struct {
	blocks    []*[pairsPerBlock][2]int32
	pairCount int
}

// reuseBlocks returns an empty list that reuses the blocks of l.
func (l *pairList) reuseBlocks() pairList { return pairList{blocks: l.blocks} }

func (l *pairList) add(a, b int) {
	if l.pairCount == len(l.blocks)*pairsPerBlock {
		l.blocks = append(l.blocks, new([pairsPerBlock][2]int32))
	}
	*l.getPair(l.pairCount) = [2]int32{int32(a), int32(b)}
	l.pairCount++
}

func (l *pairList) getPair(i int) *[2]int32 { return &l.blocks[i/pairsPerBlock][i%pairsPerBlock] }

// appendTo appends the pairs to dst in insertion order.
func (l *pairList) appendTo(dst []geom.Pair) []geom.Pair {
	dst = slices.Grow(dst, l.pairCount)
	for i := range l.pairCount {
		pair := l.getPair(i)
		dst = append(dst, geom.MakePair(int(pair[0]), int(pair[1])))
	}
	return dst
}
