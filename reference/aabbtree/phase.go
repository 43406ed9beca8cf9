package aabbtree

import (
	"fmt"
	"math/bits"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

// Phase is a [Tree] as a [broad.Phase]. UpdateFast degrades the quality of a BVH,
// and Insert can make it deep. Two policies prevent that.
//
//  1. Reinsertion: an object moves by UpdateFast only while it is near the box
//     with which it was last inserted. Otherwise it moves by Update.
//  2. Lazy rebuild: each build sets a budget of node visits, about the cost of
//     a build. Insertions and removals decrease it. At 0 the tree is no longer
//     maintained, and the next query rebuilds it.
//
// So the edits between two queries cost at most O(n log n) plus their refits, and
// the initial load is a single build. A steady-state frame allocates nothing.
type Phase struct {
	table         broad.Table // the table's slots are the tree's object indices
	tree          Tree
	static        Static
	insertedBoxes []geom.AABB // each box as last inserted, indexed by slot
	visitBudget   int         // the tree is up to date only while this is positive
}

// visitBudgetFactor is the budget, in units of n·log₂ n visits.
const visitBudgetFactor = 2

// New returns an empty Phase.
func New() *Phase { return &Phase{tree: Tree{Balance: ByVolume}} }

// Insert adds box under id.
func (p *Phase) Insert(id int, box geom.AABB) error {
	if err := p.table.Insert(id, box); err != nil || p.visitBudget <= 0 {
		return err
	}
	p.insertedBoxes = append(p.insertedBoxes, box)
	before := p.tree.Count.Visits
	err := p.tree.Insert(p.table.Slot(id), box)
	p.deductVisits(before)
	return err
}

// Update sets the box of id, by a refit if box is near the last inserted box, and
// otherwise by reinsertion.
func (p *Phase) Update(id int, box geom.AABB) error {
	if err := p.table.Update(id, box); err != nil || p.visitBudget <= 0 {
		return err
	}
	slot := int32(p.table.Slot(id))
	if isNearInsertedBox(&p.insertedBoxes[slot], &box) && p.tree.stay(slot, box) {
		return nil
	}
	p.insertedBoxes[slot] = box
	before := p.tree.Count.Visits
	p.tree.updateObject(slot, box)
	p.deductVisits(before)
	return nil
}

// isNearInsertedBox reports whether each face of box is within box's extent on
// that axis of the same face of inserted.
func isNearInsertedBox(inserted, box *geom.AABB) bool {
	for axis := range 3 {
		length := box.Max[axis] - box.Min[axis]
		low := box.Min[axis] - inserted.Min[axis]
		high := box.Max[axis] - inserted.Max[axis]
		if low > length || -low > length || high > length || -high > length {
			return false
		}
	}
	return true
}

// Remove deletes id. The table removes by swap-and-pop, so the object in the last
// slot is renumbered in the tree.
func (p *Phase) Remove(id int) error {
	if slot := p.table.Slot(id); slot >= 0 && p.visitBudget > 0 {
		before := p.tree.Count.Visits
		p.tree.remove(int32(slot))
		p.deductVisits(before)
		last := p.table.Len() - 1
		if slot != last {
			p.tree.fixupIndex(int32(last), int32(slot))
		}
		p.insertedBoxes[slot] = p.insertedBoxes[last]
		p.insertedBoxes = p.insertedBoxes[:last]
	}
	return p.table.Remove(id)
}

// Has reports whether id is in use.
func (p *Phase) Has(id int) bool { return p.table.Has(id) }

// deductVisits subtracts from the budget the visits counted since visitsBefore.
func (p *Phase) deductVisits(visitsBefore int) { p.visitBudget -= p.tree.Count.Visits - visitsBefore }

// Tree returns the BVH, read only, after rebuilding it if necessary. Its object
// indices are not ids but slots, which a removal changes: [Phase.ID] converts
// them. For a ray cast that returns an id, use [Phase.FirstHit].
func (p *Phase) Tree() *Tree {
	if n := p.table.Len(); n == 0 {
		p.tree.Release()
		p.visitBudget = 0
	} else if p.visitBudget <= 0 {
		p.static.buildTree(p.table.Boxes)
		p.tree.Clone(&p.static)
		p.insertedBoxes = append(p.insertedBoxes[:0], p.table.Boxes...)
		p.visitBudget = visitBudgetFactor * n * bits.Len(uint(n))
	}
	return &p.tree
}

// Pairs appends every overlapping pair to dst.
func (p *Phase) Pairs(dst []geom.Pair) []geom.Pair {
	pairs := p.Tree().Pairs(dst)
	for i := len(dst); i < len(pairs); i++ {
		pairs[i] = geom.MakePair(p.table.IDs[pairs[i].A], p.table.IDs[pairs[i].B])
	}
	return pairs
}

// Query appends the ids of the boxes that overlap box to dst.
func (p *Phase) Query(box geom.AABB, dst []int) ([]int, error) {
	ids, err := p.Tree().Query(box, dst)
	for i := len(dst); i < len(ids); i++ {
		ids[i] = p.table.IDs[ids[i]]
	}
	return ids, err
}

// FirstHit returns the closest hit of c. Every box is on layer 0.
func (p *Phase) FirstHit(c broad.Cast) (broad.Hit, error) {
	if err := c.Check(); err != nil {
		return broad.NoHit(), err
	}
	first := p.Tree().findFirstImpact(c, p.ID)
	if first.Index == None {
		return broad.NoHit(), nil
	}
	return c.Hit(first.Index, &p.table.Boxes[p.table.Slot(first.Index)]), nil
}

// Validate checks the table and, unless a rebuild is pending, the tree.
func (p *Phase) Validate() error {
	if err := p.table.Validate(); err != nil || p.visitBudget <= 0 {
		return err
	}
	for slot, box := range p.table.Boxes {
		if !p.tree.Has(slot) || p.tree.Boxes[slot] != box {
			return fmt.Errorf("the tree lacks the latest box of id %d", p.table.IDs[slot])
		}
	}
	return p.tree.Validate()
}

// Work returns the summed operation counts of the dynamic tree and the static
// builds.
func (p *Phase) Work() trace.Work { return p.tree.Work().Add(p.static.Work()) }

// Observe sets the observer of the tree's later steps, with slots converted to
// ids.
func (p *Phase) Observe(o trace.Observer) {
	if o == nil {
		p.tree.Observe(nil)
		return
	}
	p.tree.Observe(func(s trace.Step) {
		s.A = p.ID(s.A)
		s.B = p.ID(s.B)
		o(s)
	})
}

// ID converts slot, an object index of [Phase.Tree], to an id, and None to None.
// The result is valid until the next removal.
func (p *Phase) ID(slot int) int {
	if slot == trace.None {
		return trace.None
	}
	return p.table.IDs[slot]
}
