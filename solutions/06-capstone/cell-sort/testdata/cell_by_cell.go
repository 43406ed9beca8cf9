// Wrong: it scans all the boxes for each cell.

package cellsort

// SortByCell returns the ids in order of their cells, and where each cell starts.
func SortByCell(home []int, cells int) (order, start []int) {
	for c := range cells {
		start = append(start, len(order))
		for id := range home {
			if home[id] == c {
				order = append(order, id)
			}
		}
	}
	return order, append(start, len(order))
}
