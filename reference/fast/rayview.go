package fast

import "example.com/broadphase/reference/geom"

// A rayTraversalView presents all non-empty trees as one BVH with several roots, so that
// a ray needs a single breadth-first traversal. A shorter tree is extended to the common
// height by a padding node on each missing level, whose only box is the tree's bounds.
type rayTraversalView struct {
	proxies      [maxTrees][]proxy // each tree's proxies, indexed by treeIndex
	levels       []levelsByTree    // the BVH levels, with the leaf level at index 0
	roots        []nodeRef         // the nodes of the highest level
	paddingNodes [maxTrees][1]node

	bounds       geom.AABB // the AABB of all proxies
	leafNodeSize float32   // the typical extent of a node on level 0 of the largest tree
}

// levelsByTree stores each tree's level at one height, indexed by treeIndex.
type levelsByTree [maxTrees]level

func (v *rayTraversalView) getProxy(ref nodeRef) proxy { return v.proxies[ref.tree()][ref.leaf()] }

// setTrees initializes the view from trees, which must be refitted.
func (v *rayTraversalView) setTrees(trees []*tree) {
	height := 0
	maxProxyCount := 0
	for _, t := range trees {
		if t.proxyCount > 0 {
			height = max(height, t.countRayLevels())
		}
		if t.proxyCount > maxProxyCount {
			maxProxyCount = t.proxyCount
			v.leafNodeSize = t.estimateLeafNodeSize()
		}
	}
	clear(v.proxies[:])
	v.levels = append(v.levels[:0], make([]levelsByTree, height)...)
	v.roots = v.roots[:0]
	v.bounds = emptyAABB
	for i, t := range trees {
		if t.proxyCount > 0 {
			v.addTree(treeIndex(i), t)
		}
	}
}

// addTree adds t to the view under index.
func (v *rayTraversalView) addTree(index treeIndex, t *tree) {
	bounds := t.computeBounds()
	v.bounds = v.bounds.Union(bounds)
	v.proxies[index] = t.proxies
	padding := v.paddingNodes[index][:]
	padding[0] = emptyNode
	padding[0].setBox(0, &bounds)
	for k := range v.levels {
		v.levels[k][index] = padding
		if k < len(t.levels) {
			v.levels[k][index] = t.levels[k]
		}
	}
	for i := range v.levels[len(v.levels)-1][index] {
		v.roots = append(v.roots, newNodeRef(index, nodeIndex(i)))
	}
}

// countRayLevels returns the number of levels below the root node, and at least 1. A ray skips
// the root: testing all of its children is faster than the data dependency on the root's test.
func (t *tree) countRayLevels() int { return max(1, len(t.levels)-1) }
