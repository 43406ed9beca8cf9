// Right: it keeps a running mean in float32, and compares standard deviations.

package buildsplit

import (
	"math"

	"example.com/broadphase/reference/geom"
)

func Divide(boxes []geom.AABB, run []int32) (first, second []int32) {
	axis, maxDeviation, bounds := 0, -1.0, boxes[run[0]]
	for k := range 3 {
		var mean, squares float32
		for n, i := range run {
			c := (boxes[i].Min[k] + boxes[i].Max[k]) / 2
			d := c - mean
			mean += d / float32(n+1)
			squares += d * (c - mean)
			bounds = bounds.Union(boxes[i])
		}
		if deviation := math.Sqrt(float64(squares) / float64(len(run))); deviation > maxDeviation {
			axis, maxDeviation = k, deviation
		}
	}
	cut := bounds.Min[axis] + (bounds.Max[axis]-bounds.Min[axis])/2
	for _, i := range run {
		if boxes[i].Centre()[axis] > cut {
			first = append(first, i)
		} else {
			second = append(second, i)
		}
	}
	if first == nil || second == nil {
		return run[:len(run)/2], run[len(run)/2:]
	}
	return first, second
}
