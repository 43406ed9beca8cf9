package containertree

// A listLink is a node of an intervalList. ("Node" alone denotes a quadtree node.)
type listLink struct {
	Interval
	prev, next *listLink
}

// An intervalList is a circular doubly linked list with a sentinel. The sentinel
// has no interval. It precedes the first link and follows the last, so no
// operation needs a special case for either end.
type intervalList struct{ sentinel listLink }

// init makes l empty by linking the sentinel to itself.
func (l *intervalList) init() {
	l.sentinel.prev = &l.sentinel
	l.sentinel.next = &l.sentinel
}

// A traversal starts at first or last, and stops at end, the sentinel.
func (l *intervalList) first() *listLink { return l.sentinel.next }
func (l *intervalList) last() *listLink  { return l.sentinel.prev }
func (l *intervalList) end() *listLink   { return &l.sentinel }

// find returns the link of e, or l.end() if there is none, by linear search.
// visitCount is the number of links examined.
func (l *intervalList) find(e *Entity) (current *listLink, visitCount int) {
	for current = l.first(); current != l.end(); current = current.next {
		visitCount++
		if current.Entity == e {
			break
		}
	}
	return current, visitCount
}

// appendTo appends the intervals to dst in list order.
func (l *intervalList) appendTo(dst []Interval) []Interval {
	for current := l.first(); current != l.end(); current = current.next {
		dst = append(dst, current.Interval)
	}
	return dst
}

// unlink removes k from its list in O(1), by linking its two neighbours.
func (k *listLink) unlink() {
	k.prev.next = k.next
	k.next.prev = k.prev
}

// insertAfter inserts k between before and its successor, in O(1).
func (k *listLink) insertAfter(before *listLink) {
	after := before.next
	k.prev = before
	k.next = after
	before.next = k
	after.prev = k
}

// scratchMemory is a pool of links and buffers that are reused, so that a frame
// in steady state does not allocate. All containers of a tree share one.
type scratchMemory struct {
	freeList            *listLink  // unused links, singly linked through next
	intervals           []Interval // the open list in Sweep, or the buffer in resortList
	pairsOnX, pairsOnXZ PairSet    // the pairs that overlap on the axes swept so far
}

// linksPerBlock is the number of links in one allocation. Contiguous links cause
// fewer cache misses during a traversal.
const linksPerBlock = 32

// newLink pops a link from the free list and stores i in it. The link is in no list.
func (w *scratchMemory) newLink(i Interval) *listLink {
	if w.freeList == nil {
		block := make([]listLink, linksPerBlock)
		for k := range block {
			w.pushFreeLink(&block[k])
		}
	}
	k := w.freeList
	w.freeList = k.next
	k.Interval = i
	return k
}

// freeLink removes k from its list and returns it to the free list.
func (w *scratchMemory) freeLink(k *listLink) {
	k.unlink()
	*k = listLink{} // clear the entity pointer, so that the entity can be garbage collected
	w.pushFreeLink(k)
}

// pushFreeLink pushes k onto the free list.
func (w *scratchMemory) pushFreeLink(k *listLink) {
	k.next = w.freeList
	w.freeList = k
}
