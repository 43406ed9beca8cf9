package sectors

import (
	"math"
	"slices"

	"example.com/broadphase/reference/geom"
)

// Unused is the coordinate at which [FitPlanes] disables a plane that saves no
// tests. Every box is on its low side.
const Unused = math.MaxFloat32

// FitPlanes chooses the planes of an [ExactGrid] by median split, for scenes without a camera.
//
// Each plane passes through the median centre of a sample of boxes. It is used only
// if it reduces the test count, which a plane that intersects most boxes does not.
// The grid therefore never makes more tests than brute force. The cost is O(n).
func FitPlanes(boxes []geom.AABB) geom.Vec3 {
	planes := geom.V(Unused, Unused, Unused)
	if len(boxes) == 0 {
		return planes
	}
	minTestCount := countPairTests(boxes, planes)
	for axis := range 3 {
		candidate := planes
		candidate[axis] = estimateMedianCentre(boxes, axis)
		if testCount := countPairTests(boxes, candidate); testCount < minTestCount {
			planes = candidate
			minTestCount = testCount
		}
	}
	return planes
}

// countPairTests returns the number of tests that [ExactGrid.Pairs] makes with planes.
func countPairTests(boxes []geom.AABB, planes geom.Vec3) (testCount int64) {
	for _, n := range computeListLengths(boxes, planes) {
		testCount += int64(n) * int64(n-1) / 2
	}
	return testCount
}

// estimateMedianCentre returns the median centre on axis of a sample of boxes.
// Unlike the mean, the median is robust to outliers.
func estimateMedianCentre(boxes []geom.AABB, axis int) float32 {
	var buffer [255]float32
	sample := buffer[:min(len(boxes), len(buffer))]
	for i := range sample {
		sample[i] = boxes[i*len(boxes)/len(sample)].Centre()[axis]
	}
	slices.Sort(sample)
	return sample[(len(sample)-1)/2]
}
