package witness

import (
	"math/rand/v2"

	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
)

// Witness returns at most 8 boxes on which suspect is wrong, or nil.
func Witness(suspect func(boxes []geom.AABB) []geom.Pair) []geom.AABB {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		boxes := make([]geom.AABB, 8)
		for i := range boxes {
			for axis := range 3 {
				boxes[i].Min[axis] = float32(rng.IntN(7) - 3)
				boxes[i].Max[axis] = boxes[i].Min[axis] + float32(rng.IntN(4))
			}
		}
		boxes[0] = boxes[rng.IntN(8)]
		if missing, extra := geom.DiffPairs(suspect(boxes), brute.Pairs(boxes)); len(missing)+len(extra) > 0 {
			return boxes
		}
	}
	return nil
}
