package leafsplit

import "example.com/broadphase/reference/geom"

// Split is a midpoint split on the longest axis: it distributes full and newcomer between two leaves.
func Split(boxes []geom.AABB, full [4]int32, newcomer int32) (upper, lower []int32) {
	bounds, axis := boxes[newcomer], geom.X
	for _, i := range full {
		bounds = bounds.Union(boxes[i])
	}
	for candidate := range 3 {
		if bounds.Extent(candidate) > bounds.Extent(axis) {
			axis = candidate
		}
	}
	isAbove := func(i int32) bool { return boxes[i].Centre()[axis] > bounds.Centre()[axis] }
	for _, i := range full {
		if isAbove(i) {
			upper = append(upper, i)
		} else {
			lower = append(lower, i)
		}
	}
	if len(upper) == 0 || (len(lower) > 0 && isAbove(newcomer)) {
		return append(upper, newcomer), lower
	}
	return upper, append(lower, newcomer)
}
