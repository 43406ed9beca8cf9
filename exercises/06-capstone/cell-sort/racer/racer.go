// Package racer adapts an answer to cell-sort for the benchmark.
package racer

import (
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/variants"
)

// Phase returns the stage "one cell", with the two arrays of sortByCell instead of its map.
func Phase(sortByCell func(home []int, cells int) (order, start []int)) broad.Phase {
	return variants.SortingWith(sortByCell)
}
