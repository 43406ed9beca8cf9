package variants

import (
	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/geom"
)

// InsertWithStaleFlag is BVH insertion with PhysX's stale rotation flag (X-E6).
// When the node that is too large is a leaf, the descent continues without
// resetting the flag, and rotates the next inner node on that side, even if it is
// balanced. The tree stays valid, but has a different shape.
//
// It returns the number of rotations at balanced nodes.
func InsertWithStaleFlag(t *aabbtree.Tree, index int, box geom.AABB) (needlessRotationCount int, err error) {
	if t.Empty() {
		return 0, t.Insert(index, box)
	}
	if err := t.Admit(index, box); err != nil {
		return 0, err
	}
	d := staleFlagDescent{tree: t}
	leaf, larger := d.descend(aabbtree.Root, box)
	t.AddToLeaf(leaf, int32(index))
	if larger == aabbtree.None {
		return 0, nil
	}
	smaller := aabbtree.Sibling(larger)
	closest, _ := t.Descend(larger, t.Nodes[smaller].Box, false)
	spot, next := d.descend(smaller, t.Nodes[closest].Box)
	t.Merge(spot, t.Detach(closest))
	if next != aabbtree.None {
		t.RotateTree(next, false)
	}
	return d.needlessRotationCount, nil
}

type staleFlagDescent struct {
	tree                  *aabbtree.Tree
	needlessRotationCount int
}

// descend is [aabbtree.Tree.Descend], but never resets the rotation flag.
func (d *staleFlagDescent) descend(n int32, target geom.AABB) (leaf, larger int32) {
	nodes := d.tree.Nodes
	larger = aabbtree.None
	side := int32(aabbtree.None) // the rotation flag: 0, 1 or None
	for !nodes[n].IsLeaf() {
		nearer, flagged := d.tree.TraversalDirection(n, target, larger == aabbtree.None)
		if flagged != aabbtree.None {
			side = flagged - nodes[n].Child
		}
		if larger == aabbtree.None && side != aabbtree.None && !nodes[nodes[n].Child+side].IsLeaf() {
			larger = nodes[n].Child + side
			if flagged == aabbtree.None {
				d.needlessRotationCount++
			}
		}
		n = nearer
	}
	return n, larger
}
