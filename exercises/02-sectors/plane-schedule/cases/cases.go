// Package cases defines the test cases of the exercise plane-schedule.
package cases

import (
	"slices"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/sectors"
)

// rows are the fixed cases. Many schedules are correct, so a row states two properties.
// No plane is further than maxDistance from the camera. In every four consecutive
// frames from firstFrame to lastFrame, any two centres at most gap apart on each axis
// share a sector at least once.
var rows = []struct {
	name                  string
	firstFrame, lastFrame int
	gap, maxDistance      float32
}{
	{"frames 0 to 3, with a gap of 2", 0, 3, 2, 4},
	{"four frames from any early start", 0, 14, 2, 4},
	{"a wide gap", 0, 3, 40, 80},
	{"a narrow gap", 0, 3, 0.25, 0.5},
	{"random gaps, late in the game", 254, 257, 2, 4},
	{"random gaps, late in the game", 65_534, 65_537, 2, 4},
	{"random gaps, late in the game", 16_777_214, 16_777_217, 2, 4}, // the limit of exact integers in float32
}

type planesFunc = func(frame int, gap float32) geom.Vec3

// Table returns the fixed cases, then the random case.
func Table(planes planesFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			for start := row.firstFrame; start+3 <= row.lastFrame; start++ {
				checkFourFrames(t, planes, start, row.gap, row.maxDistance)
			}
		})
	}
	return harness.AppendRow(cases, "random gaps, late in the game", func(t *harness.T) {
		rng := t.Rand()
		for range 50 {
			gap := float32(1 + rng.IntN(20))
			checkFourFrames(t, planes, rng.IntN(1000000), gap, 2*gap)
		}
		for _, transform := range harness.Places() {
			gap := transform.Length(float32(1 + rng.IntN(20)))
			checkFourFrames(t, planes, 1<<25+rng.IntN(1000), gap, 2*gap)
		}
		for start := range 130 { // a schedule with a longer period may fail only where it restarts
			checkFourFrames(t, planes, start, 2, 4)
		}
	})
}

// checkFourFrames checks the planes of the frames start to start+3.
func checkFourFrames(t *harness.T, planes planesFunc, start int, gap, maxDistance float32) {
	const roundingFactor = 1.0005
	bounds := geom.Around(geom.Vec3{}, geom.V(maxDistance, maxDistance, maxDistance).Scale(roundingFactor))
	var schedule []geom.Vec3
	var regions []geom.AABB
	for frame := start; frame < start+4; frame++ {
		t.Call("Planes(%d, %v)", frame, gap)
		actual := planes(frame, gap)
		t.Show(harness.Picture{Regions: []geom.AABB{bounds}, Arrows: []harness.Arrow{{To: actual}}})
		if !bounds.Contains(geom.AABB{Min: actual, Max: actual}) {
			t.Failf("= %v, expected every plane within %v of the camera", actual, maxDistance)
		}
		schedule = append(schedule, actual)
		regions = append(regions, harness.Planes(actual, bounds)...)
	}
	for i, first := range slices.Backward(schedule) { // the reverse order detects state that persists between calls
		t.Call("Planes(%d, %v)", start+i, gap)
		if second := planes(start+i, gap); second != first {
			t.Failf("= %v, and in a later call %v, expected the same planes", first, second)
		}
	}
	if a, b, isFound := findMissedPair(schedule, gap); isFound {
		t.Call("Planes(%d to %d, %v)", start, start+3, gap)
		t.Show(harness.Picture{Regions: regions, Balls: []harness.Ball{{Centre: a, Radius: gap / 8}, {Centre: b, Radius: gap / 8}}})
		t.Failf("= %v\nThese planes separate the centres %v and %v in all four frames, expected one frame in which they share a sector", schedule, a, b)
	}
}

// findMissedPair searches exhaustively for centres that every frame of schedule separates. In the
// worst case a lies on a plane on each axis, and b is gap above a. The search uses slightly less than
// gap, to tolerate rounding.
func findMissedPair(schedule []geom.Vec3, gap float32) (a, b geom.Vec3, isFound bool) {
	for _, fraction := range []float32{0.75, 1023.0 / 1024} { // the more readable counterexample first
		for choice := range 4 * 4 * 4 {
			a = geom.V(schedule[choice%4][geom.X], schedule[choice/4%4][geom.Y], schedule[choice/16][geom.Z])
			b = a.Add(geom.V(gap, gap, gap).Scale(fraction))
			if !slices.ContainsFunc(schedule, func(planes geom.Vec3) bool { return sectors.Sector(a, planes) == sectors.Sector(b, planes) }) {
				return a, b, true
			}
		}
	}
	return a, b, false
}
