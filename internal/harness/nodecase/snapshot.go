package nodecase

import (
	"fmt"
	"slices"

	"example.com/broadphase/reference/engines"
)

// A Snapshot records the nodes of a tree before an answer runs. Its methods describe the first wrong
// field afterwards, with the actual and the expected value.
type Snapshot struct {
	nodes     []*engines.Node // the tree's nodes, in preorder
	originals []engines.Node  // the recorded value of each of nodes
}

// TakeSnapshot records the tree of root.
func TakeSnapshot(root *engines.Node) Snapshot {
	s := Snapshot{nodes: Nodes(root)}
	s.originals = make([]engines.Node, len(s.nodes))
	for i, n := range s.nodes {
		s.originals[i] = *n
	}
	return s
}

// FindChange describes the first field that differs from its recorded value, or returns "".
func (s Snapshot) FindChange() string {
	for i, n := range s.nodes {
		if *n != s.originals[i] {
			return s.describeChange(n, s.originals[i])
		}
	}
	return ""
}

// FindBrokenLink returns "" if the Child links form a tree of exactly the recorded nodes, and each leaf
// has changed at most its Parent. Otherwise it describes the first violation. It names nodes by their
// recorded subtrees, so it terminates even if the links have a cycle.
func (s Snapshot) FindBrokenLink() string {
	reached := []*engines.Node{s.nodes[0]}
	for i := 0; i < len(reached); i++ {
		n := reached[i]
		original := s.originals[slices.Index(s.nodes, n)]
		if original.IsLeaf() {
			original.Parent = n.Parent
			if *n != original {
				return s.describeChange(n, original)
			}
			continue
		}
		for side, child := range n.Child {
			if !slices.Contains(s.nodes, child) || slices.Contains(reached, child) {
				return fmt.Sprintf("the node that was %s: Child[%d] is %s, expected a node of the given tree that occurs nowhere else",
					s.formatOriginal(n), side, s.formatOriginal(child))
			}
			reached = append(reached, child)
		}
	}
	for _, n := range s.nodes {
		if !slices.Contains(reached, n) {
			return fmt.Sprintf("no Child link leads to the node that was %s", s.formatOriginal(n))
		}
	}
	return ""
}

// FindWrongField returns the first node whose Parent or Box does not match the Child links, and a
// description, or nil. [Snapshot.FindBrokenLink] must have returned "".
func (s Snapshot) FindWrongField() (wrongNode *engines.Node, message string) {
	formatParent := func(parent *engines.Node) string {
		if slices.Contains(s.nodes, parent) {
			return Spell(parent)
		}
		return s.formatOriginal(parent)
	}
	nodes := Nodes(s.nodes[0])
	parents := map[*engines.Node]*engines.Node{}
	for _, n := range nodes {
		if n.Parent != parents[n] {
			return n, fmt.Sprintf("node %s: Parent is %s, expected %s", Spell(n), formatParent(n.Parent), formatParent(parents[n]))
		}
		for _, child := range n.Child {
			parents[child] = n
		}
	}
	for _, n := range slices.Backward(nodes) { // children first, since a wrong box also invalidates its parent's
		if n.IsLeaf() {
			continue
		}
		if union := n.Child[0].Box.Union(n.Child[1].Box); n.Box != union {
			return n, fmt.Sprintf("node %s: Box is %v, expected %v, the union of its children", Spell(n), n.Box, union)
		}
	}
	return nil, ""
}

// describeChange names the first field in which n differs from original.
func (s Snapshot) describeChange(n *engines.Node, original engines.Node) string {
	prefix := "node " + s.formatOriginal(n) + ": "
	for side, child := range n.Child {
		if child != original.Child[side] {
			return prefix + fmt.Sprintf("Child[%d] is %s, expected %s", side, s.formatOriginal(child), s.formatOriginal(original.Child[side]))
		}
	}
	switch {
	case n.Parent != original.Parent:
		return prefix + fmt.Sprintf("Parent is %s, expected %s", s.formatOriginal(n.Parent), s.formatOriginal(original.Parent))
	case n.ID != original.ID:
		return prefix + fmt.Sprintf("ID is %d, expected %d", n.ID, original.ID)
	default:
		return prefix + fmt.Sprintf("Box is %v, expected %v", n.Box, original.Box)
	}
}

// formatOriginal is [Spell] for the recorded subtree of n. A large subtree is abbreviated.
func (s Snapshot) formatOriginal(n *engines.Node) string {
	const maxLength = 80
	if n == nil {
		return "nil"
	}
	index := slices.Index(s.nodes, n)
	if index < 0 {
		return "a new node"
	}
	original := &s.originals[index]
	if original.IsLeaf() {
		return Spell(original)
	}
	text := "(" + s.formatOriginal(original.Child[0]) + " " + s.formatOriginal(original.Child[1]) + ")"
	if len(text) > maxLength {
		return "(…)"
	}
	return text
}
