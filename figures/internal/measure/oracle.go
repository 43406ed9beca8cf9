package measure

import (
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/fast"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// maxBruteForceBoxes is the box count above which the oracle uses package fast in place of brute force.
const maxBruteForceBoxes = 2000

// FindExpectedPairs returns the overlapping pairs of boxes.
func FindExpectedPairs(boxes []geom.AABB) ([]geom.Pair, error) {
	if len(boxes) > maxBruteForceBoxes {
		return scene.Still("oracle", boxes).Play(fast.New(1), 0)
	}
	return brute.Pairs(boxes), nil
}
