package containertree

import (
	"fmt"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

// Phase adapts a [ContainerTree] to [broad.Phase]. That interface is more general
// than the document, so Phase differs from the document in three ways:
//
//   - Pairs of stationary boxes must be reported, so every entity is active.
//   - A scene can have any size, so the tree is fitted to the scene. Changes are
//     deferred until the next query, and then applied as one batch.
//   - Containers can be large, so each is swept once, on the axis with the
//     fewest estimated overlaps.
type Phase struct {
	trace.Meter
	table         broad.Table
	entities      []*Entity // the entities, indexed by table slot
	dirtyEntities []*Entity // the entities modified since the last call of Tree
	changeCount   int       // the number of changes since the last call of fitConfig
	fitConfig     func([]geom.AABB) Config
	tree          *ContainerTree
	batch         *updateBatch
}

// New returns an empty Phase that fits its tree to the scene with [Fit].
func New() *Phase { return newPhase(Fit) }

// NewSweep returns an empty Phase that is plain sweep and prune: a tree of depth 0,
// whose root is its only [IntervalListContainer].
func NewSweep() *Phase { return newPhase(func([]geom.AABB) Config { return Fit(nil) }) }

func newPhase(fitConfig func([]geom.AABB) Config) *Phase {
	p := &Phase{fitConfig: fitConfig}
	p.rebuildTree(fitConfig(nil))
	return p
}

// Insert adds box under id in O(1).
func (p *Phase) Insert(id int, box geom.AABB) error {
	if err := p.table.Insert(id, box); err != nil {
		return err
	}
	e := NewEntity(id, box, true)
	p.entities = append(p.entities, e)
	p.markDirty(e)
	return nil
}

// Update replaces the box of id in O(1).
func (p *Phase) Update(id int, box geom.AABB) error {
	if err := p.table.Update(id, box); err != nil {
		return err
	}
	e := p.entities[p.table.Slot(id)]
	e.box = box
	p.markDirty(e)
	return nil
}

// Remove deletes the box of id in amortised O(1).
func (p *Phase) Remove(id int) error {
	slot := p.table.Slot(id)
	last := p.table.Len() - 1
	if err := p.table.Remove(id); err != nil {
		return err
	}
	e := p.entities[slot]
	p.entities[slot] = p.entities[last]
	p.entities = p.entities[:last]
	p.batch.recordRemoval(e)
	e.isDirty = false // prevents Tree from reinserting e
	p.changeCount++
	if len(p.dirtyEntities) > 2*len(p.entities) {
		p.Tree() // most of dirtyEntities are removed entities: release them
	}
	return nil
}

// Has reports whether id is in use.
func (p *Phase) Has(id int) bool { return p.table.Has(id) }

func (p *Phase) markDirty(e *Entity) {
	if !e.isDirty {
		e.isDirty = true
		p.dirtyEntities = append(p.dirtyEntities, e)
		p.changeCount++
	}
}

// Tree applies the pending changes and returns the tree. The caller must not modify it.
func (p *Phase) Tree() *ContainerTree {
	if p.changeCount > p.table.Len()/4 {
		p.changeCount = 0
		if ideal := p.fitConfig(p.table.Boxes); !p.tree.config.isCloseTo(ideal) {
			p.rebuildTree(ideal)
		}
	}
	for _, e := range p.dirtyEntities {
		if e.isDirty {
			e.isDirty = false
			p.batch.recordUpdate(e)
		}
	}
	p.dirtyEntities = p.dirtyEntities[:0]
	p.batch.apply()
	return p.tree
}

// rebuildTree replaces the tree with an empty one for config, and marks every
// entity dirty so that Tree reinserts it.
func (p *Phase) rebuildTree(config Config) {
	p.tree = newTree(newLayout(config), &p.Meter)
	p.batch = newUpdateBatch(p.tree)
	for _, e := range p.entities {
		e.treeLayout = nil
		e.quadRange = QuadRange{}
		e.node = noNode
		e.isDirty = true
	}
	p.dirtyEntities = append(p.dirtyEntities[:0], p.entities...)
}

// Pairs appends every overlapping pair to dst, using the three cases of §3.3.11.
// The tree has no copies, so no pair is found twice and no deduplication is needed.
func (p *Phase) Pairs(dst []geom.Pair) []geom.Pair {
	t := p.Tree()
	pairs := PairSet{pairs: dst}
	for _, leaf := range t.quads {
		leaf.SweepAndTest(leaf.BestAxis(), &pairs)
	}
	t.activeList.SweepAndTest(t.activeList.BestAxis(), &pairs)
	t.CaseThree(&pairs)
	return pairs.pairs
}

// Query appends the ids of the boxes that overlap box to dst, using a range query.
// It first sorts the containers of all modified boxes. These may include the
// active list, so alternating updates and queries costs O(n) each, not O(log n).
// Apply all of a frame's updates before its queries.
func (p *Phase) Query(box geom.AABB, dst []int) ([]int, error) {
	t := p.Tree()
	if err := t.InitSearch(box, false); err != nil {
		return dst, err
	}
	return t.ReadSearch(dst)
}

// Validate checks the tree's invariants, and that the tree matches the table of boxes.
func (p *Phase) Validate() error {
	t := p.Tree()
	if len(t.entitiesByID) != p.table.Len() {
		return fmt.Errorf("tree has %d entities, expected %d", len(t.entitiesByID), p.table.Len())
	}
	for slot, id := range p.table.IDs {
		if e := p.entities[slot]; t.entitiesByID[id] != e || e.box != p.table.Boxes[slot] {
			return fmt.Errorf("entity %d is missing from the tree or has a stale box", id)
		}
	}
	return t.Debug()
}
