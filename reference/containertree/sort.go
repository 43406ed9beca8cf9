package containertree

import "math"

// SortLists sorts all three lists (Bader §3.2.6). Sorting invalidates the cursor,
// so no search may be open.
func (c *IntervalListContainer) SortLists() {
	for axis := range c.lists {
		c.SortOneList(axis)
	}
}

// SortOneList sorts the list of axis by insertion sort, which the document calls
// a modified shaker sort (§3.2.7). It returns the number of comparisons,
//
//	v = n + t − 1 − f
//
// for n ≥ 1 intervals with t inversions, of which f move to the front of the list.
// Each of those f saves a comparison, which the document's formula omits (B-E1).
func (c *IntervalListContainer) SortOneList(axis int) (comparisons int) {
	initialCount := c.Count.Comparisons
	c.shake(axis, math.MaxInt)
	return c.Count.Comparisons - initialCount
}

// shake is insertion sort on a linked list. The links up to and including marker
// are sorted. It stops and returns false after more than limit comparisons.
func (c *IntervalListContainer) shake(axis, limit int) (isSorted bool) {
	l := &c.lists[axis]
	initialCount := c.Count.Comparisons
	for marker := l.first(); marker.next != l.end(); {
		unsortedLink := marker.next
		if !c.isOutOfOrder(unsortedLink, marker, axis) {
			marker = unsortedLink
			continue
		}
		predecessor := marker.prev
		for predecessor != l.end() && c.isOutOfOrder(unsortedLink, predecessor, axis) {
			predecessor = predecessor.prev
		}
		unsortedLink.unlink()
		unsortedLink.insertAfter(predecessor)
		reportStep(c.Meter, Spliced, unsortedLink.Entity, predecessor.Entity, axis)
		if c.Count.Comparisons-initialCount > limit {
			return false
		}
	}
	return true
}

// isOutOfOrder reports whether a is Less than b. It also counts and traces the comparison.
func (c *IntervalListContainer) isOutOfOrder(a, b *listLink, axis int) bool {
	c.Count.Comparisons++
	isLess := a.Less(b.Interval)
	if c.Observed() {
		kind := InOrder
		if isLess {
			kind = OutOfOrder
		}
		c.Report(newStep(kind, a.Entity, b.Entity, axis))
	}
	return isLess
}
