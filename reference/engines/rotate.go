package engines

import "example.com/broadphase/reference/trace"

// Rotate is an SAH tree rotation: it swaps a child of n with a grandchild of n
// that is under the other child.
//
//	      n                            n
//	    /   \                        /   \
//	child   sibling    →    grandchild   sibling
//	        /     \                      /     \
//	grandchild    other              child     other
//
// The same leaves stay below n, so only sibling's box changes. Of up to four
// such swaps, Rotate performs the one that reduces the surface area most, if any
// reduces it. It costs O(1).
func (t *Tree) Rotate(n *Node) {
	var child, grandchild *Node
	bestSaving := 0.0
	for side, sibling := range n.Child {
		if sibling == nil || sibling.IsLeaf() {
			continue
		}
		for i, other := range sibling.Child {
			t.Count.Visits++
			saving := Area(sibling.Box) - Area(n.Child[1-side].Box.Union(other.Box))
			if saving > bestSaving {
				bestSaving = saving
				child = n.Child[1-side]
				grandchild = sibling.Child[1-i]
			}
		}
	}
	if child != nil {
		t.swapNodes(child, grandchild)
	}
}

func (t *Tree) swapNodes(child, grandchild *Node) {
	sibling := grandchild.Parent
	side := grandchild.getChildIndex()
	t.replaceNode(child, grandchild)
	sibling.setChild(side, child)
	sibling.refit()
	t.Report(trace.Step{Kind: Swapped, A: trace.None, B: trace.None, Box: sibling.Box})
}
