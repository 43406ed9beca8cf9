package lanemask

import (
	"math/bits"

	"example.com/broadphase/exercises/06-capstone/lane-mask/given"
	"example.com/broadphase/reference/geom"
)

// Hits returns a mask with bit k set if k ≥ from and box overlaps lane k.
func Hits(box geom.AABB, node *given.Node, from int) uint8 {
	mask := uint8(0xff) << from
	for axis := range 3 {
		mask &= compareLessOrEqual(&node.Min[axis], broadcast(box.Max[axis]))
		mask &= compareLessOrEqual(broadcast(box.Min[axis]), &node.Max[axis])
	}
	return mask
}

// broadcast and compareLessOrEqual each emulate one SIMD instruction.
func broadcast(v float32) *[8]float32 { return &[8]float32{v, v, v, v, v, v, v, v} }

func compareLessOrEqual(a, b *[8]float32) (mask uint8) {
	for k := range 8 {
		if a[k] <= b[k] {
			mask |= 1 << k
		}
	}
	return mask
}

// Lanes returns the set bits of mask, from the lowest up.
func Lanes(mask uint8) []int {
	var lanes []int
	for ; mask != 0; mask &= mask - 1 {
		lanes = append(lanes, bits.TrailingZeros8(mask))
	}
	return lanes
}
