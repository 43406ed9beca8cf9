package containertree

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

// A ContainerTree is a multi-box pruning (MBP) broad phase: a complete linear
// quadtree with an [IntervalListContainer] in each node, and one additional
// container, the active list (Bader §3.3).
//
// An entity is stored in the smallest node that encloses it. If that node is not
// a leaf, the entity straddles a leaf border and has extra entries:
//
//	if inactive: a copy in each leaf that it overlaps;
//	if active:   an entry in the active list.
//
// A call that returns an error leaves the tree unchanged.
type ContainerTree struct {
	*Layout
	*trace.Meter
	nodes           []*IntervalListContainer // the containers, indexed by node number
	quads           []*IntervalListContainer // the leaves of nodes, indexed by quad number
	activeList      *IntervalListContainer
	entitiesByID    map[int]*Entity
	deferredInserts []*Entity // entities that MoveEntities has removed and not yet reinserted
	search          treeSearch
}

// Errors for an entity argument that is in a different tree, or in no tree.
var (
	ErrInTree    = errors.New("already in a tree")
	ErrNotInTree = errors.New("not in this tree")
)

// NewContainerTree returns an empty tree. It combines the document's constructor
// and init (§2.2, §2.4). The garbage collector replaces the destructor (§2.3).
func NewContainerTree(config Config) (*ContainerTree, error) {
	layout, err := NewLayout(config)
	if err != nil {
		return nil, err
	}
	return newTree(layout, new(trace.Meter)), nil
}

func newTree(layout *Layout, meter *trace.Meter) *ContainerTree {
	scratch := new(scratchMemory)
	t := &ContainerTree{
		Layout:       layout,
		Meter:        meter,
		activeList:   newContainer(meter, scratch),
		entitiesByID: map[int]*Entity{},
	}
	for range layout.NumNodes() {
		t.nodes = append(t.nodes, newContainer(meter, scratch))
	}
	for quad := range layout.quadLut {
		t.quads = append(t.quads, t.nodes[layout.LeafNode(quad)])
	}
	return t
}

// InsertEntity adds e to the tree (§2.6, §3.3.4). The cost is linear in the sizes
// of the containers that receive e.
func (t *ContainerTree) InsertEntity(e *Entity) error {
	switch {
	case e == nil:
		return errors.New("containertree.InsertEntity: entity is nil: create one with NewEntity")
	case e.treeLayout != nil:
		return fmt.Errorf("entity %v: %w", e, ErrInTree)
	case t.entitiesByID[e.id] != nil:
		return fmt.Errorf("%w: %d", broad.ErrRepeatedID, e.id)
	}
	if err := e.box.Check(); err != nil {
		return fmt.Errorf("entity %v: %w", e, err)
	}
	e.treeLayout = t.Layout
	t.entitiesByID[e.id] = e
	e.quadRange, e.node = t.locateBox(e.box)
	t.addToContainers(e)
	return nil
}

// RemoveEntity removes e from the tree, at the same cost as InsertEntity. An open
// search remains valid. The document's tree has no removal method (B-E14).
func (t *ContainerTree) RemoveEntity(e *Entity) error {
	if err := t.checkMembership(e); err != nil {
		return err
	}
	t.removeFromContainers(e)
	delete(t.entitiesByID, e.id)
	e.treeLayout = nil
	e.node = noNode
	return nil
}

// ToggleActive wakes an inactive e, and puts an active e to sleep (§2.7,
// §3.3.5). It costs O(1) if e lies in one leaf, and otherwise as much as InsertEntity.
//
// Containers update their active counts from e.isActive, so the flag must change
// after the removals and before the insertions (B-E12).
func (t *ContainerTree) ToggleActive(e *Entity) error {
	if err := t.checkMembership(e); err != nil {
		return err
	}
	t.removeExtraEntries(e)
	e.isActive = !e.isActive
	t.nodes[e.node].ChangeNumActives(e.isActive)
	t.insertExtraEntries(e)
	return nil
}

func (t *ContainerTree) checkMembership(e *Entity) error {
	if e == nil || e.treeLayout != t.Layout {
		return fmt.Errorf("entity %v: %w", e, ErrNotInTree)
	}
	return nil
}

// locateBox returns the leaves that box overlaps, and its smallest enclosing node.
func (t *ContainerTree) locateBox(box geom.AABB) (QuadRange, int) {
	quads := t.GetQuadNumbers(box)
	return quads, t.GetNodeNumber(quads)
}

// addToContainers inserts e into node e.node, and inserts its extra entries.
func (t *ContainerTree) addToContainers(e *Entity) {
	t.nodes[e.node].InsertEntity(e, false)
	t.insertExtraEntries(e)
	reportStep(t.Meter, Filed, e, nil, e.node)
}

// removeFromContainers is the inverse of addToContainers.
func (t *ContainerTree) removeFromContainers(e *Entity) {
	t.nodes[e.node].RemoveEntity(e)
	t.removeExtraEntries(e)
}

func (t *ContainerTree) insertExtraEntries(e *Entity) {
	t.eachExtra(e, func(c *IntervalListContainer, isCopy bool) { c.InsertEntity(e, isCopy) })
}

func (t *ContainerTree) removeExtraEntries(e *Entity) {
	t.eachExtra(e, func(c *IntervalListContainer, _ bool) { c.RemoveEntity(e) })
}

// eachExtra calls visit for each container other than node e.node that must have
// an entry for e (§1).
func (t *ContainerTree) eachExtra(e *Entity, visit func(c *IntervalListContainer, isCopy bool)) {
	switch {
	case e.quadRange.Single(): // e.node is a leaf, so e needs no extra entry
	case e.isActive:
		visit(t.activeList, false)
	default:
		t.EachQuad(e.quadRange, func(quad int) { visit(t.quads[quad], true) })
	}
}

// Node returns the container at index node. The caller must not modify the container.
func (t *ContainerTree) Node(node int) *IntervalListContainer { return t.nodes[node] }

// Quad returns the leaf container at index quad. The caller must not modify the container.
func (t *ContainerTree) Quad(quad int) *IntervalListContainer { return t.quads[quad] }

// ActiveList returns the container of the active entities that straddle a leaf
// border. The caller must not modify it.
func (t *ContainerTree) ActiveList() *IntervalListContainer { return t.activeList }

// Entities returns the tree's entities, sorted by id.
func (t *ContainerTree) Entities() []*Entity {
	return slices.SortedFunc(maps.Values(t.entitiesByID), func(a, b *Entity) int { return cmp.Compare(a.id, b.id) })
}
