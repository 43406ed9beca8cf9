package grid

import (
	"math"

	"example.com/broadphase/reference/geom"
)

// A Footprint is the enlarged bounding volume with which an object is inserted into
// the grid. It is a rounded box, the points within Radius of a box, so it can also
// be a plain box or a sphere.
//
// The paper inserts an object at its actual size. Only Le Grand's rules need the
// enlargement. Let R be the radius or half extent of the largest object, s the scale
// from object to footprint, and L the cell size. The rules test every overlapping
// pair exactly once if
//
//	L ≥ 2sR        no footprint overlaps three cells on one axis;
//	s ≥ 2          one of the pair overlaps the other's home (√2 for spheres);
//	L ≥ (2 + s)R   cells of one type that the two overlap are the same cell.
//
// No scale suffices for all aspect ratios, so a box is inserted as a [Cube].
type Footprint struct {
	Centre Point
	Half   [3]float64
	Radius float64
}

// Cube returns the smallest concentric cube that contains box, enlarged by scale.
func Cube(box geom.AABB, scale float64) Footprint {
	return newCubeFootprint(&box, scale*computeRadius(&box))
}

// Cubes returns the [Cube] of each of boxes.
func Cubes(boxes []geom.AABB, scale float64) []Footprint {
	cubes := make([]Footprint, len(boxes))
	for i, box := range boxes {
		cubes[i] = Cube(box, scale)
	}
	return cubes
}

// Squares is [Cubes] projected onto the plane y = 0. The grid is then
// two-dimensional and uses four cell types. The projection causes no false negatives.
func Squares(boxes []geom.AABB, scale float64) []Footprint {
	squares := Cubes(boxes, scale)
	for i := range squares {
		squares[i].Centre[geom.Y] = 0
		squares[i].Half[geom.Y] = 0
	}
	return squares
}

// CellSize returns Le Grand's cell size: 1.5 times the width of the widest footprint.
func CellSize(footprints []Footprint) float64 {
	halfExtent := 0.0
	for _, f := range footprints {
		halfExtent = max(halfExtent, max(f.Half[geom.X], f.Half[geom.Y], f.Half[geom.Z])+f.Radius)
	}
	return CellFactor * 2 * halfExtent
}

// computeCellRange returns the cells that contain the corners of f's AABB.
func (f *Footprint) computeCellRange(cellSize float64) (first, last Cell) {
	for axis, c := range f.Centre {
		halfExtent := f.Half[axis] + f.Radius
		first[axis] = computeCellIndex(c-halfExtent, cellSize)
		last[axis] = computeCellIndex(c+halfExtent, cellSize)
	}
	return first, last
}

// overlapsCell reports whether f overlaps c, which must be in f's cell range.
// A sphere may not overlap the corner cells of that range.
func (f *Footprint) overlapsCell(c Cell, cellSize float64) bool {
	if f.Radius == 0 {
		return true
	}
	squaredDistance := 0.0
	for axis, i := range c {
		gap := max(0, math.Abs(f.Centre[axis]-(float64(i)+0.5)*cellSize)-cellSize/2-f.Half[axis])
		squaredDistance += gap * gap
	}
	return squaredDistance <= f.Radius*f.Radius
}

func newCubeFootprint(box *geom.AABB, halfExtent float64) Footprint {
	return Footprint{Centre: computeCentre(box), Half: [3]float64{halfExtent, halfExtent, halfExtent}}
}

func computeCentre(box *geom.AABB) Point {
	middle := func(axis int) float64 { return (float64(box.Min[axis]) + float64(box.Max[axis])) / 2 }
	return Point{middle(geom.X), middle(geom.Y), middle(geom.Z)}
}

// computeRadius returns half the longest edge of box.
func computeRadius(box *geom.AABB) float64 {
	return max(box.Extent(geom.X), box.Extent(geom.Y), box.Extent(geom.Z)) / 2
}

// computePaddedRadius is computeRadius plus an epsilon of 2⁻⁴⁰ times the box's size
// and position, thousands of times the float64 rounding error. The result is positive
// even for a point, and every box lies within 2⁴⁰ such radii of the origin.
func computePaddedRadius(box *geom.AABB) float64 {
	r := computeRadius(box)
	c := computeCentre(box)
	originDistance := math.Abs(c[geom.X]) + math.Abs(c[geom.Y]) + math.Abs(c[geom.Z])
	return r + (r+originDistance)*0x1p-40 + math.SmallestNonzeroFloat32
}
