// Right: it puts the plane midway between two ends, and counts by binary search.

package bestplane

import (
	"math"
	"slices"

	"example.com/broadphase/reference/geom"
)

func BestPlane(boxes []geom.AABB) (best float32) {
	var starts, ends []float32
	for _, b := range boxes {
		starts, ends = append(starts, b.Min[0]), append(ends, b.Max[0])
	}
	slices.Sort(starts)
	slices.Sort(ends)
	events := slices.Compact(slices.Sorted(slices.Values(slices.Concat(starts, ends))))
	minTestCount := math.MaxInt
	for i, event := range events {
		x := (event + events[min(i+1, len(events)-1)]) / 2
		nextX := math.Nextafter32(x, math.MaxFloat32)
		low, _ := slices.BinarySearch(starts, nextX)
		endedCount, _ := slices.BinarySearch(ends, nextX)
		if high := len(ends) - endedCount; low*(low-1)+high*(high-1) <= minTestCount {
			best, minTestCount = x, low*(low-1)+high*(high-1)
		}
	}
	return best
}
