package engines

import (
	"cmp"
	"fmt"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

// FilteredPairs implements collision filtering with one BVH for each distinct
// filter. It returns the overlapping pairs that filters allow, and the operation
// counts. Two trees whose filters exclude each other are never traversed. k
// distinct filters require k(k+1)/2 pairs of trees, so k should be small.
func FilteredPairs(boxes []geom.AABB, filters []broad.Filter) ([]geom.Pair, trace.Work, error) {
	groups, err := groupBoxesByFilter(boxes, filters)
	if err != nil {
		return nil, trace.Work{}, err
	}
	var pairs []geom.Pair
	var work trace.Work
	for i, g := range groups {
		t := g.tree.Tree()
		if g.filter.Allows(g.filter) {
			pairs = t.appendSelfPairs(t.Root, pairs)
		}
		for _, earlier := range groups[:i] {
			if g.filter.Allows(earlier.filter) {
				pairs = t.appendCrossPairs(t.Root, earlier.tree.Tree().Root, pairs)
			}
		}
		work = work.Add(t.Work())
	}
	return pairs, work, nil
}

// filterGroup is the BVH of all boxes that have the same filter.
type filterGroup struct {
	filter broad.Filter
	tree   *MortonTree
}

func groupBoxesByFilter(boxes []geom.AABB, filters []broad.Filter) ([]filterGroup, error) {
	if len(filters) != len(boxes) {
		return nil, fmt.Errorf("got %d filters for %d boxes, expected one filter per box", len(filters), len(boxes))
	}
	var groups []filterGroup
	trees := map[broad.Filter]*MortonTree{}
	for id, filter := range filters {
		if trees[filter] == nil {
			trees[filter] = NewMortonTree(MaxBits)
			groups = append(groups, filterGroup{filter, trees[filter]})
		}
		if err := cmp.Or(filter.Check(), trees[filter].Insert(id, boxes[id])); err != nil {
			return nil, fmt.Errorf("box %d: %w", id, err)
		}
	}
	return groups, nil
}
