package engines

import (
	"iter"
	"math"

	"example.com/broadphase/reference/geom"
)

// Cell stores the integer coordinates of a cell of a uniform grid.
type Cell [3]int32

// maxCellCoordinate is the magnitude to which cell coordinates are clamped.
const maxCellCoordinate = 1 << 30

// CellOf returns the cell that contains p, in a uniform grid of cubes with the
// edge length cellSize.
func CellOf(p geom.Vec3, cellSize float64) (c Cell) {
	for axis, x := range p {
		c[axis] = int32(max(-maxCellCoordinate, min(math.Floor(float64(x)/cellSize), maxCellCoordinate)))
	}
	return c
}

// Bucket is the spatial hash function: it maps a cell of the unbounded grid to one
// of n buckets. The three multipliers are from Teschner et al. (2003).
func (c Cell) Bucket(n int) int {
	hash := uint32(c[0])*73856093 ^ uint32(c[1])*19349663 ^ uint32(c[2])*83492791
	return int(hash % uint32(n))
}

// Block is the inclusive range of cells from minCell to maxCell.
type Block struct{ minCell, maxCell Cell }

// BlockOf returns the range of cells that box overlaps, in a uniform grid of
// cubes with the edge length cellSize.
func BlockOf(box geom.AABB, cellSize float64) Block {
	return Block{CellOf(box.Min, cellSize), CellOf(box.Max, cellSize)}
}

// Size returns the cell count, as a float64 because the count can overflow an int.
func (b Block) Size() float64 {
	size := 1.0
	for axis := range 3 {
		size *= float64(b.maxCell[axis]) - float64(b.minCell[axis]) + 1
	}
	return size
}

// Cells yields each cell of b.
func (b Block) Cells() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for x := b.minCell[0]; x <= b.maxCell[0]; x++ {
			for y := b.minCell[1]; y <= b.maxCell[1]; y++ {
				for z := b.minCell[2]; z <= b.maxCell[2]; z++ {
					if !yield(Cell{x, y, z}) {
						return
					}
				}
			}
		}
	}
}
