package containertree

import (
	"fmt"

	"example.com/broadphase/reference/geom"
)

// MoveEntities integrates the motion of every active entity over dt seconds (Bader
// §2.8, §3.3.6). If an entity changes node, its reinsertion is deferred (it is
// "parked") until all nodes are processed. Otherwise it could be inserted into an
// unprocessed node and move twice.
//
// The cost is a traversal and a sort of each node with an active entity, plus a
// linear removal and insertion per deferred entity. The traversal uses the
// containers' cursors, so it returns ErrSearchOpen during a search (B-E13).
func (t *ContainerTree) MoveEntities(dt float32) error {
	if err := t.checkMoves(dt); err != nil {
		return err
	}
	for _, c := range t.nodes {
		if c.numActives > 0 {
			t.moveNode(c, dt)
		}
	}
	t.activeList.ActualizeLists()
	t.activeList.SortLists()
	for _, e := range t.deferredInserts {
		t.addToContainers(e)
	}
	t.deferredInserts = t.deferredInserts[:0]
	return nil
}

// moveNode moves the active entities of c, and removes those that change node.
// They are also removed from the active list, which would otherwise retain stale
// entries. The document omits this step (B-E3).
func (t *ContainerTree) moveNode(c *IntervalListContainer, dt float32) {
	c.openCursor(true, true)
	for e := c.advanceCursor(); e != nil; e = c.advanceCursor() {
		e.applyMotion(dt)
		reportStep(t.Meter, Moved, e, nil, e.node)
		quads, node := t.locateBox(e.box)
		if node != e.node {
			t.removeFromContainers(e)
			t.deferredInserts = append(t.deferredInserts, e)
			reportStep(t.Meter, Parked, e, nil, node)
		}
		e.quadRange = quads
		e.node = node // the document stores the new node numbers on a second stack
	}
	c.ActualizeLists()
	c.SortLists()
}

// checkMoves returns any error before an entity moves, so that MoveEntities is atomic.
func (t *ContainerTree) checkMoves(dt float32) error {
	if t.search.isOpen {
		return ErrSearchOpen
	}
	for _, c := range t.nodes {
		remainingCount := c.numActives
		for current := c.xList().first(); remainingCount > 0; current = current.next {
			if current.Entity.isActive {
				remainingCount--
				if err := current.Entity.checkMove(dt); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// MoveEntity teleports e, active or not, to centre. rotationVector is the new
// orientation relative to the initial one: an axis, scaled by the angle in radians.
//
// §4 lists this operation as future work, for applying network corrections. For
// any distance, it modifies only the old and new containers of e.
func (t *ContainerTree) MoveEntity(e *Entity, centre, rotationVector geom.Vec3) error {
	if err := t.checkMembership(e); err != nil {
		return err
	}
	b := rigidBody{centre: centre, halfExtents: e.body.halfExtents, orientation: newQuaternion(rotationVector)}
	return t.replaceBody(e, b, b.computeBounds())
}

// SetBox is [ContainerTree.MoveEntity] for callers that have only AABBs:
// e becomes an unrotated entity whose shape is box.
func (t *ContainerTree) SetBox(e *Entity, box geom.AABB) error {
	if err := t.checkMembership(e); err != nil {
		return err
	}
	return t.replaceBody(e, newRigidBody(box), box)
}

func (t *ContainerTree) replaceBody(e *Entity, b rigidBody, box geom.AABB) error {
	if t.search.isOpen {
		return ErrSearchOpen // the open search could skip e or return e twice
	}
	if err := box.Check(); err != nil {
		return fmt.Errorf("entity %v: %w", e, err)
	}
	t.removeFromContainers(e)
	e.body = b
	e.box = box
	e.quadRange, e.node = t.locateBox(box)
	t.addToContainers(e)
	return nil
}
