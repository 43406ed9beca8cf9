package shakersort

import "container/list"

// Sort is a stable insertion sort on a linked list. The elements up to and including marker
// are sorted. It calls less at most n + t − 1 times, for n elements and t inversions.
func Sort(l *list.List, less func(a, b *list.Element) bool) {
	for marker := l.Front(); marker != nil && marker.Next() != nil; {
		unsortedLink := marker.Next()
		if !less(unsortedLink, marker) {
			marker = unsortedLink
			continue
		}
		predecessor := marker.Prev()
		for predecessor != nil && less(unsortedLink, predecessor) {
			predecessor = predecessor.Prev()
		}
		if predecessor == nil {
			l.MoveToFront(unsortedLink)
		} else {
			l.MoveAfter(unsortedLink, predecessor)
		}
	}
}
