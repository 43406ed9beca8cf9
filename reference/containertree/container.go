package containertree

import (
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

// An IntervalListContainer is a sweep-and-prune (SAP) structure: three sorted
// linked lists of intervals, one for each axis (Bader §3.2). Between frames,
//
//	each list has one interval per entity, equal to its AABB on that axis;
//	no interval is Less than its predecessor;
//	numActives is the number of active entities.
//
// After entities have moved, ActualizeLists restores the first invariant and
// SortLists the second. In the costs below, n is the number of entities.
type IntervalListContainer struct {
	*trace.Meter
	lists       [3]intervalList
	entityCount int
	numActives  int
	cursor      searchCursor
	scratch     *scratchMemory
}

// NewIntervalListContainer returns an empty container (§3.2.1).
func NewIntervalListContainer() *IntervalListContainer {
	return newContainer(new(trace.Meter), new(scratchMemory))
}

func newContainer(meter *trace.Meter, scratch *scratchMemory) *IntervalListContainer {
	c := &IntervalListContainer{Meter: meter, scratch: scratch}
	for axis := range c.lists {
		c.lists[axis].init()
	}
	return c
}

// InsertEntity inserts e's three intervals in sorted order, in O(n) (§3.2.2).
// multipleQuads marks them as copies. As in the document, the caller must ensure
// that e's box is valid and that c does not already contain e.
func (c *IntervalListContainer) InsertEntity(e *Entity, multipleQuads bool) {
	for axis := range c.lists {
		l := &c.lists[axis]
		interval := NewInterval(e, axis, multipleQuads)
		current := l.first()
		for ; current != l.end(); current = current.next {
			c.Count.Comparisons++
			if interval.Less(current.Interval) {
				break
			}
		}
		c.scratch.newLink(interval).insertAfter(current.prev)
	}
	c.adjustCounts(e, +1)
}

// RemoveEntity removes e in O(n), and does nothing if c does not contain e
// (§3.2.3). An open search remains valid.
func (c *IntervalListContainer) RemoveEntity(e *Entity) {
	for axis := range c.lists {
		current, visitCount := c.lists[axis].find(e)
		c.Count.Visits += visitCount
		if current == c.lists[axis].end() {
			return
		}
		c.removeLink(current)
	}
	c.adjustCounts(e, -1)
}

// removeLink frees current. A cursor that points to current is advanced first.
func (c *IntervalListContainer) removeLink(current *listLink) {
	if c.cursor.position == current {
		c.cursor.position = current.next
	}
	c.scratch.freeLink(current)
}

func (c *IntervalListContainer) adjustCounts(e *Entity, delta int) {
	c.entityCount += delta
	if e.isActive {
		c.numActives += delta
	}
}

// ChangeNumActives increments or decrements the active count (§3.2.4). increment
// selects the direction. The call is not validated, and is correct only when an
// entity's active flag has changed.
func (c *IntervalListContainer) ChangeNumActives(increment bool) {
	if increment {
		c.numActives++
	} else {
		c.numActives--
	}
}

// ActualizeLists updates the intervals of the active entities from their AABBs,
// in O(n) (§3.2.5). It does not sort the lists.
func (c *IntervalListContainer) ActualizeLists() {
	for axis := range c.lists {
		l := &c.lists[axis]
		for current := l.first(); current != l.end(); current = current.next {
			if e := current.Entity; e.isActive {
				current.Start = e.box.Min[axis]
				current.End = e.box.Max[axis]
			}
		}
	}
	c.Count.Visits += 3 * c.entityCount
}

// GetNumActives returns the number of active entities (§3.2.8).
func (c *IntervalListContainer) GetNumActives() int { return c.numActives }

// Len returns the number of entities, copies included.
func (c *IntervalListContainer) Len() int { return c.entityCount }

// Intervals returns a copy of the list of axis, in its current order.
func (c *IntervalListContainer) Intervals(axis int) []Interval { return c.lists[axis].appendTo(nil) }

// xList returns the list of the x axis, which searches traverse.
func (c *IntervalListContainer) xList() *intervalList { return &c.lists[geom.X] }
