package grid

import (
	"fmt"
	"iter"
	"math"

	"example.com/broadphase/reference/geom"
)

// A Point is a position in float64, so that sums and differences of float32
// coordinates cannot overflow.
type Point [3]float64

func newPoint(v geom.Vec3) Point {
	return Point{float64(v[geom.X]), float64(v[geom.Y]), float64(v[geom.Z])}
}

// A Cell is the integer coordinates of one cube of a uniform grid (§1.2).
// Cell c contains the points p with
//
//	c[a]·cellSize ≤ p[a] < (c[a]+1)·cellSize on every axis a.
type Cell [3]int64

// CellOf returns the cell that contains p.
func CellOf(p Point, cellSize float64) Cell {
	return Cell{computeCellIndex(p[geom.X], cellSize), computeCellIndex(p[geom.Y], cellSize), computeCellIndex(p[geom.Z], cellSize)}
}

// computeCellIndex returns floor(x/cellSize); a plain conversion would round towards
// zero. The result is clamped, so the outermost cells extend to infinity.
func computeCellIndex(x, cellSize float64) int64 {
	const maxIndex = 1 << 60
	i := math.Floor(x / cellSize)
	if math.Abs(i) > maxIndex {
		i = math.Copysign(maxIndex, i)
	}
	return int64(i)
}

// iterateCells yields the cells from first to last, inclusive, on every axis.
func iterateCells(first, last Cell) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for x := first[geom.X]; x <= last[geom.X]; x++ {
			for y := first[geom.Y]; y <= last[geom.Y]; y++ {
				for z := first[geom.Z]; z <= last[geom.Z]; z++ {
					if !yield(Cell{x, y, z}) {
						return
					}
				}
			}
		}
	}
}

// Box returns the AABB of c.
func (c Cell) Box(cellSize float64) (b geom.AABB) {
	for axis, i := range c {
		b.Min[axis] = float32(float64(i) * cellSize)
		b.Max[axis] = float32(float64(i+1) * cellSize)
	}
	return b
}

// A Type is a cell's colour in a 3D checkerboard colouring: bits 0, 1 and 2 are the
// parities of x, y and z. Two cells of the same type are never adjacent (§1.3.2).
type Type uint8

// Types is the number of cell types, 2^d in d dimensions. It is also the number of
// passes, and the maximum number of cells that an object can overlap.
const Types = 8

// Type returns the type of c.
func (c Cell) Type() Type { return computeCellType(c[geom.X], c[geom.Y], c[geom.Z]) }

// computeCellType combines the parity bits of x, y and z into a Type.
func computeCellType(x, y, z int64) Type { return Type((x & 1) + 2*(y&1) + 4*(z&1)) }

// A Hash is a cell's 32-bit spatial hash (§3.1.2).
type Hash uint32

// Unused is the hash of an empty slot. It exceeds every cell's hash, so it sorts last.
const Unused Hash = 0xFFFFFFFF

// Hash concatenates the low eight bits of c's x, y and z: cell (1,2,3) is 0x010203.
//
// That value repeats every 256 cells, which would cause many hash collisions in a
// large world. Outside the 256³ cells around the origin, it is therefore XORed with
// a multiplicative hash of the discarded bits. The top bit and the low three bits of
// each axis are preserved, so cells with equal hashes have the same type and are far
// apart. A hash collision costs extra tests, but never produces an incorrect pair.
func (c Cell) Hash() Hash {
	x, y, z := c[geom.X], c[geom.Y], c[geom.Z]
	packed := Hash((x&0xFF)<<16 | (y&0xFF)<<8 | (z & 0xFF))

	// Multiplying by large odd constants mixes every bit into the upper 32 bits.
	mixed := computeTileIndex(x)*0x9E3779B97F4A7C15 + computeTileIndex(y)*0xC2B2AE3D27D4EB4F + computeTileIndex(z)*0xD6E8FEB86659FD93
	const preservedBits = 0x80_07_07_07 // the top bit, and the low three of each axis
	scramble := Hash(mixed>>32) &^ preservedBits
	return packed ^ scramble
}

// computeTileIndex returns the index of the 256-cell tile that contains cell index i.
// Cells −128 to 127 are tile 0.
func computeTileIndex(i int64) uint64 { return uint64((i + 128) >> 8) }

// Type returns the type of the cells with hash h.
func (h Hash) Type() Type { return computeCellType(int64(h>>16), int64(h>>8), int64(h)) }

// String formats h in hexadecimal, with two digits per axis.
func (h Hash) String() string { return fmt.Sprintf("%06X", uint32(h)) }
