package buildsplit

import "example.com/broadphase/reference/geom"

// Divide is a midpoint split on the axis of greatest variance: it distributes run between child 0 and
// child 1.
func Divide(boxes []geom.AABB, run []int32) (first, second []int32) {
	axis, bounds := geom.X, boxes[run[0]]
	for candidate := range 3 {
		if sumSquaredDeviations(boxes, run, candidate) > sumSquaredDeviations(boxes, run, axis) {
			axis = candidate
		}
	}
	for _, i := range run {
		bounds = bounds.Union(boxes[i])
	}
	for _, i := range run {
		if boxes[i].Centre()[axis] > bounds.Centre()[axis] {
			first = append(first, i)
		} else {
			second = append(second, i)
		}
	}
	if len(first) == 0 || len(second) == 0 {
		return run[:len(run)/2], run[len(run)/2:]
	}
	return first, second
}

// sumSquaredDeviations returns the variance of the centres of run on axis, times len(run).
func sumSquaredDeviations(boxes []geom.AABB, run []int32, axis int) (squares float64) {
	mean := 0.0
	for _, i := range run {
		mean += float64(boxes[i].Centre()[axis])
	}
	mean /= float64(len(run))
	for _, i := range run {
		d := float64(boxes[i].Centre()[axis]) - mean
		squares += d * d
	}
	return squares
}
