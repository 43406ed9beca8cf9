package engines

import (
	"fmt"
	"math"
	"slices"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

// MaxCells is the maximum number of cells in which a [Hash] stores one box. A box
// that overlaps more cells is oversized, and is tested against every other box.
const MaxCells = 512

// Hash is a spatial hash with separate chaining, as a [broad.Phase]. Each box has
// an entry in every cell that it overlaps, and each bucket is a linked list of
// entries. For boxes about as large as a cell, a frame costs O(n) plus one test
// for each pair that shares a cell. Each oversized box adds n tests.
type Hash struct {
	broad.VersionedTable
	trace.Meter
	builtVersion   uint64 // the table's version at the last build
	cellSize       float64
	entries        []hashEntry
	bucketHeads    []int // the index of each bucket's first entry, or trace.None
	hashedSlots    []int // the slots that have entries
	oversizedSlots []int // the slots of boxes that overlap more than MaxCells cells
}

type hashEntry struct {
	cell      Cell
	slot      int
	nextIndex int // the index of the next entry in the bucket, or trace.None
}

// NewHash returns an empty Hash. It panics unless cellSize > 0.
func NewHash(cellSize float64) *Hash {
	if cellSize <= 0 || math.IsNaN(cellSize) {
		panic(fmt.Sprintf("engines.NewHash: cellSize must be > 0, got %v", cellSize))
	}
	return &Hash{cellSize: cellSize}
}

func (h *Hash) build() {
	if h.builtVersion != h.Version() {
		h.createEntries()
		h.linkBuckets()
		h.builtVersion = h.Version()
	}
}

// createEntries creates an entry for each cell of each box that is not oversized.
func (h *Hash) createEntries() {
	h.entries = h.entries[:0]
	h.hashedSlots = h.hashedSlots[:0]
	h.oversizedSlots = h.oversizedSlots[:0]
	for slot, box := range h.Table().Boxes {
		block := BlockOf(box, h.cellSize)
		if block.Size() > MaxCells {
			h.oversizedSlots = append(h.oversizedSlots, slot)
			continue
		}
		h.hashedSlots = append(h.hashedSlots, slot)
		for cell := range block.Cells() {
			h.entries = append(h.entries, hashEntry{cell: cell, slot: slot})
		}
	}
}

// linkBuckets prepends each entry to the linked list of its bucket. A load factor
// below 1/2 keeps hash collisions rare.
func (h *Hash) linkBuckets() {
	bucketCount := 2*len(h.entries) + 1
	h.bucketHeads = slices.Grow(h.bucketHeads[:0], bucketCount)[:bucketCount]
	for bucket := range h.bucketHeads {
		h.bucketHeads[bucket] = trace.None
	}
	for i := range h.entries {
		h.Count.Visits++
		bucket := h.entries[i].cell.Bucket(bucketCount)
		h.entries[i].nextIndex = h.bucketHeads[bucket]
		h.bucketHeads[bucket] = i
	}
}

// meet scans a bucket: it tests box against the entries of cell, from the entry
// first to the end of the list, and calls onOverlap with each overlapping id.
//
// Two boxes may share many cells, but the minimum corner of their intersection is
// in exactly one. Only that owner cell tests the pair, which prevents duplicates.
func (h *Hash) meet(id int, box *geom.AABB, cell Cell, first int, onOverlap func(other int)) {
	for i := first; i != trace.None; i = h.entries[i].nextIndex {
		h.Count.Visits++
		e := &h.entries[i]
		if e.cell != cell {
			continue // a hash collision: another cell in the same bucket
		}
		other := &h.Table().Boxes[e.slot]
		owner := CellOf(box.Min.Max(other.Min), h.cellSize)
		if owner == cell && h.Test(id, h.Table().IDs[e.slot], box, other) {
			onOverlap(h.Table().IDs[e.slot])
		}
	}
}

// testSlots tests box against the boxes in slots by brute force, and calls
// onOverlap with each overlapping id.
func (h *Hash) testSlots(id int, box *geom.AABB, slots []int, onOverlap func(other int)) {
	for _, slot := range slots {
		if h.Test(id, h.Table().IDs[slot], box, &h.Table().Boxes[slot]) {
			onOverlap(h.Table().IDs[slot])
		}
	}
}

// Pairs appends every overlapping pair to dst.
func (h *Hash) Pairs(dst []geom.Pair) []geom.Pair {
	h.build()
	var id int
	onOverlap := func(other int) { dst = append(dst, geom.MakePair(id, other)) }
	for _, e := range h.entries {
		id = h.Table().IDs[e.slot]
		h.meet(id, &h.Table().Boxes[e.slot], e.cell, e.nextIndex, onOverlap)
	}
	for i, slot := range h.oversizedSlots {
		id = h.Table().IDs[slot]
		h.testSlots(id, &h.Table().Boxes[slot], h.hashedSlots, onOverlap)
		h.testSlots(id, &h.Table().Boxes[slot], h.oversizedSlots[:i], onOverlap)
	}
	return dst
}

// Validate checks the boxes and their ids.
func (h *Hash) Validate() error { return h.Table().Validate() }

// Query appends the ids of the boxes that overlap box to dst.
func (h *Hash) Query(box geom.AABB, dst []int) ([]int, error) {
	if err := box.Check(); err != nil {
		return dst, err
	}
	h.build()
	onOverlap := func(other int) { dst = append(dst, other) }
	h.testSlots(trace.None, &box, h.oversizedSlots, onOverlap)
	block := BlockOf(box, h.cellSize)
	if block.Size() > MaxCells {
		h.testSlots(trace.None, &box, h.hashedSlots, onOverlap)
		return dst, nil
	}
	for cell := range block.Cells() {
		h.meet(trace.None, &box, cell, h.bucketHeads[cell.Bucket(len(h.bucketHeads))], onOverlap)
	}
	return dst, nil
}
