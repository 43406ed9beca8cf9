// Package cases defines the test cases of the exercise morton-split.
package cases

import (
	"fmt"
	"math"
	"slices"

	"example.com/broadphase/internal/harness"
)

// rows are the fixed cases. Rows with the same name form one case.
var rows = []struct {
	name     string
	codes    []uint64
	expected int
}{
	{"a bit that all share is passed over", []uint64{0b1000, 0b1001, 0b1011, 0b1100}, 3},
	{"a bit that all share is passed over", []uint64{0b1000, 0b1100, 0b1101, 0b1111}, 1},
	{"close codes can part at a high bit", []uint64{0b0110, 0b0111, 0b1000, 0b1001, 0b1010, 0b1011}, 2},
	{"close codes can part at a high bit", []uint64{0, 1}, 1},
	{"repeated codes stay together", []uint64{0b100, 0b101, 0b101, 0b101, 0b101}, 1},
	{"repeated codes stay together", []uint64{0b10, 0b10, 0b10, 0b10, 0b11}, 4},
	{"equal codes are split in the middle", []uint64{5, 5}, 1},
	{"equal codes are split in the middle", []uint64{0, 0, 0, 0, 0}, 2},
	{"equal codes are split in the middle", []uint64{maxCode, maxCode, maxCode, maxCode, maxCode, maxCode}, 3},
	{"codes that use all 64 bits", []uint64{1, 1 << 40, 1<<63 - 1, 1 << 63}, 3},
	{"codes that use all 64 bits", []uint64{maxCode - 1, maxCode, maxCode, maxCode}, 1},
	{"codes that use all 64 bits", []uint64{0, 1, 2, maxCode}, 3},
}

const maxCode = math.MaxUint64

// Table returns the fixed cases, then the random case and the budget case.
func Table(split func(codes []uint64) int) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkSplit(t, split, row.codes, row.expected) })
	}
	return append(cases,
		harness.Case{Name: "random codes, parting at each bit", Run: func(t *harness.T) {
			rng := t.Rand()
			for prefixLength := range 64 {
				prefix := rng.Uint64()
				codes := make([]uint64, 2+rng.IntN(400))
				for i := range codes {
					codes[i] = prefix ^ rng.Uint64()>>prefixLength
				}
				slices.Sort(codes)
				harness.Shrink(t, codes, func(codes []uint64) {
					if len(codes) >= 2 {
						checkSplit(t, split, codes, findSplitByScan(codes))
					}
				})
			}
		}},
		harness.Case{Name: "100,000 codes are split rightly, and cheaply", Run: func(t *harness.T) {
			codes := make([]uint64, 100_000)
			checkBudget := func(expected int) {
				harness.WithinBudget(t, t.Cost(func() { checkSplit(t, split, codes, expected) }), 400, 1, "call")
			}
			checkBudget(len(codes) / 2) // all equal
			for _, expected := range []int{1, 31_415, 70_001, 99_999} {
				for i := range codes {
					codes[i] = 1<<50 + uint64(i) - uint64(expected)
				}
				checkBudget(expected)
			}
			for i := range codes { // two values, each repeated
				codes[i] = uint64(min(i/31_415, 1))
			}
			checkBudget(31_415)
		}})
}

func checkSplit(t *harness.T, split func(codes []uint64) int, codes []uint64, expected int) {
	t.Call("Split(%d codes from %#b to %#b)", len(codes), codes[0], codes[len(codes)-1])
	var picture harness.Picture
	if len(codes) <= 12 {
		t.Call("Split(%#b)", codes)
		row := harness.Row{Label: "in hexadecimal"}
		for _, code := range codes {
			row.Cells = append(row.Cells, fmt.Sprintf("%X", code))
		}
		picture.Rows = []harness.Row{row}
	}
	t.Show(picture)
	harness.Equal(t, split(slices.Clone(codes)), expected)
}

// findSplitByScan returns the index of the code whose XOR with its predecessor is the largest, or half
// the length if all codes are equal.
func findSplitByScan(codes []uint64) int {
	index, maxDifference := len(codes)/2, uint64(0)
	for i := 1; i < len(codes); i++ {
		if difference := codes[i-1] ^ codes[i]; difference > maxDifference {
			index, maxDifference = i, difference
		}
	}
	return index
}
