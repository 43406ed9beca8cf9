package fast

import (
	"slices"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
)

// A tree is an implicit 8-wide BVH, stored as one array of nodes per level. After a refit,
//
//	box i of levels[0] is the AABB of proxies[i], and
//	box i of levels[k] is the union of node i of levels[k−1]
//	(or a superset, where a proxy has left a sleeping tree).
//
// The top level is the root node. There are no parent or child pointers. Every leaf
// order produces the correct pairs; a spatially coherent one (build.go) needs fewer
// tests.
type tree struct {
	table      *broad.Table
	group      *proxyGroup
	index      treeIndex
	isSleeping bool

	proxies    []proxy // the leaf proxies, indexed by leafIndex
	levels     []level
	proxyCount int // the number of proxies, excluding tombstones

	refittedLeafCount int               // len(proxies) at the last refit
	dirtyBoxes        []boxIndex        // the boxes of level 0 that have changed since the last refit
	isAllDirty        bool              // the dirty box count exceeds the limit of dirtyBoxes
	wokenLeaves       bitset[leafIndex] // in a sleeping tree, the leaves whose proxies have moved
}

// A proxy is a leaf's reference to one of the caller's boxes.
type proxy struct {
	slot tableSlot
	id   proxyID
}

// tombstone marks a leaf whose proxy has been removed from the tree.
var tombstone = proxy{-1, -1}

func (t *tree) countTombstones() int { return len(t.proxies) - t.proxyCount }

// appendLeaf adds a leaf for leafProxy, which may be a tombstone, and returns its index.
func (t *tree) appendLeaf(leafProxy proxy) leafIndex {
	leaf := leafIndex(len(t.proxies))
	t.proxies = append(t.proxies, leafProxy)
	t.proxyCount += int(geom.Bit(leafProxy != tombstone))
	t.markBoxDirty(leaf)
	return leaf
}

// reuseLeaf replaces the tombstone at leaf with leafProxy.
func (t *tree) reuseLeaf(leaf leafIndex, leafProxy proxy) {
	t.proxies[leaf] = leafProxy
	t.proxyCount++
	t.markBoxDirty(leaf)
}

// removeLeaf replaces the proxy at leaf with a tombstone.
func (t *tree) removeLeaf(leaf leafIndex) {
	t.proxies[leaf] = tombstone
	t.proxyCount--
	t.markBoxDirty(leaf)
}

// markBoxDirty schedules leaf for the next refit.
func (t *tree) markBoxDirty(leaf leafIndex) {
	if !t.isAllDirty {
		t.dirtyBoxes = append(t.dirtyBoxes, boxIndex(leaf))
		t.isAllDirty = len(t.dirtyBoxes) > len(t.proxies)/sparseUpdateDivisor
	}
}

// reset removes all leaves. The tree retains its capacity, unless that is
// far more than expectedLeafCount leaves need.
func (t *tree) reset(expectedLeafCount int) {
	if isOversized(cap(t.proxies), expectedLeafCount) {
		t.proxies = nil
		t.levels = nil
	}
	for k := range t.levels {
		t.levels[k] = t.levels[k][:0]
	}
	t.proxies = t.proxies[:0]
	t.levels = t.levels[:0]
	t.proxyCount = 0
	t.refittedLeafCount = 0
	t.dirtyBoxes = t.dirtyBoxes[:0]
	t.isAllDirty = false
}

func isOversized(capacity, length int) bool { return capacity > maxCapacityFactor*length+capacitySlack }

// reserve preallocates leafCount leaves in an empty tree, so that no later frame has to reallocate them.
func (t *tree) reserve(leafCount int) {
	t.proxies = resetSlice(t.proxies, leafCount)
	levels := slices.Grow(t.levels, 1)[:1] // reuses the memory of level 0, if any
	levels[0] = resetSlice(levels[0], countNodes(leafCount))
	t.levels = levels[:0]
}

// resetSlice returns an empty slice with cap ≥ capacity, reusing s if possible.
// [slices.Grow] would write to every page of new memory at once, in one slow frame.
func resetSlice[T any](s []T, capacity int) []T {
	if cap(s) >= capacity {
		return s[:0]
	}
	return make([]T, 0, capacity+capacity/headroomDivisor)
}

// getProxyBox returns the current AABB of the proxy at leaf, or emptyAABB if there is none.
func (t *tree) getProxyBox(leaf leafIndex) *geom.AABB {
	if int(leaf) >= len(t.proxies) || t.proxies[leaf] == tombstone {
		return &emptyAABB
	}
	return &t.table.Boxes[t.proxies[leaf].slot]
}

// isNodeEmpty reports whether the parent box of node i on level k is emptyAABB.
// During a rebuild, whole subtrees of the front tree are empty.
func (t *tree) isNodeEmpty(k int, i nodeIndex) bool {
	return k+1 < len(t.levels) && t.levels[k+1][uint(i)/lanes].min[0][uint(i)%lanes] == inf
}

// computeBounds returns the AABB of a refitted, non-empty tree.
func (t *tree) computeBounds() geom.AABB {
	var parent [1]node
	refitNodes(parent[:], t.levels[len(t.levels)-1], 0, 1)
	return parent[0].getBox(0)
}

// estimateLeafNodeSize returns the median, over a sample of level 0's nodes, of the mean extent of a node's bounds.
func (t *tree) estimateLeafNodeSize() float32 {
	if len(t.levels) < 2 {
		return inf
	}
	sizes := make([]float32, 0, nodeSizeSamples)
	for i := range nodeSizeSamples {
		parent := nodeIndex(i * len(t.levels[0]) / nodeSizeSamples).toParentBox()
		if b := t.levels[1][parent.node()].getBox(parent.lane()); b != emptyAABB {
			sizes = append(sizes, b.Max.Sub(b.Min).Dot(geom.V(1, 1, 1))/3)
		}
	}
	if len(sizes) == 0 {
		return inf
	}
	slices.Sort(sizes)
	return sizes[len(sizes)/2]
}
