package fast

import (
	"math"

	"example.com/broadphase/reference/geom"
)

// lanes is the BVH's branching factor: the number of float32 values in an AVX2 register.
const (
	laneBits = 3
	lanes    = 1 << laneBits
)

// A node stores eight AABBs as a structure of arrays (SoA), so that one SIMD
// instruction loads the same coordinate of all eight.
type node struct{ min, max [3][lanes]float32 }

// rowBytes is the size in bytes of one row of a node: one coordinate of its eight AABBs.
const rowBytes = 4 * lanes

// A level is the array of all nodes at one height of a tree.
type level []node

var (
	inf = float32(math.Inf(1))
	// emptyAABB is the inverted box in unused lanes. It overlaps no box and is the identity of union.
	emptyAABB = geom.Box(inf, inf, inf, -inf, -inf, -inf)
)

func (n *node) getBox(lane int) geom.AABB {
	return geom.Box(n.min[0][lane], n.min[1][lane], n.min[2][lane], n.max[0][lane], n.max[1][lane], n.max[2][lane])
}

func (n *node) setBox(lane int, b *geom.AABB) {
	n.min[0][lane], n.min[1][lane], n.min[2][lane] = b.Min[0], b.Min[1], b.Min[2]
	n.max[0][lane], n.max[1][lane], n.max[2][lane] = b.Max[0], b.Max[1], b.Max[2]
}

// getRow returns the row that starts byteOffset bytes into n.
func (n *node) getRow(byteOffset uint32) *[lanes]float32 {
	if i := byteOffset / rowBytes; i < 3 {
		return &n.min[i]
	}
	return &n.max[byteOffset/rowBytes-3]
}

// emptyNode has emptyAABB in every lane.
var emptyNode = func() (n node) {
	for lane := range lanes {
		n.setBox(lane, &emptyAABB)
	}
	return n
}()

// countNodes returns the number of nodes that store boxCount AABBs.
func countNodes(boxCount int) int { return (boxCount + lanes - 1) / lanes }
