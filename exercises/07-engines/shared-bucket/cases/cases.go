// Package cases defines the test cases of the exercise shared-bucket.
package cases

import (
	"fmt"
	"slices"
	"strings"

	"example.com/broadphase/exercises/07-engines/shared-bucket/given"
	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/aliascase"
	"example.com/broadphase/internal/harness/nodecase"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/engines"
	"example.com/broadphase/reference/geom"
)

// rows are the fixed cases. The cell size is 4 units. Box i has the id i, and has an
// entry in every cell that it overlaps. Search is called for each bucket. expected
// lists the pairs under the cell that owns them.
var rows = []struct {
	name        string
	bucketCount int
	boxes       []geom.AABB
	expected    pairsByCell
}{
	{
		name: "two boxes in two cells that share a bucket", bucketCount: 1,
		boxes:    []geom.AABB{geom.Box(1, 1, 1, 6, 2, 2), geom.Box(3, 1, 1, 7, 2, 3)},
		expected: pairsByCell{{0, 0, 0}: {{A: 0, B: 1}}},
	},
	{
		name: "two boxes in two cells that share a bucket", bucketCount: 1,
		boxes:    []geom.AABB{geom.Box(1, 1, 1, 2, 6, 2), geom.Box(1, 3, 1, 3, 7, 3)},
		expected: pairsByCell{{0, 0, 0}: {{A: 0, B: 1}}},
	},
	{
		name: "two boxes in two cells that share a bucket", bucketCount: 1,
		boxes:    []geom.AABB{geom.Box(1, 1, 1, 2, 2, 6), geom.Box(1, 1, 3, 3, 2, 7)},
		expected: pairsByCell{{0, 0, 0}: {{A: 0, B: 1}}},
	},
	{
		name: "two boxes in two cells that share a bucket", bucketCount: 1,
		boxes:    []geom.AABB{geom.Box(1, 1, 1, 6, 2, 2), geom.Box(1, 1, 1, 6, 2, 2)}, // equal boxes are two objects
		expected: pairsByCell{{0, 0, 0}: {{A: 0, B: 1}}},
	},
	{
		name: "a box in four cells does not hit itself", bucketCount: 1,
		boxes:    []geom.AABB{geom.Box(3, 1, 3, 5, 2, 5), geom.Box(1, 1, 1, 2, 2, 2), geom.Box(0, 1, 0, 1, 2, 1)},
		expected: pairsByCell{{0, 0, 0}: {{A: 1, B: 2}}},
	},
	{
		name: "crossed rods meet in a cell where neither starts", bucketCount: 101,
		boxes:    []geom.AABB{geom.Box(1, 1, 5, 7, 2, 6), geom.Box(5, 1, 1, 6, 2, 7)},
		expected: pairsByCell{{1, 0, 1}: {{A: 0, B: 1}}},
	},
	{
		name: "boxes that touch on a border, below the origin", bucketCount: 1,
		boxes:    []geom.AABB{geom.Box(-7, 1, -3, -4, 2, -1), geom.Box(-4, 1, -3, -1, 2, -2), geom.Box(-2, 1, -1, -1, 2, -0.5)},
		expected: pairsByCell{{-1, 0, -1}: {{A: 0, B: 1}}},
	},
}

type (
	pairsByCell = map[given.Cell][]geom.Pair
	searchFunc  = func(bucket []given.Entry, cellOf func(geom.Vec3) given.Cell) []geom.Pair
)

// A spatialHash stores the parameters of a hashed uniform grid.
type spatialHash struct {
	cellSize    float64
	bucketCount int
}

func (h spatialHash) findCell(p geom.Vec3) given.Cell {
	return given.Cell(engines.CellOf(p, h.cellSize))
}

// Table returns the fixed cases, then the random cases.
func Table(search searchFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			checkBuckets(t, search, spatialHash{cellSize: 4, bucketCount: row.bucketCount}, row.boxes, row.expected)
		})
	}
	return append(cases,
		harness.Case{Name: "a random crowd in a small table", Run: func(t *harness.T) {
			checkRandomBoxes(t, search, spatialHash{cellSize: 4, bucketCount: 7}, 120, geom.V(2, 2, 2))
			checkRandomBoxes(t, search, spatialHash{cellSize: 1.5, bucketCount: 7}, 60, geom.V(2, 2, 2))
		}},
		harness.Case{Name: "a random crowd of 400, far from the origin", Run: func(t *harness.T) {
			checkRandomBoxes(t, search, spatialHash{cellSize: 4, bucketCount: 101}, 400, geom.V(-50002.1, 70.7, 90002.3))
		}})
}

func checkRandomBoxes(t *harness.T, search searchFunc, hash spatialHash, boxCount int, centre geom.Vec3) {
	boxes := nodecase.Boxes(t.Rand(), boxCount, centre)
	// These two boxes overlap and cross cell boundaries, so every seed triggers the stub's
	// bugs.
	boxes[0] = geom.Around(centre, geom.V(4.1, 0.3, 0.7))
	boxes[boxCount-1] = geom.Around(centre, geom.V(0.3, 0.7, 4.1))
	harness.Shrink(t, boxes, func(boxes []geom.AABB) {
		expected := pairsByCell{}
		for _, pair := range brute.Pairs(boxes) {
			owner := hash.findCell(boxes[pair.A].Intersection(boxes[pair.B]).Min)
			expected[owner] = append(expected[owner], pair)
		}
		checkBuckets(t, search, hash, boxes, expected)
	})
}

// checkBuckets builds the hash table of boxes and calls search on each bucket. Every second bucket is
// shuffled.
func checkBuckets(t *harness.T, search searchFunc, hash spatialHash, boxes []geom.AABB, expected pairsByCell) {
	buckets := make([]entryList, hash.bucketCount)
	for id, box := range boxes {
		for cell := range engines.BlockOf(box, hash.cellSize).Cells() {
			index := cell.Bucket(hash.bucketCount)
			buckets[index] = append(buckets[index], given.Entry{Cell: given.Cell(cell), ID: id, Box: box})
		}
	}
	expectedByBucket := make([][]geom.Pair, hash.bucketCount)
	for cell, pairs := range expected {
		index := engines.Cell(cell).Bucket(hash.bucketCount)
		expectedByBucket[index] = append(expectedByBucket[index], pairs...)
	}
	rng := t.Rand()
	for index, bucket := range buckets {
		if index%2 == 1 {
			bucket = harness.Shuffled(rng, bucket)
		}
		picture := harness.Picture{Boxes: boxes}
		for _, entry := range bucket {
			corner := geom.V(float32(entry.Cell[0]), float32(entry.Cell[1]), float32(entry.Cell[2]))
			picture.Regions = append(picture.Regions, harness.Place{Unit: hash.cellSize}.Box(geom.Box(0, 0, 0, 1, 1, 1).Translate(corner)))
		}
		t.Call("Search(%v, cellOf), where cells are %v wide and the boxes are (%v)", bucket, hash.cellSize, harness.Boxes(boxes))
		t.Show(picture)
		harness.SamePairs(t, aliascase.Track(t, "pairs", search(slices.Clone(bucket), hash.findCell)), geom.SortPairs(expectedByBucket[index]))
	}
}

// An entryList formats a bucket without its boxes.
type entryList []given.Entry

func (bucket entryList) String() string {
	var entries []string
	for _, entry := range bucket {
		entries = append(entries, fmt.Sprintf("%d in %v", entry.ID, entry.Cell))
	}
	return "{" + strings.Join(entries, ", ") + "}"
}
