// Package given defines the types that the cases and the answer of shared-bucket share.
package given

import "example.com/broadphase/reference/geom"

// A Cell stores the integer coordinates of a grid cell.
type Cell [3]int32

// An Entry records that an object overlaps a cell.
type Entry struct {
	Cell Cell
	ID   int
	Box  geom.AABB
}
