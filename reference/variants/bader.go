package variants

import (
	"example.com/broadphase/reference/containertree"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

// BaderNodeNumber is the quadtree lookup getNodeNumber with the table that Bader
// §3.3 describes. Its entries already include the leaves' offset, so the offset is
// added twice (B-E7). It returns −1 if the loop passes the root.
func BaderNodeNumber(l *containertree.Layout, r containertree.QuadRange) int {
	a, b := l.LeafNode(r.First), l.LeafNode(r.Last)
	for depth := l.Config().TreeDepth; depth >= 0; depth-- {
		if a == b {
			return a + l.NodeOffset(depth)
		}
		a >>= 2
		b >>= 2
	}
	return -1
}

// BaderStubSearch is a box query with the stub calculateNodeNumbers of §3.3.14,
// which selects every node (B-E5). The result is correct, but it scans the whole
// tree.
func BaderStubSearch(t *containertree.ContainerTree, box geom.AABB) ([]int, error) {
	if err := box.Check(); err != nil {
		return nil, err
	}
	var ids []int
	for node := range t.NumNodes() {
		if err := t.InitNodeSearch(node, false, true, nil); err != nil {
			return nil, err
		}
		// GetNextEntity fails only after it has returned nil, so its error is ignored.
		for e, _ := t.GetNextEntity(); e != nil; e, _ = t.GetNextEntity() {
			if own := e.Box(); t.Test(e.ID(), trace.None, &own, &box) {
				ids = append(ids, e.ID())
			}
		}
	}
	return ids, nil
}

// BaderRestingOnlyPairs returns the pairs of the three cases, but case 3 tests only the
// inactive entities of the leaves, as its first sentence in §3.3.11 specifies. That
// misses pairs of two active entities. The procedure after that sentence tests all
// entities (B-E2).
func BaderRestingOnlyPairs(t *containertree.ContainerTree) []geom.Pair {
	var pairs, third containertree.PairSet
	t.CaseOne(&pairs)
	t.CaseTwo(&pairs)
	t.CaseThree(&third)
	active := map[int]bool{}
	for _, e := range t.Entities() {
		active[e.ID()] = e.Active()
	}
	for _, p := range third.Pairs() {
		if !active[p.A] || !active[p.B] {
			pairs.Add(p.A, p.B)
		}
	}
	return pairs.Pairs()
}

// BaderFrozenTree is a container tree whose active list is never updated. It moves
// entities by only the steps of §3.3.6: they change nodes, but are never added to
// or removed from the active list (B-E3).
type BaderFrozenTree struct {
	ActiveList *containertree.IntervalListContainer
	layout     *containertree.Layout
	nodes      []*containertree.IntervalListContainer
}

// NewBaderFrozenTree inserts entities as §3.3.4 specifies. They must not be in
// another tree.
func NewBaderFrozenTree(layout *containertree.Layout, entities []*containertree.Entity) *BaderFrozenTree {
	t := &BaderFrozenTree{ActiveList: containertree.NewIntervalListContainer(), layout: layout}
	for range layout.NumNodes() {
		t.nodes = append(t.nodes, containertree.NewIntervalListContainer())
	}
	for _, e := range entities {
		t.findContainer(e).InsertEntity(e, false)
		switch {
		case layout.GetQuadNumbers(e.Box()).Single(): // its own node is a leaf, so it needs no other entry
		case e.Active():
			t.ActiveList.InsertEntity(e, false)
		default:
			t.forEachLeaf(e, func(leaf *containertree.IntervalListContainer) { leaf.InsertEntity(e, true) })
		}
	}
	return t
}

func (t *BaderFrozenTree) findContainer(e *containertree.Entity) *containertree.IntervalListContainer {
	return t.nodes[t.layout.GetNodeNumber(t.layout.GetQuadNumbers(e.Box()))]
}

func (t *BaderFrozenTree) forEachLeaf(e *containertree.Entity, visit func(*containertree.IntervalListContainer)) {
	t.layout.EachQuad(t.layout.GetQuadNumbers(e.Box()), func(quad int) { visit(t.nodes[t.layout.LeafNode(quad)]) })
}

// MoveEntities advances the active entities by dt seconds. After an error the tree
// is invalid.
func (t *BaderFrozenTree) MoveEntities(dt float32) error {
	var pending []*containertree.Entity
	for _, c := range t.nodes {
		for _, interval := range c.Intervals(geom.X) {
			e := interval.Entity
			if err := e.Move(dt); err != nil {
				return err
			}
			if e.Active() && t.findContainer(e) != c {
				c.RemoveEntity(e)
				pending = append(pending, e)
			}
		}
		c.ActualizeLists()
		c.SortLists()
	}
	t.ActiveList.ActualizeLists()
	t.ActiveList.SortLists()
	for _, e := range pending {
		t.findContainer(e).InsertEntity(e, false)
	}
	return nil
}

// Pairs returns the pairs of the three cases, with case 3 corrected. An entity
// that is in a leaf and still in the active list is paired with itself.
func (t *BaderFrozenTree) Pairs() []geom.Pair {
	var pairs containertree.PairSet
	for _, leaf := range t.nodes[t.layout.LeafNode(0):] {
		leaf.GetOverlappingBoundingBoxes(&pairs)
	}
	t.ActiveList.GetOverlappingBoundingBoxes(&pairs)
	for _, interval := range t.ActiveList.Intervals(geom.X) {
		t.forEachLeaf(interval.Entity, func(leaf *containertree.IntervalListContainer) { leaf.Scan(interval.Entity, &pairs) })
	}
	return pairs.Pairs()
}
