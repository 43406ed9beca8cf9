// Package cases defines the test cases of the exercise node-neighbour.
package cases

import "example.com/broadphase/internal/harness"

// rows are the fixed cases. Rows with the same name form one case. The nodes of depth 2 are:
//
//	row 3:  15 16 19 20
//	row 2:  13 14 17 18
//	row 1:   7  8 11 12
//	row 0:   5  6  9 10
var rows = []struct {
	name           string
	node, expected int
}{
	{"a neighbour with the same parent", 5, 6},
	{"a neighbour with the same parent", 19, 20},
	{"a neighbour with another parent", 6, 9},
	{"a neighbour with another parent", 16, 19},
	{"a neighbour across the middle of the world", 140, 183}, // depth 4, row 5, from column 7 to 8
	{"the last column has no neighbour", 0, -1},
	{"the last column has no neighbour", 2, -1},
	{"the last column has no neighbour", 210, -1},        // depth 4, row 6
	{"the last column has no neighbour", 1431655764, -1}, // the last node of depth 15
}

const (
	maxDepth      = 15
	maxStatements = 1000 // the statement limit of one call
)

// Table returns the fixed cases, then the exhaustive and the random case.
func Table(east func(node int) int) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkEast(t, east, row.node, row.expected) })
	}
	cases = harness.AppendRow(cases, "every node at depth 4", func(t *harness.T) {
		for quad := range 256 {
			checkPosition(t, east, quad/16, quad%16, 4)
		}
	})
	return harness.AppendRow(cases, "random nodes down to depth 15, with little work", func(t *harness.T) {
		checkCost := func(row, column, depth int) {
			if cost := t.Cost(func() { checkPosition(t, east, row, column, depth) }); cost > maxStatements {
				t.Failf("ran %d statements, expected at most %d", cost, maxStatements)
			}
		}
		rng := t.Rand()
		for range 100 { // trailing ones in the column cause a long carry
			checkCost(rng.IntN(1<<maxDepth), rng.IntN(1<<maxDepth)|(1<<rng.IntN(maxDepth)-1), maxDepth)
		}
		for depth := range maxDepth + 1 { // the corners, and the middle column, where the most bits change
			last := 1<<depth - 1
			checkCost(0, 0, depth)
			checkCost(0, last, depth)
			checkCost(last, 0, depth)
			checkCost(last, last, depth)
			checkCost(rng.IntN(last+1), last/2, depth)
		}
	})
}

// checkPosition checks the node at row, column and depth against the node in the next column.
func checkPosition(t *harness.T, east func(int) int, row, column, depth int) {
	expected := -1
	if column+1 < 1<<depth {
		expected = encodeNode(row, column+1, depth)
	}
	checkEast(t, east, encodeNode(row, column, depth), expected)
}

func checkEast(t *harness.T, east func(int) int, node, expected int) {
	row, column, depth := decodeNode(node)
	var nearbyNodes []int
	for c := max(column-3, 0); c < min(column+4, 1<<depth); c++ {
		nearbyNodes = append(nearbyNodes, encodeNode(row, c, depth))
	}
	t.Call("East(%d), in row %d and column %d of depth %d,", node, row, column, depth)
	t.Show(harness.Picture{Rows: []harness.Row{harness.RowOf("its row", nearbyNodes)}})
	harness.Equal(t, east(node), expected)
}

// encodeNode returns the number of the node at row, column and depth.
func encodeNode(row, column, depth int) int {
	if depth == 0 {
		return 0
	}
	return 4*encodeNode(row/2, column/2, depth-1) + 1 + 2*(row%2) + column%2
}

// decodeNode is the inverse of encodeNode.
func decodeNode(node int) (row, column, depth int) {
	if node == 0 {
		return 0, 0, 0
	}
	row, column, depth = decodeNode((node - 1) / 4)
	child := (node - 1) % 4
	return 2*row + child/2, 2*column + child%2, depth + 1
}
