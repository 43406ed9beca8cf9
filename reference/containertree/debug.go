package containertree

import (
	"fmt"
	"maps"
	"strings"

	"example.com/broadphase/reference/geom"
)

// Debug checks the container's invariants in O(n) (Bader §3.2.13). It returns an
// error for the first violation, whereas the document aborts the program.
func (c *IntervalListContainer) Debug() error {
	_, err := c.collectMembers()
	return err
}

// A memberSet maps each entity of a container to whether its entry is a copy.
type memberSet map[*Entity]bool

// collectMembers checks the container's invariants and returns its entities.
func (c *IntervalListContainer) collectMembers() (memberSet, error) {
	var members memberSet
	for axis := range c.lists {
		axisMembers, err := collectListMembers(c.Intervals(axis), axis)
		if err != nil {
			return nil, fmt.Errorf("%s list: %w", geom.AxisName(axis), err)
		}
		if axis > 0 && !maps.Equal(axisMembers, members) {
			return nil, fmt.Errorf("the x and %s lists contain different entities", geom.AxisName(axis))
		}
		members = axisMembers
	}
	activeCount := 0
	for e := range members {
		if e.isActive {
			activeCount++
		}
	}
	if c.entityCount != len(members) || c.numActives != activeCount {
		return nil, fmt.Errorf("counts are %d active of %d entities, but the lists have %d of %d",
			c.numActives, c.entityCount, activeCount, len(members))
	}
	return members, nil
}

func collectListMembers(intervals []Interval, axis int) (memberSet, error) {
	members := memberSet{}
	for k, i := range intervals {
		if _, isDuplicate := members[i.Entity]; isDuplicate {
			return nil, fmt.Errorf("%v is listed twice", i.Entity)
		}
		if expected := NewInterval(i.Entity, axis, i.MultipleQuads); !i.Equal(expected) {
			return nil, fmt.Errorf("interval %v is stale: the entity's box projects to %v", i, expected)
		}
		if k > 0 && intervals[k-1].Greater(i) {
			return nil, fmt.Errorf("not sorted: %v precedes %v", intervals[k-1], i)
		}
		members[i.Entity] = i.MultipleQuads
	}
	return members, nil
}

// Dump formats the x list (§3.2.14). A prime marks a copy, and an asterisk marks
// an active entity.
func (c *IntervalListContainer) Dump() string {
	var labels []string
	for _, i := range c.Intervals(geom.X) {
		label := i.String()
		if i.Entity.isActive {
			label += "*"
		}
		labels = append(labels, label)
	}
	return strings.Join(labels, " ")
}

// Debug checks the invariants of every container, and that each entity is in
// exactly the containers that [ContainerTree] specifies (§2.14, §3.3.15). The cost
// is linear in the size of the tree.
func (t *ContainerTree) Debug() error {
	expected := map[*IntervalListContainer]memberSet{}
	for _, e := range t.Entities() {
		if quads, node := t.locateBox(e.box); quads != e.quadRange || node != e.node {
			return fmt.Errorf("entity %v is stored in node %d with quads %v, expected node %d with quads %v", e, e.node, e.quadRange, node, quads)
		}
		addExpected := func(c *IntervalListContainer, isCopy bool) {
			if expected[c] == nil {
				expected[c] = memberSet{}
			}
			expected[c][e] = isCopy
		}
		addExpected(t.nodes[e.node], false)
		t.eachExtra(e, addExpected)
	}
	for node, c := range t.nodes {
		if err := c.checkMembers(expected[c]); err != nil {
			return fmt.Errorf("node %d: %w", node, err)
		}
	}
	if err := t.activeList.checkMembers(expected[t.activeList]); err != nil {
		return fmt.Errorf("active list: %w", err)
	}
	return nil
}

func (c *IntervalListContainer) checkMembers(expected memberSet) error {
	actual, err := c.collectMembers()
	if err == nil && !maps.Equal(actual, expected) {
		return fmt.Errorf("wrong set of entities: has %d, expected %d", len(actual), len(expected))
	}
	return err
}

// Dump formats the tree as one line for each non-empty node, and one for the
// active list (§2.15, §3.3.16).
func (t *ContainerTree) Dump() string {
	var s strings.Builder
	for node, c := range t.nodes {
		if c.entityCount > 0 {
			fmt.Fprintf(&s, "node %d: %s\n", node, c.Dump())
		}
	}
	return s.String() + strings.TrimSpace("active list: "+t.activeList.Dump())
}
