// Package cases defines the test cases of the exercise cell-runs.
package cases

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/broadphase/exercises/05-grid/cell-runs/given"
	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/aliascase"
	"example.com/broadphase/reference/grid"
)

// rows are the fixed cases. Rows with the same name form one case. 5H is a home entry in cell 5, and
// 5P is a phantom entry.
var rows = []struct {
	name     string
	entries  string
	expected []given.Run
}{
	{"two homes make a collision cell", "1H 1H 2H", []given.Run{{Start: 0, Homes: 2}}},
	{"so do a home and a phantom", "1H 1P 2P", []given.Run{{Start: 0, Homes: 1, Phantoms: 1}}},
	{"phantoms alone do not", "1P 1P 1P 2H 2P 3H", []given.Run{{Start: 3, Homes: 1, Phantoms: 1}}},
	{"the last run counts like any other", "1H 2H 2H 2P", []given.Run{{Start: 1, Homes: 2, Phantoms: 1}}},
	{"the last run counts like any other", "0H 4294967295H 4294967295H", []given.Run{{Start: 1, Homes: 2}}},
	{"the last run counts like any other", "4294967295H 4294967295P", []given.Run{{Start: 0, Homes: 1, Phantoms: 1}}},
	{"cell 0 is a cell like any other", "0H 0P 4H 4H 4P 4P 5P", []given.Run{{Start: 0, Homes: 1, Phantoms: 1}, {Start: 2, Homes: 2, Phantoms: 2}}},
}

// Table returns the fixed cases, then the random case.
func Table(collisionCells func(entries []given.Entry) []given.Run) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkRuns(t, collisionCells, parseEntries(t, row.entries), row.expected) })
	}
	return append(cases, harness.Case{Name: "random entries, from none to hundreds", Run: func(t *harness.T) {
		checkEntries := func(entries []grid.Entry) { checkRuns(t, collisionCells, entries, findReferenceRuns(entries)) }
		rng := t.Rand()
		checkRandomEntries := func(n int, generateCell func() grid.Hash) {
			entries := make([]grid.Entry, n)
			for i := range entries {
				entries[i] = grid.MakeEntry(generateCell(), rng.IntN(2) == 0, i)
			}
			slices.Sort(entries)
			harness.Shrink(t, entries, checkEntries)
		}
		for n := range 61 {
			checkRandomEntries(n, func() grid.Hash { return grid.Hash(rng.IntN(1 + n/2)) })
		}
		boundaryCells := []grid.Hash{0, 1 << 8, 1 << 16, 1 << 24, 1<<24 + 1, 1 << 31, math.MaxUint32 - 1}
		for _, cell := range boundaryCells {
			checkEntries([]grid.Entry{grid.MakeEntry(cell, false, 0), grid.MakeEntry(cell, true, 0)})
		}
		for range 30 {
			checkRandomEntries(12, func() grid.Hash { return boundaryCells[rng.IntN(len(boundaryCells))] })
		}
		longRun := strings.Repeat("1H ", harness.Crowd) + strings.Repeat("1P ", harness.Crowd)
		harness.Shorten(t, parseEntries(t, longRun+"2H 2P"), checkEntries)
	}})
}

func checkRuns(t *harness.T, collisionCells func([]given.Entry) []given.Run, entries []grid.Entry, expected []given.Run) {
	var argument []given.Entry
	var labels []string
	for _, e := range entries {
		argument = append(argument, given.Entry{Cell: uint32(e.Hash()), Phantom: e.Phantom()})
		kind := 'H'
		if e.Phantom() {
			kind = 'P'
		}
		labels = append(labels, fmt.Sprintf("%d%c", uint32(e.Hash()), kind))
	}
	t.Call("CollisionCells(%v)", labels)
	t.Show(harness.Picture{Rows: []harness.Row{{Label: "entries", Cells: labels}}})
	harness.EqualSlices(t, formatRuns(aliascase.Track(t, "runs", collisionCells(argument))), formatRuns(expected))
}

// formatRuns formats each of runs with the names of its fields.
func formatRuns(runs []given.Run) (texts []string) {
	for _, run := range runs {
		texts = append(texts, fmt.Sprintf("%+v", run))
	}
	return texts
}

// parseEntries parses the notation of rows.
func parseEntries(t *harness.T, text string) (entries []grid.Entry) {
	for field := range strings.FieldsSeq(text) {
		var cell uint32
		var kind rune
		if _, err := fmt.Sscanf(field, "%d%c", &cell, &kind); err != nil || kind != 'H' && kind != 'P' {
			t.Failf("invalid entry %q in the table, expected a form such as 5H or 5P", field)
		}
		entries = append(entries, grid.MakeEntry(grid.Hash(cell), kind == 'P', 0))
	}
	return entries
}

// findReferenceRuns returns the collision cells that the reference finds, in the order of entries.
func findReferenceRuns(entries []grid.Entry) (runs []given.Run) {
	g := grid.Grid{Entries: entries}
	g.FindCells()
	for _, cell := range slices.Concat(g.Cells[:]...) {
		runs = append(runs, given.Run(cell))
	}
	slices.SortFunc(runs, func(a, b given.Run) int { return a.Start - b.Start })
	return runs
}
