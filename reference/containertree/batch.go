package containertree

import "slices"

// This file implements batched updates, which are not in the document. There,
// each insertion or removal traverses a container's lists, so loading or
// teleporting a whole scene is O(n²). A batch needs one traversal in total.

// maxComparisonsPerInterval is the budget of the insertion sort. A list that
// exceeds the budget is probably faster to sort with a general sort.
const maxComparisonsPerInterval = 6

// InsertEntities is a bulk insertion in O(n log n). Calling InsertEntity for each
// of entities would cost O(n²). No search may be open.
func (c *IntervalListContainer) InsertEntities(entities []*Entity) {
	for axis := range c.lists {
		for _, e := range entities {
			c.scratch.newLink(NewInterval(e, axis, false)).insertAfter(c.lists[axis].last())
		}
	}
	for _, e := range entities {
		c.adjustCounts(e, +1)
	}
	for axis := range c.lists {
		if !c.shake(axis, maxComparisonsPerInterval*c.entityCount) {
			c.resortList(axis)
		}
	}
}

// resortList sorts the list of axis in O(n log n) for any initial order. It
// sorts a copy of the intervals and writes them back into the existing links.
func (c *IntervalListContainer) resortList(axis int) {
	l := &c.lists[axis]
	c.scratch.intervals = l.appendTo(c.scratch.intervals[:0])
	slices.SortFunc(c.scratch.intervals, func(i, j Interval) int {
		c.Count.Comparisons++
		switch {
		case i.Less(j):
			return -1
		case i.Greater(j):
			return +1
		}
		return 0
	})
	current := l.first()
	for _, i := range c.scratch.intervals {
		current.Interval = i
		current = current.next
	}
}

// retainEntities removes the entities for which shouldKeep returns false, in O(n).
func (c *IntervalListContainer) retainEntities(shouldKeep func(*Entity) bool) {
	c.Count.Visits += 3 * c.entityCount
	for axis := range c.lists {
		l := &c.lists[axis]
		for current := l.first(); current != l.end(); {
			next := current.next // saved first, because removeLink clears the link
			if e := current.Entity; !shouldKeep(e) {
				c.removeLink(current)
				if l == c.xList() { // update the counts once per entity, not once per list
					c.adjustCounts(e, -1)
				}
			}
			current = next
		}
	}
}

// An updateBatch accumulates changes to a tree, and then updates each affected
// container once. All entities must be active, so that the tree has no copies.
type updateBatch struct {
	tree             *ContainerTree
	dirtyNodes       []int             // the numbers of the nodes with pending changes
	nodeChanges      []containerChange // indexed by node number
	activeListChange containerChange
}

// A containerChange is the pending update of one container.
type containerChange struct {
	isDirty     bool // an entity was moved, inserted or removed
	hasRemovals bool // an entity was removed
	insertions  []*Entity
}

func newUpdateBatch(t *ContainerTree) *updateBatch {
	return &updateBatch{tree: t, nodeChanges: make([]containerChange, len(t.nodes))}
}

// recordUpdate records that e is new, or that e.box has changed.
func (b *updateBatch) recordUpdate(e *Entity) {
	if e.treeLayout == nil {
		e.treeLayout = b.tree.Layout
		b.tree.entitiesByID[e.id] = e
	}
	quads, node := b.tree.locateBox(e.box)
	b.recordMove(e, quads, node)
}

// recordRemoval records that e is removed from the tree.
func (b *updateBatch) recordRemoval(e *Entity) {
	b.recordMove(e, QuadRange{}, noNode)
	delete(b.tree.entitiesByID, e.id)
	e.treeLayout = nil
}

// recordMove records the container changes that move e from e.quadRange and e.node
// to quads and node.
func (b *updateBatch) recordMove(e *Entity, quads QuadRange, node int) {
	if e.node != noNode {
		b.markDirty(e.node)
	}
	if node != e.node {
		b.recordNodeChange(e, node)
	}
	// The active list contains the entities that straddle a leaf border.
	wasStraddling, isStraddling := !e.quadRange.Single(), !quads.Single()
	if wasStraddling || isStraddling {
		b.activeListChange.isDirty = true
	}
	if wasStraddling && !isStraddling {
		b.activeListChange.hasRemovals = true
	}
	if isStraddling && !wasStraddling {
		b.activeListChange.insertions = append(b.activeListChange.insertions, e)
	}
	e.quadRange = quads
	e.node = node
}

// recordNodeChange records that e moves from e.node to node. Either may be noNode.
func (b *updateBatch) recordNodeChange(e *Entity, node int) {
	if e.node != noNode {
		b.nodeChanges[e.node].hasRemovals = true
	}
	if node != noNode {
		b.markDirty(node)
		b.nodeChanges[node].insertions = append(b.nodeChanges[node].insertions, e)
	}
}

// markDirty adds node to dirtyNodes, unless node is already marked dirty.
func (b *updateBatch) markDirty(node int) {
	if !b.nodeChanges[node].isDirty {
		b.nodeChanges[node].isDirty = true
		b.dirtyNodes = append(b.dirtyNodes, node)
	}
}

// apply performs the pending changes and empties the batch.
func (b *updateBatch) apply() {
	for _, node := range b.dirtyNodes {
		b.nodeChanges[node].apply(b.tree.nodes[node], func(e *Entity) bool { return e.node == node })
	}
	b.dirtyNodes = b.dirtyNodes[:0]
	if b.activeListChange.isDirty {
		b.activeListChange.apply(b.tree.activeList, func(e *Entity) bool { return !e.quadRange.Single() })
	}
}

func (ch *containerChange) apply(c *IntervalListContainer, shouldKeep func(*Entity) bool) {
	if ch.hasRemovals {
		c.retainEntities(shouldKeep)
	}
	c.ActualizeLists()
	c.InsertEntities(ch.insertions) // also sorts the lists, even if there are no insertions
	*ch = containerChange{insertions: ch.insertions[:0]}
}
