package containertree_test

import (
	"slices"

	"github.com/stretchr/testify/require"

	ct "example.com/broadphase/reference/containertree"
	"example.com/broadphase/reference/geom"
)

func newTestTree(t require.TestingT, config ct.Config, entities ...*ct.Entity) *ct.ContainerTree {
	tree, err := ct.NewContainerTree(config)
	require.NoError(t, err)
	for _, e := range entities {
		require.NoError(t, tree.InsertEntity(e))
	}
	return tree
}

// newFlatBox returns a box of height 1 that spans [minX, maxX] and [minZ, maxZ].
func newFlatBox(minX, maxX, minZ, maxZ float32) geom.AABB {
	return geom.Box(minX, 0, minZ, maxX, 1, maxZ)
}

func collectBoxes(entities []*ct.Entity) (boxes []geom.AABB) {
	for _, e := range entities {
		boxes = append(boxes, e.Box())
	}
	return boxes
}

// findActivePairsByBruteForce is the oracle: it tests each active entity against all others.
func findActivePairsByBruteForce(entities []*ct.Entity) (pairs []geom.Pair) {
	boxes := collectBoxes(entities)
	for i, e := range entities {
		if !e.Active() {
			continue
		}
		for j := range boxes {
			if geom.Overlap(boxes[i], boxes[j]) && (j > i || !entities[j].Active()) {
				pairs = append(pairs, geom.MakePair(e.ID(), entities[j].ID()))
			}
		}
	}
	return geom.SortPairs(pairs)
}

func collectPairs(find func(*ct.PairSet)) []geom.Pair {
	var pairs ct.PairSet
	find(&pairs)
	return pairs.Pairs()
}

// searchBox returns the sorted ids from a range query for box.
func searchBox(t require.TestingT, tree *ct.ContainerTree, box geom.AABB, onlyActive bool) []int {
	require.NoError(t, tree.InitSearch(box, onlyActive))
	ids, err := tree.ReadSearch(nil)
	require.NoError(t, err)
	slices.Sort(ids)
	return ids
}
