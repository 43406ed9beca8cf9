// Package cases defines the test cases of the exercise fat-box.
package cases

import (
	"math"
	"math/rand/v2"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/geom"
)

// rows are the fixed cases. Each describes one axis, on which box is [10,11] and the margin is 0.5, and
// is tested on x, y and z in turn. On the other two axes the step is 0, and fat is still valid.
var rows = []struct {
	name          string
	step          float32
	fat, expected interval
}{
	{"an object inside its fat box keeps it", 0, interval{9, 12}, interval{9, 12}},
	{"an object inside its fat box keeps it", 0, interval{9.75, 11.25}, interval{9.75, 11.25}},
	{"a fresh box reaches ahead", 1, interval{7, 10.5}, interval{9.5, 15.5}},
	{"a fresh box reaches ahead", 1, interval{0, 3}, interval{9.5, 15.5}},
	{"a fresh box reaches ahead in the negative direction", -1, interval{10.5, 14}, interval{5.5, 11.5}},
	{"touching the wall is inside, and a hair more is not", 0.25, interval{8, 11}, interval{8, 11}},
	{"touching the wall is inside, and a hair more is not", 0.25, interval{10, 13}, interval{10, 13}},
	{"touching the wall is inside, and a hair more is not", 0.25, interval{8, 10.999999}, interval{9.5, 12.5}},
	{"touching the wall is inside, and a hair more is not", 0.25, interval{10.000001, 13}, interval{9.5, 12.5}},
	{"an object that has stopped gives up its long box", 0, interval{9, 13}, interval{9, 13}},
	{"an object that has stopped gives up its long box", 0, interval{9, 13.125}, interval{9.5, 11.5}},
	{"an object that has stopped gives up its long box", 0, interval{9, 50}, interval{9.5, 11.5}},
	{"an object that has stopped gives up its long box", 0, interval{9, 13.000001}, interval{9.5, 11.5}},
	{"a fast object keeps its long box", -1, interval{2, 12}, interval{2, 12}},
	{"a fast object keeps its long box", -1, interval{0, 12}, interval{0, 12}},
	{"a fast object keeps its long box", -1, interval{-2, 12}, interval{5.5, 11.5}},
}

type (
	interval   struct{ min, max float32 }
	refileFunc = func(fat, box geom.AABB, step geom.Vec3, margin float32) geom.AABB
)

// A refileArguments stores the arguments of one call.
type refileArguments struct {
	fatBox, tightBox geom.AABB
	displacement     geom.Vec3
	margin           float32
}

// Table returns the fixed cases, then the random case.
func Table(refile refileFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			for axis := range 3 {
				in := refileArguments{fatBox: newBox(axis, row.fat, interval{-0.25, 1.5}), tightBox: newBox(axis, interval{10, 11}, interval{0, 1}), margin: 0.5}
				in.displacement[axis] = row.step
				expected := in.fatBox
				if row.expected != row.fat {
					expected = newBox(axis, row.expected, interval{-0.5, 1.5})
				}
				checkRefile(t, refile, in, expected, 1)
			}
		})
	}
	return append(cases, harness.Case{Name: "random flights, near and far", Run: func(t *harness.T) {
		flat := refileArguments{fatBox: geom.Box(0, 0, 0, 6, 0, 1), tightBox: geom.Box(1, 0, 0, 2, 0, 1), displacement: geom.V(1, 0, 0), margin: 0}
		checkRefile(t, refile, flat, flat.fatBox, 1)
		rng := t.Rand()
		for range 20 {
			checkTrajectory(t, refile, rng, geom.Vec3{}, 1)
			checkTrajectory(t, refile, rng, geom.V(-900.1, 70.7, 500.3), 1)
			checkTrajectory(t, refile, rng, geom.Vec3{}, 1.0/(1<<30))
			checkTrajectory(t, refile, rng, geom.Vec3{}, 1<<30)
		}
	}})
}

