package containertree

import (
	"errors"
	"fmt"

	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

// A treeSearch is the iterator state of a tree's range query. A tree has only one.
// While it is open, the node on top of nodeStack is the only one with an open cursor.
type treeSearch struct {
	isOpen                     bool
	nodeStack                  []int // the numbers of the nodes that remain to be searched
	skipsInactive, skipsCopies bool
	hasBox                     bool
	box                        geom.AABB
}

// ErrNoSuchNode is returned for a node number that is out of range.
var ErrNoSuchNode = errors.New("no such node")

// InitSearch starts a range query for the entities that overlap box (Bader §2.9,
// §3.3.7). It always skips copies, which would otherwise make the query return a
// straddling entity several times (B-E11). The cost is that of CalculateNodeNumbers.
func (t *ContainerTree) InitSearch(box geom.AABB, onlyActive bool) error {
	if err := t.checkSearch(&box); err != nil {
		return err
	}
	t.openSearch(t.CalculateNodeNumbers(box, t.search.nodeStack[:0]), onlyActive, true, &box)
	return nil
}

// InitNodeSearch starts an iteration over one node in O(1) (§2.10, §3.3.8).
// If box is not nil, only the entities that overlap box are returned.
func (t *ContainerTree) InitNodeSearch(node int, onlyActive, skipCopies bool, box *geom.AABB) error {
	if err := t.checkSearch(box); err != nil {
		return err
	}
	if node < 0 || node >= len(t.nodes) {
		return fmt.Errorf("%w: %d is not between 0 and %d", ErrNoSuchNode, node, len(t.nodes)-1)
	}
	t.openSearch(append(t.search.nodeStack[:0], node), onlyActive, skipCopies, box)
	return nil
}

func (t *ContainerTree) checkSearch(box *geom.AABB) error {
	if t.search.isOpen {
		return ErrSearchOpen
	}
	if box != nil {
		return box.Check()
	}
	return nil
}

func (t *ContainerTree) openSearch(nodes []int, onlyActive, skipCopies bool, box *geom.AABB) {
	t.search = treeSearch{isOpen: true, nodeStack: nodes, skipsInactive: onlyActive, skipsCopies: skipCopies}
	if box != nil {
		t.search.hasBox = true
		t.search.box = *box
	}
	t.enterTopNode()
}

func (t *ContainerTree) getTopNode() int { return t.search.nodeStack[len(t.search.nodeStack)-1] }

func (t *ContainerTree) enterTopNode() {
	t.Count.Visits++
	reportStep(t.Meter, Searched, nil, nil, t.getTopNode())
	c := t.nodes[t.getTopNode()]
	c.openCursor(t.search.skipsInactive, t.search.skipsCopies)
	if t.search.hasBox {
		c.cursor.maxStart = t.search.box.Max[geom.X] // early exit on x, as in Scan
	}
}

// GetNextEntity returns the next result of the open search (§2.11, §3.3.9). After
// the last result it closes the search and returns nil. It is not O(1): one call
// may skip any number of nodes and non-matching entities.
func (t *ContainerTree) GetNextEntity() (*Entity, error) {
	s := &t.search
	if !s.isOpen {
		return nil, ErrNoSearch
	}
	for {
		e := t.nodes[t.getTopNode()].advanceCursor()
		switch {
		case e != nil:
			if !s.hasBox || t.Test(e.id, trace.None, &e.box, &s.box) {
				return e, nil
			}
		case len(s.nodeStack) > 1: // the top node is exhausted: pop it
			s.nodeStack = s.nodeStack[:len(s.nodeStack)-1]
			t.enterTopNode()
		default:
			t.CloseSearch()
			return nil, nil
		}
	}
}

// CloseSearch closes the open search, if any (§2.12, §3.3.10).
func (t *ContainerTree) CloseSearch() {
	if t.search.isOpen {
		t.nodes[t.getTopNode()].CloseSearch()
		t.search = treeSearch{nodeStack: t.search.nodeStack[:0]}
	}
}

// ReadSearch appends the ids of all remaining results of the open search to dst.
func (t *ContainerTree) ReadSearch(dst []int) ([]int, error) {
	for {
		e, err := t.GetNextEntity()
		if e == nil {
			return dst, err
		}
		dst = append(dst, e.id)
	}
}
