// Package cases defines the test cases of the exercise traversal-direction.
package cases

import (
	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/geom"
)

// rows are the fixed cases. Rows with the same name form one case.
// Each input appears twice, with the children in both orders.
var rows = []struct {
	name                           string
	child0, child1, target         geom.AABB
	expectedNearer, expectedLarger int
}{
	{"equal children, and a target beside one",
		geom.Box(0, 0, 0, 2, 1, 1), geom.Box(6, 0, 0, 8, 1, 1), geom.Box(4, 0, 0, 5, 1, 1), 1, -1},
	{"equal children, and a target beside one",
		geom.Box(6, 0, 0, 8, 1, 1), geom.Box(0, 0, 0, 2, 1, 1), geom.Box(4, 0, 0, 5, 1, 1), 0, -1},
	{"a target inside one child can be nearer the other's centre",
		geom.Box(0, 0, 0, 8, 1, 1), geom.Box(9, 0, 0, 10, 1, 1), geom.Box(6.5, 0, 0, 7.5, 1, 1), 1, 0},
	{"a target inside one child can be nearer the other's centre",
		geom.Box(9, 0, 0, 10, 1, 1), geom.Box(0, 0, 0, 8, 1, 1), geom.Box(6.5, 0, 0, 7.5, 1, 1), 0, 1},
	{"a target half-way goes to child 0",
		geom.Box(0, 0, 0, 2, 1, 1), geom.Box(6, 0, 0, 8, 1, 1), geom.Box(3, 0, 0, 5, 1, 1), 0, -1},
	{"a target half-way goes to child 0",
		geom.Box(6, 0, 0, 8, 1, 1), geom.Box(0, 0, 0, 2, 1, 1), geom.Box(3, 0, 0, 5, 1, 1), 0, -1},
	{"a target half-way goes to child 0",
		geom.Box(0, 0, 0, 2, 1, 1), geom.Box(6, 0, 0, 8, 1, 1), geom.Box(3.0001, 0, 0, 5.0001, 1, 1), 1, -1},
	{"a target half-way goes to child 0",
		geom.Box(6, 0, 0, 8, 1, 1), geom.Box(0, 0, 0, 2, 1, 1), geom.Box(3.0001, 0, 0, 5.0001, 1, 1), 0, -1},
	{"a target half-way goes to child 0",
		geom.Box(0, 0, 0, 2, 1, 1), geom.Box(6, 0, 0, 8, 1, 1), geom.Box(2.9999, 0, 0, 4.9999, 1, 1), 0, -1},
	{"a target half-way goes to child 0",
		geom.Box(6, 0, 0, 8, 1, 1), geom.Box(0, 0, 0, 2, 1, 1), geom.Box(2.9999, 0, 0, 4.9999, 1, 1), 1, -1},
	{"exactly three times the volume is balanced",
		geom.Box(0, 0, 0, 3, 1, 1), geom.Box(6, 0, 0, 7, 1, 1), geom.Box(8, 0, 0, 9, 1, 1), 1, -1},
	{"exactly three times the volume is balanced",
		geom.Box(6, 0, 0, 7, 1, 1), geom.Box(0, 0, 0, 3, 1, 1), geom.Box(8, 0, 0, 9, 1, 1), 0, -1},
	{"exactly three times the volume is balanced",
		geom.Box(0, 0, 0, 3.0001, 1, 1), geom.Box(6, 0, 0, 7, 1, 1), geom.Box(8, 0, 0, 9, 1, 1), 1, 0},
	{"exactly three times the volume is balanced",
		geom.Box(6, 0, 0, 7, 1, 1), geom.Box(0, 0, 0, 3.0001, 1, 1), geom.Box(8, 0, 0, 9, 1, 1), 0, 1},
	{"exactly three times the volume is balanced",
		geom.Box(0, 0, 0, 2.9999, 1, 1), geom.Box(6, 0, 0, 7, 1, 1), geom.Box(8, 0, 0, 9, 1, 1), 1, -1},
	{"exactly three times the volume is balanced",
		geom.Box(6, 0, 0, 7, 1, 1), geom.Box(0, 0, 0, 2.9999, 1, 1), geom.Box(8, 0, 0, 9, 1, 1), 0, -1},
	{"twice as long each way is eight times the volume",
		geom.Box(0, 0, 0, 2, 2, 2), geom.Box(0, 0, 5, 1, 1, 6), geom.Box(0, 0, 7, 1, 1, 8), 1, 0},
	{"twice as long each way is eight times the volume",
		geom.Box(0, 0, 5, 1, 1, 6), geom.Box(0, 0, 0, 2, 2, 2), geom.Box(0, 0, 7, 1, 1, 8), 0, 1},
	{"two flat children are balanced",
		geom.Box(0, 0, 0, 9, 0, 9), geom.Box(10, 0, 0, 11, 0, 1), geom.Box(12, 0, 0, 13, 1, 1), 1, -1},
	{"two flat children are balanced",
		geom.Box(10, 0, 0, 11, 0, 1), geom.Box(0, 0, 0, 9, 0, 9), geom.Box(12, 0, 0, 13, 1, 1), 0, -1},
	// If only one child is flat, the other child fails the balance test.
	{"two flat children are balanced",
		geom.Box(0, 0, 0, 9, 0, 9), geom.Box(10, 0, 0, 11, 1, 1), geom.Box(12, 0, 0, 13, 1, 1), 1, 1},
	{"two flat children are balanced",
		geom.Box(10, 0, 0, 11, 1, 1), geom.Box(0, 0, 0, 9, 0, 9), geom.Box(12, 0, 0, 13, 1, 1), 0, 0},
}

