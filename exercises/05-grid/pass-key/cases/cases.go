// Package cases defines the test cases of the exercise pass-key.
package cases

import (
	"fmt"
	"slices"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/grid"
)

// rows are the fixed cases. Each entry is {x, y, z, phantom, object}, and must have a smaller key than
// the next.
var rows = []struct {
	name          string
	expectedOrder []keyArguments
}{
	{"in one cell, homes come first and objects ascend", []keyArguments{
		{2, 4, 6, false, 3}, {2, 4, 6, false, 9}, {2, 4, 6, true, 1}, {2, 4, 6, true, 5},
	}},
	{"cells of one type go by x, then y, then z", []keyArguments{
		{0, 0, 8, false, 0}, {0, 0, 8, true, 7},
		{0, 2, 0, false, 0}, {0, 2, 0, true, 7},
		{2, 0, 0, false, 0}, {2, 0, 0, true, 7},
	}},
	{"the type matters more than the cell", []keyArguments{
		{8, 8, 8, false, 0}, {8, 8, 8, true, 7}, // type 0
		{5, 0, 0, false, 0}, {5, 0, 0, true, 7}, // type 1
		{0, 3, 0, false, 0}, {0, 3, 0, true, 7}, // type 2
		{0, 0, 1, false, 0}, {0, 0, 1, true, 7}, // type 4
	}},
	{"negative cells keep their type and their order", []keyArguments{
		{-2, 0, 0, false, 0}, {-2, 0, 0, true, 7}, // type 0
		{2, 0, 0, false, 0}, {2, 0, 0, true, 7},
		{-1, 0, 0, false, 0}, {-1, 0, 0, true, 7}, // type 1
		{1, 0, 0, false, 0}, {1, 0, 0, true, 7},
		{1, 0, -1, false, 0}, {1, 0, -1, true, 7}, // type 5
	}},
	{"the largest values stay within their fields", []keyArguments{
		{-512, -512, -512, false, 0}, {-512, -512, -512, true, 7}, // type 0
		{2, 4, 6, false, maxObjectIndex}, {2, 4, 6, true, 0},
		{-511, 511, 511, false, 0}, {-511, 511, 511, true, 7}, // type 7
		{-509, -511, -511, false, 0}, {-509, -511, -511, true, 7},
		{511, 1, 1, false, 0}, {511, 1, 1, true, 7},
	}},
}

const maxObjectIndex = 1<<24 - 1

// A keyArguments stores the arguments of one call of Key.
type keyArguments struct {
	x, y, z     int
	isPhantom   bool
	objectIndex int
}

// Table returns the fixed cases, then the random case.
func Table(key func(cell [3]int, phantom bool, object int) uint64) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkOrder(t, key, row.expectedOrder) })
	}
	return append(cases, harness.Case{Name: "random entries are in order", Run: func(t *harness.T) {
		rng := t.Rand()
		for _, limit := range []int{2, 512} {
			generateIndex := func() int { return rng.IntN(2*limit) - limit }
			entries := make([]keyArguments, 400)
			for i := range entries {
				entries[i] = keyArguments{generateIndex(), generateIndex(), generateIndex(), rng.IntN(2) == 0, rng.IntN(maxObjectIndex + 1)}
			}
			checkOrder(t, key, sortEntries(entries))
		}
		checkOrder(t, key, sortEntries(listBoundaryEntries()))
	}})
}

// checkOrder asserts that the keys of entries are strictly increasing.
func checkOrder(t *harness.T, key func([3]int, bool, int) uint64, entries []keyArguments) {
	for i, b := range entries[1:] {
		a := entries[i]
		t.Call("%v and %v", a, b)
		t.Show(harness.Picture{Rows: []harness.Row{
			{Cells: fieldNames}, harness.RowOf("earlier", a.listFields()), harness.RowOf("later", b.listFields()),
		}})
		keyA := key([3]int{a.x, a.y, a.z}, a.isPhantom, a.objectIndex)
		keyB := key([3]int{b.x, b.y, b.z}, b.isPhantom, b.objectIndex)
		if keyA >= keyB {
			t.Failf("= %#x and %#x, expected the first to be smaller%s", keyA, keyB, describeDifference(a, b))
		}
	}
}

// describeDifference names the most significant field in which a and b differ.
func describeDifference(a, b keyArguments) string {
	fieldsA, fieldsB := a.listFields(), b.listFields()
	for i, name := range fieldNames {
		if fieldsA[i] != fieldsB[i] {
			return fmt.Sprintf(": %s is %d in the first and %d in the second", name, fieldsA[i], fieldsB[i])
		}
	}
	return ""
}

// listBoundaryEntries returns every combination of the boundary values of the fields.
func listBoundaryEntries() (entries []keyArguments) {
	indices := []int{-512, -511, -1, 0, 510, 511}
	for i := range 6 * 6 * 6 {
		x, y, z := indices[i%6], indices[i/6%6], indices[i/36]
		for _, object := range []int{0, 1, 1 << 8, 1 << 16, maxObjectIndex - 1, maxObjectIndex} {
			entries = append(entries, keyArguments{x, y, z, false, object}, keyArguments{x, y, z, true, object})
		}
	}
	return entries
}

// sortEntries sorts entries in place by their fields, and returns them without duplicates.
func sortEntries(entries []keyArguments) []keyArguments {
	slices.SortFunc(entries, func(a, b keyArguments) int { return slices.Compare(a.listFields(), b.listFields()) })
	return slices.Compact(entries)
}

var fieldNames = []string{"type", "x", "y", "z", "phantom", "object"}

// listFields returns the sort fields of e, from the most significant to the least.
func (e keyArguments) listFields() []int {
	phantomBit := 0
	if e.isPhantom {
		phantomBit = 1
	}
	cell := grid.Cell{int64(e.x), int64(e.y), int64(e.z)}
	return []int{int(cell.Type()), e.x, e.y, e.z, phantomBit, e.objectIndex}
}

func (e keyArguments) String() string {
	return fmt.Sprintf("Key(%v, %v, %d)", [3]int{e.x, e.y, e.z}, e.isPhantom, e.objectIndex)
}
