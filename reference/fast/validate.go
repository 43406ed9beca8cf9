package fast

import (
	"errors"
	"fmt"
	"slices"

	"example.com/broadphase/reference/geom"
)

// Validate checks the invariants: every box is in exactly one tree, every AABB of a
// tree contains its children unless a refit is scheduled, and every cached pair
// overlaps. It modifies nothing, and costs O(n + k) for n boxes and k cached pairs.
func (p *Phase) Validate() error {
	p.queryState.mutex.RLock()
	defer p.queryState.mutex.RUnlock()
	if err := errors.Join(p.table.Validate(), p.validateLocations()); err != nil {
		return err
	}
	for _, t := range p.trees {
		if err := t.validate(); err != nil {
			return fmt.Errorf("tree %d: %w", t.index, err)
		}
	}
	return p.validatePairCache()
}

func (p *Phase) validateLocations() error {
	proxyCount := 0
	for _, t := range p.trees {
		proxyCount += t.proxyCount
	}
	if proxyCount != p.table.Len() || proxyCount != len(p.locations) {
		return fmt.Errorf("the table has %d boxes, but there are %d locations and %d proxies in trees", p.table.Len(), len(p.locations), proxyCount)
	}
	for slot, location := range p.locations {
		proxies := p.trees[location.tree].proxies
		expected := proxy{slot: tableSlot(slot), id: proxyID(p.table.IDs[slot])}
		if int(location.leaf) >= len(proxies) || proxies[location.leaf] != expected {
			return fmt.Errorf("id %d is not at its location, leaf %d of tree %d", expected.id, location.leaf, location.tree)
		}
	}
	return nil
}

func (p *Phase) validatePairCache() error {
	staleIDs := &p.pairCache.staleIDs
	for _, pair := range p.pairCache.pairs {
		if staleIDs.has(proxyID(pair.A)) || staleIDs.has(proxyID(pair.B)) {
			continue // the next frame evicts the pair
		}
		if !p.Has(pair.A) || !p.Has(pair.B) || !p.isSleeping(proxyID(pair.A)) || !p.isSleeping(proxyID(pair.B)) {
			return fmt.Errorf("cached pair %v has a proxy that is not sleeping", pair)
		}
		a, b := tableSlot(p.table.Slot(pair.A)), tableSlot(p.table.Slot(pair.B))
		if !p.isWoken(a) && !p.isWoken(b) && !geom.Overlap(p.table.Boxes[a], p.table.Boxes[b]) {
			return fmt.Errorf("cached pair %v does not overlap", pair)
		}
	}
	return nil
}

// isWoken reports whether the proxy in slot has moved, but is still in a sleeping tree.
func (p *Phase) isWoken(slot tableSlot) bool {
	return p.getTree(slot).wokenLeaves.has(p.locations[slot].leaf)
}

func (t *tree) validate() error {
	if t.isAllDirty || len(t.levels) == 0 {
		return nil // the next refit overwrites every level
	}
	dirtyBoxes := slices.Sorted(slices.Values(t.dirtyBoxes))
	for i := range boxIndex(len(t.levels[0]) * lanes) {
		leaf := leafIndex(i)
		_, isDirty := slices.BinarySearch(dirtyBoxes, i)
		if !isDirty && !t.wokenLeaves.has(leaf) && t.levels[0][i.node()].getBox(i.lane()) != *t.getProxyBox(leaf) {
			return fmt.Errorf("the AABB of leaf %d is stale", leaf)
		}
	}
	for k := 1; k < len(t.levels); k++ {
		children := t.levels[k-1]
		expected := slices.Clone(t.levels[k])
		refitNodesScalar(expected, children, 0, nodeIndex(len(children)))
		for i := range boxIndex(len(children)) {
			actual := t.levels[k][i.node()].getBox(i.lane())
			if union := expected[i.node()].getBox(i.lane()); actual.Union(union) != actual {
				return fmt.Errorf("box %d of level %d does not contain its children", i, k)
			}
		}
	}
	return nil
}
