// Package cases defines the test cases of the exercise miss-chance.
package cases

import (
	"math"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/sectors"
)

// rows are the fixed cases. Rows with the same name form one case.
var rows = []struct {
	name     string
	a, b     geom.Vec3
	jitter   float32
	expected float64
}{
	{"centres apart on one axis", geom.V(-1, 15, 15), geom.V(1, 15, 15), 10, 0.1},
	{"centres apart on one axis", geom.V(15, 4, 15), geom.V(15, 7, 15), 10, 0.15},
	{"centres apart on one axis", geom.V(1, 2, 3), geom.V(1, 2, 3), 10, 0},
	{"the first centre may be the higher", geom.V(15, 15, 3), geom.V(15, 15, -2), 10, 0.25},
	{"centres apart on all three axes", geom.V(-2, -2, -2), geom.V(2, 3, 4), 10, 0.58}, // 1 − 0.8 × 0.75 × 0.7
	{"centres partly or wholly beyond the planes' range", geom.V(8, 0, 15), geom.V(14, 4, 15), 10, 0.28},
	{"centres partly or wholly beyond the planes' range", geom.V(-13, 0, 0), geom.V(-9, 0, 0), 10, 0.05},
	{"centres partly or wholly beyond the planes' range", geom.V(12, 0, 0), geom.V(16, 0, 0), 10, 0},
	{"centres partly or wholly beyond the planes' range", geom.V(5, 0, 0), geom.V(1e30, 0, 0), 10, 0.25},
	{"centres either side of the whole range are always parted", geom.V(-11, 0, 0), geom.V(11, 2, 0), 10, 1},
}

type missChanceFunc = func(a, b geom.Vec3, jitter float32) float64

// Table returns the fixed cases, then the random case.
func Table(missChance missChanceFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkMissChance(t, missChance, row.a, row.b, row.jitter, row.expected) })
	}
	return append(cases, harness.Case{Name: "random centres and jitters", Run: func(t *harness.T) {
		rng := t.Rand()
		for _, transform := range harness.Places() {
			for range 200 {
				a := transform.Step(harness.SmallBox(rng, 8).Min)
				point := harness.SmallBox(rng, 8).Min
				jitter := transform.Length(float32(1 + rng.IntN(10)))
				for _, b := range []geom.Vec3{transform.Step(point), transform.Point(point)} {
					checkMissChance(t, missChance, a, b, jitter, sectors.MissProbability(a, b, jitter))
				}
			}
		}
	}})
}

func checkMissChance(t *harness.T, missChance missChanceFunc, a, b geom.Vec3, jitter float32, expected float64) {
	const tolerance = 1e-5
	t.Call("MissChance(%v, %v, %v)", a, b, jitter)
	t.Show(harness.Picture{
		Regions: []geom.AABB{geom.Around(geom.Vec3{}, geom.V(jitter, jitter, jitter))},
		Balls:   []harness.Ball{{Centre: a, Radius: 0.5}, {Centre: b, Radius: 0.5}},
	})
	actual := missChance(a, b, jitter)
	if math.IsNaN(actual) || math.Abs(actual-expected) > tolerance {
		t.Failf("= %.6g, expected %.6g", actual, expected)
	}
}
