package engines

import (
	"fmt"

	"example.com/broadphase/reference/geom"
)

// MaxBits is the maximum number of bits per axis in a 64-bit Morton code.
const MaxBits = 21

// Morton returns the Morton code (Z-order) of c. It interleaves the lowest
// [MaxBits] bits of x, y and z, so that the code ends … x₁ y₁ z₁ x₀ y₀ z₀.
func (c Cell) Morton() (code uint64) {
	for bit := MaxBits - 1; bit >= 0; bit-- {
		for _, coordinate := range c {
			code = code<<1 | uint64(coordinate>>bit&1)
		}
	}
	return code
}

// Lattice quantizes points: it divides a cube into 2^bits cells per axis.
type Lattice struct {
	origin       geom.Vec3
	worldSize    float64 // the edge length of the whole cube
	cellsPerAxis float64
}

// NewLattice returns the smallest lattice over world. It panics unless bits is
// from 1 to [MaxBits].
func NewLattice(world geom.AABB, bits int) Lattice {
	checkBits(bits)
	size := max(world.Extent(geom.X), world.Extent(geom.Y), world.Extent(geom.Z))
	return Lattice{origin: world.Min, worldSize: size, cellsPerAxis: float64(int(1) << bits)}
}

func checkBits(bits int) {
	if bits < 1 || bits > MaxBits {
		panic(fmt.Sprintf("engines: bits per axis of a Morton code must be from 1 to %d, got %d", MaxBits, bits))
	}
}

// Cell returns the cell that contains p, clamped to the lattice.
func (l Lattice) Cell(p geom.Vec3) (c Cell) {
	if l.worldSize == 0 {
		return c
	}
	for axis, x := range p {
		fraction := (float64(x) - float64(l.origin[axis])) / l.worldSize
		c[axis] = int32(max(0, min(fraction*l.cellsPerAxis, l.cellsPerAxis-1)))
	}
	return c
}
