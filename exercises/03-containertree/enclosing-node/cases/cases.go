// Package cases defines the test cases of the exercise enclosing-node.
package cases

import (
	"fmt"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/containertree"
)

// rows are the fixed cases. Rows with the same name form one case. A leafPosition is {row, column}.
var rows = []struct {
	name          string
	first, second leafPosition
	depth         int
	expected      int
}{
	{"the same leaf twice gives that leaf", leafPosition{0, 0}, leafPosition{0, 0}, 2, 5},
	{"the same leaf twice gives that leaf", leafPosition{2, 1}, leafPosition{2, 1}, 2, 14},
	{"two children of one node give that node", leafPosition{2, 1}, leafPosition{3, 0}, 2, 3},
	{"neighbours in a row can meet at any depth", leafPosition{0, 0}, leafPosition{0, 1}, 4, 21},
	{"neighbours in a row can meet at any depth", leafPosition{0, 1}, leafPosition{0, 2}, 4, 5},
	{"neighbours in a row can meet at any depth", leafPosition{0, 3}, leafPosition{0, 4}, 4, 1},
	{"neighbours in a row can meet at any depth", leafPosition{0, 7}, leafPosition{0, 8}, 4, 0},
	{"neighbours in a column can meet at any depth", leafPosition{8, 5}, leafPosition{9, 5}, 4, 57},
	{"neighbours in a column can meet at any depth", leafPosition{11, 5}, leafPosition{12, 5}, 4, 3},
	{"neighbours in a column can meet at any depth", leafPosition{7, 5}, leafPosition{8, 5}, 4, 0},
	{"the shallowest and the deepest trees", leafPosition{0, 0}, leafPosition{0, 0}, 0, 0},
	{"the shallowest and the deepest trees", leafPosition{511, 511}, leafPosition{511, 511}, 9, 349524},
	{"the shallowest and the deepest trees", leafPosition{300, 17}, leafPosition{303, 20}, 9, 3451},
	{"the shallowest and the deepest trees", leafPosition{256, 0}, leafPosition{0, 0}, 9, 0},
	{"the shallowest and the deepest trees", leafPosition{0, 0}, leafPosition{0, 256}, 9, 0},
	{"the shallowest and the deepest trees", leafPosition{511, 511}, leafPosition{0, 0}, 9, 0},
}

type leafPosition struct{ row, column int }

type nodeNumberFunc = func(row1, column1, row2, column2, depth int) int

// Table returns the fixed cases, then the random case.
func Table(answer nodeNumberFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkNodeNumber(t, answer, row.first, row.second, row.depth, row.expected) })
	}
	return harness.AppendRow(cases, "every pair of leaves at depth 3, and random pairs at the other depths", func(t *harness.T) {
		var pairs [][2]leafPosition
		for i := range 64 * 64 {
			pairs = append(pairs, [2]leafPosition{{i >> 9, i >> 6 & 7}, {i >> 3 & 7, i & 7}})
		}
		compareWithReference(t, answer, 3, pairs)
		rng := t.Rand()
		for depth := 1; depth <= containertree.MaxTreeDepth; depth++ {
			pairs = nil
			for range 60 {
				row, column, subtreeSize := rng.IntN(1<<depth), rng.IntN(1<<depth), 1<<rng.IntN(depth+1)
				pairs = append(pairs, [2]leafPosition{{row, column}, {row ^ rng.IntN(subtreeSize), column ^ rng.IntN(subtreeSize)}})
			}
			compareWithReference(t, answer, depth, pairs)
		}
	})
}

func compareWithReference(t *harness.T, answer nodeNumberFunc, depth int, pairs [][2]leafPosition) {
	layout, err := containertree.NewLayout(containertree.Config{ContainerLength: 1, TreeDepth: depth})
	if err != nil {
		panic(err)
	}
	for _, pair := range pairs {
		first, second := pair[0], pair[1]
		quads := containertree.QuadRange{First: layout.QuadNumber(first.row, first.column), Last: layout.QuadNumber(second.row, second.column)}
		checkNodeNumber(t, answer, first, second, depth, layout.GetNodeNumber(quads))
	}
}

func checkNodeNumber(t *harness.T, answer nodeNumberFunc, first, second leafPosition, depth, expected int) {
	t.Call("NodeNumber(%d, %d, %d, %d, %d)", first.row, first.column, second.row, second.column, depth)
	var picture harness.Picture
	if depth > 0 {
		picture.Rows = []harness.Row{drawPath("first path", first, depth), drawPath("second path", second, depth)}
	}
	t.Show(picture)
	harness.Equal(t, answer(first.row, first.column, second.row, second.column, depth), expected)
}

// drawPath returns the path of l as a row of a picture, with two bits per level.
func drawPath(label string, l leafPosition, depth int) harness.Row {
	row := harness.Row{Label: label}
	for bit := depth - 1; bit >= 0; bit-- {
		row.Cells = append(row.Cells, fmt.Sprintf("%d%d", l.row>>bit&1, l.column>>bit&1))
	}
	return row
}
