package harness

import "example.com/broadphase/reference/geom"

// A Picture is the visualization data of a failing case, which a notebook or a feedback page renders.
// All fields are optional.
type Picture struct {
	Boxes     []geom.AABB // the input boxes, labelled A, B, C...
	Found     []geom.Pair // indices into Boxes: true positives
	Missing   []geom.Pair // false negatives
	Extra     []geom.Pair // false positives
	Regions   []geom.AABB // sectors, cells or nodes behind the boxes
	Balls     []Ball
	Arrows    []Arrow     // rays and motions
	Got, Want []geom.AABB // the actual and the expected result, if the result is boxes

	Rows  []Row
	Trees []Tree
}

// A Ball is a sphere.
type Ball struct {
	Centre geom.Vec3
	Radius float32
}

// An Arrow is a ray or a motion.
type Arrow struct{ From, To geom.Vec3 }

// A Row is an array or a list, drawn cell by cell.
type Row struct {
	Label string
	Cells []string
	Wrong []int // indices into Cells
}

// A Tree is drawn as nodes and links. Nodes[0] is its root.
type Tree struct {
	Label string
	Nodes []Node
}

// A Node is a node of a [Tree]. Its index is greater than that of its parent.
type Node struct {
	Label  string
	Parent int // an index into Nodes; ignored for the root
	Wrong  bool
}

// Planes returns the three axis-aligned planes through point, clipped to bounds, as flat
// boxes for [Picture.Regions].
func Planes(point geom.Vec3, bounds geom.AABB) []geom.AABB {
	planes := []geom.AABB{bounds, bounds, bounds}
	for axis, coordinate := range point {
		planes[axis].Min[axis], planes[axis].Max[axis] = coordinate, coordinate
	}
	return planes
}
