// Package cases defines the test cases of the exercise skip-rule.
package cases

import (
	"example.com/broadphase/exercises/05-grid/skip-rule/given"
	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/grid"
)

// rows are the fixed cases. Rows with the same name form one case. The rightmost bit of Touches is
// type 0. Each row is also tested with a and b exchanged.
var rows = []struct {
	name     string
	a, b     given.Control
	pass     int
	expected bool
}{
	{"a pair that meets in both homes is tested in the first",
		given.Control{Home: 0, Touches: 0b0011}, given.Control{Home: 1, Touches: 0b0011}, 0, false},
	{"a pair that meets in both homes is tested in the first",
		given.Control{Home: 0, Touches: 0b0011}, given.Control{Home: 1, Touches: 0b0011}, 1, true},
	{"an earlier home counts only if the other object touches it",
		given.Control{Home: 0, Touches: 0b0011}, given.Control{Home: 1, Touches: 0b0010}, 1, false},
	{"an earlier home counts only if the other object touches it",
		given.Control{Home: 2, Touches: 0b1100}, given.Control{Home: 3, Touches: 0b1100}, 3, true},
	{"an earlier meeting counts only in a home",
		given.Control{Home: 1, Touches: 0b1111}, given.Control{Home: 2, Touches: 0b1111}, 1, false},
	{"an earlier meeting counts only in a home",
		given.Control{Home: 1, Touches: 0b1111}, given.Control{Home: 2, Touches: 0b1111}, 2, true},
	{"the rule holds up to type 7",
		given.Control{Home: 7, Touches: 0b1100_0000}, given.Control{Home: 7, Touches: 0b1100_0000}, 7, false},
	{"the rule holds up to type 7",
		given.Control{Home: 6, Touches: 0b1100_0000}, given.Control{Home: 7, Touches: 0b1100_0000}, 7, true},
	{"the rule holds up to type 7",
		given.Control{Home: 0, Touches: 0b1111_1111}, given.Control{Home: 7, Touches: 0b1111_1111}, 7, true},
}

// Table returns the fixed cases, then the random case.
func Table(skip func(a, b given.Control, pass int) bool) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkSkip(t, skip, row.a, row.b, row.pass, row.expected) })
	}
	return append(cases, harness.Case{Name: "random control bits agree with the reference", Run: func(t *harness.T) {
		rng := t.Rand()
		// generateControl returns the control bits of an object that overlaps cells of the
		// types home and pass, and of up to extraCount other types.
		generateControl := func(home, pass, extraCount int) given.Control {
			c := given.Control{Home: home, Touches: 1<<home | 1<<pass}
			for range extraCount {
				c.Touches |= 1 << rng.IntN(grid.Types)
			}
			return c
		}
		checkPair := func(a, b given.Control, pass int) {
			checkSkip(t, skip, a, b, pass, grid.Skip(convertControl(a), convertControl(b), grid.Type(pass)))
		}
		for range 500 {
			pass := rng.IntN(grid.Types)
			checkPair(generateControl(pass, pass, 3), generateControl(rng.IntN(grid.Types), pass, 2), pass)
			// Both objects may be phantoms in this pass.
			checkPair(generateControl(rng.IntN(grid.Types), pass, 3), generateControl(rng.IntN(grid.Types), pass, 3), pass)
		}
	}})
}

// checkSkip asserts the result of skip for a and b, in both orders.
func checkSkip(t *harness.T, skip func(a, b given.Control, pass int) bool, a, b given.Control, pass int, expected bool) {
	for range 2 {
		t.Call("Skip({Home: %d, Touches: %#08b}, {Home: %d, Touches: %#08b}, %d)", a.Home, a.Touches, b.Home, b.Touches, pass)
		t.Show(harness.Picture{Rows: []harness.Row{harness.RowOf("type", []int{0, 1, 2, 3, 4, 5, 6, 7}), drawControl("a", a), drawControl("b", b)}})
		harness.Equal(t, skip(a, b, pass), expected)
		a, b = b, a
	}
}

// drawControl returns a row with H at the home type of c, and P at each other type that
// c overlaps.
func drawControl(label string, c given.Control) harness.Row {
	row := harness.Row{Label: label, Cells: make([]string, grid.Types)}
	for cellType := range row.Cells {
		if c.Touches>>cellType&1 == 1 {
			row.Cells[cellType] = "P"
		}
	}
	row.Cells[c.Home] = "H"
	return row
}

func convertControl(c given.Control) grid.Control {
	return grid.Control{Home: grid.Type(c.Home), Touches: c.Touches}
}
