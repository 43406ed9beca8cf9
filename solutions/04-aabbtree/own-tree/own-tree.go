package owntree

import (
	"example.com/broadphase/exercises/04-aabbtree/own-tree/given"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/project"
)

// Search tests every two leaves under root that overlap, once.
func Search(root *given.Node, test func(a, b int)) {
	if root == nil || root.IsLeaf() {
		return
	}
	for _, child := range root.Child {
		Search(child, test)
	}
	searchBetween(root.Child[0], root.Child[1], test)
}

// searchBetween tests the leaves under a against those under b. It descends into a and b alternately.
func searchBetween(a, b *given.Node, test func(a, b int)) {
	switch {
	case a.IsLeaf() && b.IsLeaf():
		test(a.ID, b.ID)
	case !geom.Meets(&a.Box, &b.Box):
	case a.IsLeaf():
		searchBetween(b, a, test)
	default:
		for _, child := range a.Child {
			searchBetween(b, child, test)
		}
	}
}

// Insert adds a new leaf beside the one that the descent reaches, and returns the root.
func Insert(root, leaf *given.Node) *given.Node {
	if root == nil {
		return leaf
	}
	sibling := root
	for !sibling.IsLeaf() {
		if computeSquaredDistance(sibling.Child[0], leaf) <= computeSquaredDistance(sibling.Child[1], leaf) {
			sibling = sibling.Child[0]
		} else {
			sibling = sibling.Child[1]
		}
	}
	parent := sibling.Parent
	return replaceChild(parent, sibling, joinNodes(sibling, leaf))
}

// computeSquaredDistance returns the square of the distance between two nodes' centres.
func computeSquaredDistance(a, b *given.Node) float32 {
	d := a.Box.Centre().Sub(b.Box.Centre())
	return d.Dot(d)
}

// joinNodes returns a new parent of a and b.
func joinNodes(a, b *given.Node) *given.Node {
	parent := &given.Node{Box: a.Box.Union(b.Box), Child: [...]*given.Node{a, b}}
	a.Parent = parent
	b.Parent = parent
	return parent
}

// replaceChild replaces parent's child old by n, refits the ancestors, and returns the root.
func replaceChild(parent, old, n *given.Node) *given.Node {
	n.Parent = parent
	if parent == nil {
		return n
	}
	if parent.Child[0] == old {
		parent.Child[0] = n
	} else {
		parent.Child[1] = n
	}
	for n.Parent != nil {
		n = n.Parent
		n.Box = n.Child[0].Box.Union(n.Child[1].Box)
	}
	return n
}

// Detach takes a leaf out of the tree, and returns the root.
func Detach(root, leaf *given.Node) *given.Node {
	if leaf == root {
		return nil
	}
	sibling := leaf.Parent.Child[0]
	if sibling == leaf {
		sibling = leaf.Parent.Child[1]
	}
	return replaceChild(leaf.Parent.Parent, leaf.Parent, sibling)
}

// Build makes a tree of leaves that have no parent, and returns its root.
func Build(leaves []*given.Node) *given.Node {
	switch len(leaves) {
	case 0:
		return nil
	case 1:
		return leaves[0]
	}
	axis, middle := chooseSplit(leaves)
	lowerCount := 0
	for i, leaf := range leaves {
		if leaf.Box.Centre()[axis] < middle {
			leaves[i], leaves[lowerCount] = leaves[lowerCount], leaf
			lowerCount++
		}
	}
	if lowerCount == 0 { // the centres are equal, or differ only by rounding
		lowerCount = len(leaves) / 2
	}
	return joinNodes(Build(leaves[:lowerCount]), Build(leaves[lowerCount:]))
}

// chooseSplit returns the axis on which the leaves' centres spread most, and the middle of that spread.
func chooseSplit(leaves []*given.Node) (axis int, middle float32) {
	centreBounds := geom.Around(leaves[0].Box.Centre(), geom.Vec3{})
	for _, leaf := range leaves {
		centreBounds = centreBounds.Union(geom.Around(leaf.Box.Centre(), geom.Vec3{}))
	}
	for a := range centreBounds.Min {
		if centreBounds.Extent(a) > centreBounds.Extent(axis) {
			axis = a
		}
	}
	return axis, centreBounds.Centre()[axis]
}

// New returns an empty structure.
func New(world geom.AABB) project.Structure {
	return &tree{leaves: map[int]*given.Node{}}
}

// Unless isStale is set, the tree under root holds exactly the leaves of the map.
type tree struct {
	leaves               map[int]*given.Node
	root                 *given.Node
	remainingInsertCount int // the insertions before a rebuild
	isStale              bool
}

func (t *tree) Put(id int, box geom.AABB) {
	if t.leaves[id] != nil {
		t.Remove(id)
	}
	t.leaves[id] = &given.Node{Box: box, ID: id}
	t.remainingInsertCount--
	t.isStale = t.remainingInsertCount < 0
	if !t.isStale {
		t.root = Insert(t.root, t.leaves[id])
	}
}

func (t *tree) Remove(id int) {
	if !t.isStale {
		t.root = Detach(t.root, t.leaves[id])
	}
	delete(t.leaves, id)
}

func (t *tree) Pairs(test func(a, b int)) {
	if t.isStale {
		var leaves []*given.Node
		for _, leaf := range t.leaves {
			leaf.Parent = nil
			leaves = append(leaves, leaf)
		}
		t.root = Build(leaves)
		t.remainingInsertCount = len(leaves) / 4
		t.isStale = false
	}
	Search(t.root, test)
}