// newBox returns the box that spans onAxis on axis, and onOtherAxes on the other two.
func newBox(axis int, onAxis, onOtherAxes interval) geom.AABB {
	box := geom.Box(onOtherAxes.min, onOtherAxes.min, onOtherAxes.min, onOtherAxes.max, onOtherAxes.max, onOtherAxes.max)
	box.Min[axis] = onAxis.min
	box.Max[axis] = onAxis.max
	return box
}

// checkTrajectory simulates a random box for ten frames at high speed and ten at low
// speed. scale multiplies all lengths.
func checkTrajectory(t *harness.T, refile refileFunc, rng *rand.Rand, start geom.Vec3, scale float64) {
	transform := harness.Place{Unit: scale}
	in := refileArguments{
		tightBox: transform.Box(harness.SmallBox(rng, 5).Translate(start)),
		margin:   transform.Length(0.1 * float32(1+rng.IntN(4))),
	}
	in.fatBox = in.tightBox
	for frame := range 20 {
		if frame%10 == 0 {
			in.displacement = transform.Step(harness.SmallBox(rng, 9).Min.Scale(0.13 / float32(1+frame)))
		}
		in.tightBox = in.tightBox.Translate(in.displacement)
		excess := in.computeExcessLength()
		if math.Abs(excess) <= 0.01*scale { // rounding could decide the result
			continue
		}
		expected := in.fatBox
		if excess > 0 || !in.fatBox.Contains(in.tightBox) {
			expected = in.computePredictedFatBox()
		}
		checkRefile(t, refile, in, expected, scale)
		in.fatBox = expected
	}
}

// computePredictedFatBox returns the swept AABB of four steps, enlarged by the margin.
func (in refileArguments) computePredictedFatBox() geom.AABB {
	swept := in.tightBox.Union(in.tightBox.Translate(in.displacement.Scale(4)))
	margin := geom.V(in.margin, in.margin, in.margin)
	return geom.AABB{Min: swept.Min.Sub(margin), Max: swept.Max.Add(margin)}
}

// computeExcessLength returns the maximum over the axes of fat's extent minus twice the extent from computePredictedFatBox.
func (in refileArguments) computeExcessLength() float64 {
	fresh := in.computePredictedFatBox()
	excess := math.Inf(-1)
	for axis := range 3 {
		excess = max(excess, in.fatBox.Extent(axis)-2*fresh.Extent(axis))
	}
	return excess
}

// checkRefile requires an unchanged fat box exactly, and a recomputed fat box within a thousandth of scale.
func checkRefile(t *harness.T, refile refileFunc, in refileArguments, expected geom.AABB, scale float64) {
	reason, tolerance := "a fresh box, since fat does not contain box", 1e-3*scale
	if expected == in.fatBox {
		reason, tolerance = "fat, which is still valid", 0
	} else if in.fatBox.Contains(in.tightBox) {
		reason = "a fresh box, since fat is too long"
	}
	t.Call("Refile(fat %v, box %v, step %v, margin %v)", in.fatBox, in.tightBox, in.displacement, in.margin)
	actual := refile(in.fatBox, in.tightBox, in.displacement, in.margin)
	t.Show(harness.Picture{
		Boxes: []geom.AABB{in.tightBox}, Regions: []geom.AABB{in.fatBox}, Got: []geom.AABB{actual}, Want: []geom.AABB{expected},
		Arrows: []harness.Arrow{{From: in.tightBox.Centre(), To: in.tightBox.Centre().Add(in.displacement)}},
	})
	checkCorner := func(field string, actualCorner, expectedCorner geom.Vec3) {
		for axis, difference := range actualCorner.Sub(expectedCorner) {
			if isClose := math.Abs(float64(difference)) <= tolerance; !isClose {
				t.Failf("= %v, expected %v: %s\n%s on %s is %v, expected %v",
					actual, expected, reason, field, geom.AxisName(axis), actualCorner[axis], expectedCorner[axis])
			}
		}
	}
	checkCorner("Min", actual.Min, expected.Min)
	checkCorner("Max", actual.Max, expected.Max)
}
