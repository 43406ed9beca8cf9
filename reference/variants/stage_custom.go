package variants

// SortingWith returns an empty stage "counting sort" that calls sort
// instead of the built-in counting sort. sort receives the home cell of each slot and
// the cell count, and returns the slots ordered by cell and each cell's start
// offset.
func SortingWith(sort func(home []int, cells int) (order, start []int)) *Stage {
	return &Stage{method: &customSortGrid{customSort: sort}}
}

type customSortGrid struct {
	sortedGrid
	customSort func(home []int, cells int) (order, start []int)
}

func (g *customSortGrid) search(s *Stage) {
	g.assignHomeCells(s.Boxes)
	order, start := g.customSort(g.homeCells, g.Cells())
	g.sortedSlots = convertToInt32(g.sortedSlots, order)
	g.cellStarts = convertToInt32(g.cellStarts, start)
	g.scanCells(s)
}

// convertToInt32 returns numbers as int32, and reuses old if its capacity
// suffices.
func convertToInt32(old []int32, numbers []int) []int32 {
	converted := resizeSlice(old, len(numbers))
	for i, n := range numbers {
		converted[i] = int32(n)
	}
	return converted
}
