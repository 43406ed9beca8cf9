package engines

import (
	"cmp"
	"math/bits"
	"slices"
	"sort"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

// MortonTree is a linear BVH (LBVH), as a [broad.Phase]. The first query after a
// change rebuilds it by sorting the boxes by the Morton codes of their centres. A
// build costs O(n log n), however few boxes have moved.
type MortonTree struct {
	broad.VersionedTable
	builtVersion uint64 // the table's version at the last build
	tree         Tree
	bitsPerAxis  int
	keys         []mortonKey
	nodes        []Node // the node arena, which the next build reuses
}

type mortonKey struct {
	code uint64
	slot int
}

// NewMortonTree returns an empty MortonTree whose codes have bits bits per axis.
// It panics unless 1 ≤ bits ≤ [MaxBits].
func NewMortonTree(bits int) *MortonTree {
	checkBits(bits)
	return &MortonTree{bitsPerAxis: bits}
}

// Tree returns the BVH, after rebuilding it if necessary. It is read only, and
// valid until the next change.
func (m *MortonTree) Tree() *Tree {
	if m.builtVersion != m.Version() {
		m.sortKeys()
		m.nodes = slices.Grow(m.nodes[:0], 2*len(m.keys)) // reserving prevents reallocation, so node pointers stay valid
		m.tree.Root = nil
		if len(m.keys) > 0 {
			m.tree.Root = m.subtree(m.keys)
		}
		m.builtVersion = m.Version()
	}
	return &m.tree
}

func (m *MortonTree) sortKeys() {
	lattice := NewLattice(geom.Bounds(m.Table().Boxes), m.bitsPerAxis)
	m.keys = m.keys[:0]
	for slot, box := range m.Table().Boxes {
		m.tree.Count.Visits++
		m.keys = append(m.keys, mortonKey{lattice.Cell(box.Centre()).Morton(), slot})
	}
	slices.SortFunc(m.keys, func(a, b mortonKey) int {
		m.tree.Count.Comparisons++
		return cmp.Or(cmp.Compare(a.code, b.code), cmp.Compare(a.slot, b.slot))
	})
}

// subtree builds the LBVH of keys top-down, and returns its root. keys must be
// sorted and not empty.
func (m *MortonTree) subtree(keys []mortonKey) *Node {
	m.tree.Count.Visits++
	m.nodes = append(m.nodes, Node{})
	n := &m.nodes[len(m.nodes)-1]
	if len(keys) == 1 {
		n.ID = m.Table().IDs[keys[0].slot]
		n.Box = m.Table().Boxes[keys[0].slot]
		return n
	}
	split := m.findSplit(keys)
	n.setChild(0, m.subtree(keys[:split]))
	n.setChild(1, m.subtree(keys[split:]))
	n.refit()
	return n
}

// findSplit finds by binary search the index at which the highest differing bit of
// the codes changes from 0 to 1. If all codes are equal, it returns len(keys)/2.
func (m *MortonTree) findSplit(keys []mortonKey) int {
	differing := keys[0].code ^ keys[len(keys)-1].code
	if differing == 0 {
		return len(keys) / 2
	}
	bit := bits.Len64(differing) - 1
	return sort.Search(len(keys), func(i int) bool {
		m.tree.Count.Comparisons++
		return keys[i].code>>bit&1 == 1
	})
}

// Pairs appends every overlapping pair to dst.
func (m *MortonTree) Pairs(dst []geom.Pair) []geom.Pair {
	t := m.Tree()
	return t.appendSelfPairs(t.Root, dst)
}

// Query appends the ids of the boxes that overlap box to dst.
func (m *MortonTree) Query(box geom.AABB, dst []int) ([]int, error) {
	if err := box.Check(); err != nil {
		return dst, err
	}
	m.Tree().Search(box, func(leaf *Node) {
		m.tree.Tested(leaf.ID, trace.None, true)
		dst = append(dst, leaf.ID)
	})
	return dst, nil
}

// Validate checks the boxes, and also the tree unless the tree is stale.
func (m *MortonTree) Validate() error {
	if err := m.Table().Validate(); err != nil || m.builtVersion != m.Version() {
		return err
	}
	return m.tree.Validate()
}

// Work returns the cumulative operation counts.
func (m *MortonTree) Work() trace.Work { return m.tree.Work() }

// Observe sets the observer of all later steps.
func (m *MortonTree) Observe(o trace.Observer) { m.tree.Observe(o) }