type directionFunc = func(child0, child1, target geom.AABB) (nearer, larger int)

// Table returns the fixed cases, then the random case.
func Table(direction directionFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			checkDirection(t, direction, row.child0, row.child1, row.target, row.expectedNearer, row.expectedLarger)
		})
	}
	return append(cases, harness.Case{Name: "random boxes agree with the reference", Run: func(t *harness.T) {
		rng := t.Rand()
		for _, transform := range harness.Places() {
			for range 400 {
				if boxes := harness.SmallBoxes(rng, 3, 5); !hasTie(boxes[0], boxes[1], boxes[2]) {
					boxes = transform.Boxes(boxes)
					compareWithReference(t, direction, boxes[0], boxes[1], boxes[2])
					compareWithReference(t, direction, boxes[1], boxes[0], boxes[2])
				}
			}
		}
	}})
}

func checkDirection(t *harness.T, direction directionFunc, child0, child1, target geom.AABB, expectedNearer, expectedLarger int) {
	t.Call("Direction(\n  child0 (A): %v\n  child1 (B): %v\n  target (C): %v\n)", child0, child1, target)
	t.Show(harness.Picture{Boxes: []geom.AABB{child0, child1, target}})
	nearer, larger := direction(child0, child1, target)
	if nearer != expectedNearer {
		t.Failf("= %d, %d: nearer is %[1]d, expected %[3]d", nearer, larger, expectedNearer)
	}
	if larger != expectedLarger {
		t.Failf("= %d, %d: larger is %[2]d, expected %d (the volumes are %g and %g)", nearer, larger, expectedLarger, child0.Volume(), child1.Volume())
	}
}

func compareWithReference(t *harness.T, direction directionFunc, child0, child1, target geom.AABB) {
	const firstChild = 2
	tree := aabbtree.Tree{Nodes: []aabbtree.Node{{Child: firstChild}, {}, {Box: child0}, {Box: child1}}}
	nearerNode, _ := tree.TraversalDirection(aabbtree.Root, target, false)
	checkDirection(t, direction, child0, child1, target, int(nearerNode-firstChild), int(aabbtree.ByVolume(child0, child1)))
}

// hasTie reports whether rounding could decide which of a and b is nearer, or whether
// either fails the balance test.
func hasTie(a, b, target geom.AABB) bool {
	toA, toB := a.Centre().Sub(target.Centre()), b.Centre().Sub(target.Centre())
	minVolume, maxVolume := min(a.Volume(), b.Volume()), max(a.Volume(), b.Volume())
	return toA.Dot(toA) == toB.Dot(toB) || maxVolume > 0 && maxVolume == 3*minVolume
}
