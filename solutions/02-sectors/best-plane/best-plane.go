package bestplane

import (
	"math"
	"slices"

	"example.com/broadphase/reference/geom"
)

// BestPlane returns the x at which one plane leaves the fewest tests.
func BestPlane(boxes []geom.AABB) float32 {
	var starts, ends []float32
	for _, b := range boxes {
		starts, ends = append(starts, b.Min[geom.X]), append(ends, b.Max[geom.X])
	}
	slices.Sort(starts)
	slices.Sort(ends)
	best, minTestCount, low := ends[0], math.MaxInt, 0
	for i, x := range ends { // the cost can fall only where a box ends
		for low < len(starts) && starts[low] <= x {
			low++
		}
		high := len(ends) - 1 - i
		if testCount := low*(low-1)/2 + high*(high-1)/2; testCount < minTestCount {
			best, minTestCount = x, testCount
		}
	}
	return best
}
