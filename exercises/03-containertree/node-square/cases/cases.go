// Package cases defines the test cases of the exercise node-square.
package cases

import (
	"slices"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/containertree"
	"example.com/broadphase/reference/geom"
)

// rows are the fixed cases. Rows with the same name form one case.
var rows = []struct {
	name     string
	node     int
	edge     float32
	expected nodeSquare // x, z, size
}{
	{"the root is the whole world", 0, 64, nodeSquare{0, 0, 64}},
	{"its four children", 1, 64, nodeSquare{0, 0, 32}},
	{"its four children", 2, 64, nodeSquare{32, 0, 32}},
	{"its four children", 3, 64, nodeSquare{0, 32, 32}},
	{"its four children", 4, 64, nodeSquare{32, 32, 32}},
	{"nodes at depth 2", 14, 64, nodeSquare{16, 32, 16}},
	{"nodes at depth 2", 7, 64, nodeSquare{0, 16, 16}},
	{"nodes at depth 2", 18, 64, nodeSquare{48, 32, 16}},
	{"the first and last node of each depth", 5, 256, nodeSquare{0, 0, 64}},
	{"the first and last node of each depth", 20, 256, nodeSquare{192, 192, 64}},
	{"the first and last node of each depth", 21, 256, nodeSquare{0, 0, 32}},
	{"the first and last node of each depth", 84, 256, nodeSquare{224, 224, 32}},
	{"the first and last node of each depth", 85, 256, nodeSquare{0, 0, 16}},
	{"the first and last node of each depth", 340, 256, nodeSquare{240, 240, 16}},
	{"the first and last node of each depth", 341, 256, nodeSquare{0, 0, 8}},
	{"the first and last node of each depth", 1364, 256, nodeSquare{248, 248, 8}},
	{"the first and last node of each depth", 1365, 256, nodeSquare{0, 0, 4}},
	{"the first and last node of each depth", 5460, 256, nodeSquare{252, 252, 4}},
	{"the first and last node of each depth", 87381, 256, nodeSquare{0, 0, 0.5}},
	{"the first and last node of each depth", 349524, 256, nodeSquare{255.5, 255.5, 0.5}},
}

// A nodeSquare is the minimum corner and the edge length of a node.
type nodeSquare struct{ x, z, size float32 }

type squareFunc = func(node int, edge float32) (x, z, size float32)

// Table returns the fixed cases, then the random case.
func Table(answer squareFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkSquare(t, answer, row.node, row.edge, row.expected) })
	}
	return harness.AppendRow(cases, "random nodes down to depth 9", func(t *harness.T) {
		rng := t.Rand()
		nodes := rng.Perm(5461)[:200] // nodes of depth 0 to 6
		slices.Sort(nodes)
		compareWithReference(t, answer, 6, 96, nodes)
		for _, edge := range []float32{0.7, 1e-12, 1e30} {
			compareWithReference(t, answer, 6, edge, nodes[:50])
		}
		nodes = []int{5461, 21844, 21845, 87380, 87381, 349524}
		for range 20 {
			nodes = append(nodes, 87381+rng.IntN(1<<18))
		}
		compareWithReference(t, answer, 9, 1000.1, nodes)
	})
}

// compareWithReference checks nodes against the reference's layout of a tree of treeDepth.
func compareWithReference(t *harness.T, answer squareFunc, treeDepth int, edge float32, nodes []int) {
	layout, err := containertree.NewLayout(containertree.Config{ContainerLength: edge / float32(int(1)<<treeDepth), TreeDepth: treeDepth})
	if err != nil {
		panic(err)
	}
	for _, node := range nodes {
		box := layout.GetNodeBoundingBox(node)
		checkSquare(t, answer, node, edge, nodeSquare{box.Min[geom.X], box.Min[geom.Z], float32(box.Extent(geom.X))})
	}
}

// checkSquare compares each result with expected, within a tolerance for rounding.
func checkSquare(t *harness.T, answer squareFunc, node int, edge float32, expected nodeSquare) {
	t.Call("Square(%d, %g)", node, edge)
	x, z, size := answer(node, edge)
	t.Show(harness.Picture{Regions: buildBoxes(nodeSquare{0, 0, edge}), Got: buildBoxes(nodeSquare{x, z, size}), Want: buildBoxes(expected)})
	checkResult := func(name string, actualValue, expectedValue float32) {
		if isClose := max(actualValue-expectedValue, expectedValue-actualValue) <= edge*1e-5; !isClose {
			t.Failf("= %g, %g, %g: %s is %g, expected %g", x, z, size, name, actualValue, expectedValue)
		}
	}
	checkResult("size", size, expected.size)
	checkResult("x", x, expected.x)
	checkResult("z", z, expected.z)
}

// buildBoxes converts s to the box list of a picture.
func buildBoxes(s nodeSquare) []geom.AABB {
	return []geom.AABB{geom.Box(s.x, 0, s.z, s.x+s.size, 1, s.z+s.size)}
}
