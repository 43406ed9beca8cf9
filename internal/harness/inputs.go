package harness

import (
	"math"
	"math/rand/v2"
	"slices"

	"example.com/broadphase/reference/geom"
)

// Crowd is an item count that overflows a byte and any small fixed-size array.
const Crowd = 270

// CrowdCPU is the CPU limit for a case in which [Crowd] boxes all overlap. It suffices for a
// correct answer that does a linear search for duplicates before it appends each pair.
const CrowdCPU = 3 * DefaultCPU

// SmallBox returns a random box with integer coordinates: Min is in [−maxOffset, maxOffset]
// and each extent is in [0, 4]. Such boxes often touch or are degenerate, and are easy to read in a
// failure message.
func SmallBox(rng *rand.Rand, maxOffset int) (b geom.AABB) {
	for axis := range 3 {
		b.Min[axis] = float32(rng.IntN(2*maxOffset+1) - maxOffset)
		b.Max[axis] = b.Min[axis] + float32(rng.IntN(5))
	}
	return b
}

// SmallBoxes generates n random boxes with [SmallBox].
func SmallBoxes(rng *rand.Rand, n, maxOffset int) []geom.AABB {
	boxes := make([]geom.AABB, n)
	for i := range boxes {
		boxes[i] = SmallBox(rng, maxOffset)
	}
	return boxes
}

// Pile generates [Crowd] small, mutually overlapping boxes from rng.
func Pile(rng *rand.Rand) []geom.AABB {
	boxes := SmallBoxes(rng, Crowd, 2)
	for i, b := range boxes {
		boxes[i] = b.Union(geom.AABB{})
	}
	return boxes
}

// IDs generates n unique ids in random order. Many collide in their lowest 8 or 16 bits.
func IDs(rng *rand.Rand, n int) []int {
	bases := []int{0, 1 << 8, 1 << 16, 1<<16 + 1<<8}
	ids := make([]int, n)
	for i := range ids {
		ids[i] = bases[i%4] + i/4%256 + i/1024*512
	}
	return Shuffled(rng, ids)
}

// Keys generates n keys near the boundary values at which a narrower integer, a signed integer or a
// float overflows or loses precision. With probability 1/2 all keys are near the same boundary.
func Keys(rng *rand.Rand, n int) []uint64 {
	boundaries := []uint64{2, 1 << 8, 1 << 31, 1 << 32, 1 << 53, 1 << 63, math.MaxUint64 - 1}
	if rng.IntN(2) == 0 {
		boundaries = Shuffled(rng, boundaries)[:1]
	}
	keys := make([]uint64, n)
	for i := range keys {
		keys[i] = boundaries[rng.IntN(len(boundaries))] - 2 + rng.Uint64N(4)
	}
	return keys
}

// Shuffled returns a copy of items in random order.
func Shuffled[E any](rng *rand.Rand, items []E) []E {
	items = slices.Clone(items)
	rng.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}
