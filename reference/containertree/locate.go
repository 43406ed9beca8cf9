package containertree

import (
	"math"

	"example.com/broadphase/reference/geom"
)

// A QuadRange is a rectangle of leaves, given by the quad numbers of two corners.
type QuadRange struct{ First, Last int }

// Single reports whether r contains exactly one leaf.
func (r QuadRange) Single() bool { return r.First == r.Last }

// GetQuadNumbers returns the leaves that contain box.Min and box.Max, in O(1)
// (§3.3.12). box overlaps the rectangle of leaves with those corners, not every
// leaf whose number lies between the two (B-E15).
func (l *Layout) GetQuadNumbers(box geom.AABB) QuadRange {
	return QuadRange{
		First: l.QuadNumber(l.strip(box.Min, geom.Z), l.strip(box.Min, geom.X)),
		Last:  l.QuadNumber(l.strip(box.Max, geom.Z), l.strip(box.Max, geom.X)),
	}
}

// strip returns the grid index of p on axis: the column for x, or the row for z.
// The index is clamped, so that a box outside the root still maps to a leaf
// (B-E8). Clamping precedes the conversion to int, which could otherwise overflow.
func (l *Layout) strip(p geom.Vec3, axis int) int {
	distance := float64(p[axis]) - float64(l.config.Origin[axis])
	if index := distance / float64(l.config.ContainerLength); index > 0 {
		return int(min(index, float64(l.NumEdgeNodes()-1)))
	}
	return 0
}

// EachQuad calls visit with the quad number of each leaf in r, in row-major order.
func (l *Layout) EachQuad(r QuadRange, visit func(quad int)) {
	firstRow, firstColumn := l.RowAndColumn(r.First)
	lastRow, lastColumn := l.RowAndColumn(r.Last)
	for row := firstRow; row <= lastRow; row++ {
		for column := firstColumn; column <= lastColumn; column++ {
			visit(l.QuadNumber(row, column))
		}
	}
}

// GetNodeNumber returns the lowest common ancestor of r's two corner leaves, which
// is the smallest node that encloses r (§3.3.13). Shifting a path right by two
// bits yields the parent's path, so both paths are shifted until they are equal.
// It costs O(TreeDepth).
func (l *Layout) GetNodeNumber(r QuadRange) int {
	a, b := l.quadLut[r.First], l.quadLut[r.Last]
	depth := l.config.TreeDepth
	for a != b {
		a >>= 2
		b >>= 2
		depth--
	}
	return a + l.depthOffsets[depth]
}

// CalculateNodeNumbers appends to dst the nodes that box overlaps, in level order
// (§3.3.14). The document's version is a stub that returns all nodes (B-E5).
//
// Each level towards the root halves the row and column indices of the rectangle
// that box overlaps. The cost is O(TreeDepth) per appended node.
func (l *Layout) CalculateNodeNumbers(box geom.AABB, dst []int) []int {
	r := l.GetQuadNumbers(box)
	firstRow, firstColumn := l.RowAndColumn(r.First)
	lastRow, lastColumn := l.RowAndColumn(r.Last)
	for depth := range l.config.TreeDepth + 1 {
		shift := l.config.TreeDepth - depth
		for row := firstRow >> shift; row <= lastRow>>shift; row++ {
			for column := firstColumn >> shift; column <= lastColumn>>shift; column++ {
				dst = append(dst, encodeMortonPath(row, column, depth)+l.depthOffsets[depth])
			}
		}
	}
	return dst
}

// GetNodeBoundingBox returns the AABB of node, unbounded in y (§3.3.17). It decodes
// the node's path, selecting one quadrant per level, in O(TreeDepth). A node on the
// root's boundary also stores the entities beyond that boundary.
func (l *Layout) GetNodeBoundingBox(node int) geom.AABB {
	depth := l.NodeDepth(node)
	path := node - l.depthOffsets[depth]
	x, z := float64(l.config.Origin[geom.X]), float64(l.config.Origin[geom.Z])
	size := float64(l.config.ContainerLength) * float64(l.NumEdgeNodes())
	for level := depth - 1; level >= 0; level-- {
		child := (path >> (2 * level)) & 3 // 2·(row bit) + (column bit)
		size /= 2
		x += size * float64(child%2)
		z += size * float64(child/2)
	}
	return geom.Box(
		clampToFloat32(x), -math.MaxFloat32, clampToFloat32(z),
		clampToFloat32(x+size), math.MaxFloat32, clampToFloat32(z+size))
}

// clampToFloat32 returns the finite float32 nearest to v.
func clampToFloat32(v float64) float32 {
	return float32(max(-math.MaxFloat32, min(v, math.MaxFloat32)))
}
