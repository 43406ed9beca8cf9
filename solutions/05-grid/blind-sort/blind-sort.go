package blindsort

// Sort sorts n keys, a power of two, with calls of order alone.
func Sort(n int, order func(low, high int)) { sortRange(0, n, true, order) }

func sortRange(first, n int, up bool, order func(low, high int)) {
	if n > 1 {
		sortRange(first, n/2, true, order)
		sortRange(first+n/2, n/2, false, order)
		mergeRange(first, n, up, order)
	}
}

func mergeRange(first, n int, up bool, order func(low, high int)) {
	if n < 2 {
		return
	}
	for i := first; i < first+n/2; i++ {
		if up {
			order(i, i+n/2)
		} else {
			order(i+n/2, i)
		}
	}
	mergeRange(first, n/2, up, order)
	mergeRange(first+n/2, n/2, up, order)
}
