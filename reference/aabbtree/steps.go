package aabbtree

import "example.com/broadphase/reference/trace"

// The steps that a [Tree] reports. Place is a node index, and Box is its box. A is
// the object index, if there is one. An observer can traverse the tree during
// any step, though the ancestors of Place may not have been refitted yet.
const (
	Descended  trace.Kind = "descended"  // a descent has reached Place
	Unbalanced trace.Kind = "unbalanced" // Place is too large for its sibling, and is selected for rotation
	Added      trace.Kind = "added"      // A was added to leaf Place, which was not full
	Split      trace.Kind = "split"      // leaf Place was full when A was added, and is now the parent of two leaves
	Removed    trace.Kind = "removed"    // A was removed from leaf Place, which is not empty
	Collapsed  trace.Kind = "collapsed"  // a leaf was detached, and its sibling replaced their parent, Place
	Refitted   trace.Kind = "refitted"   // the box of Place has changed

	Rotating     trace.Kind = "rotating" // a rotation begins; Place is the larger node
	FoundClosest trace.Kind = "closest"  // Place is the closest node
	FoundSpot    trace.Kind = "spot"     // Place is the spot node
	Merged       trace.Kind = "merged"   // the closest node's objects were added to the spot node Place
	Paired       trace.Kind = "paired"   // the objects did not fit, so Place is now the parent of both leaves

	Entered trace.Kind = "entered" // a query intersects the box of Place
	Pruned  trace.Kind = "pruned"  // a query misses the box of Place, and skips the subtree
)

// Cut is the step that a [Static] build reports: build node Place, whose box
// is Box, has been split into two children.
const Cut trace.Kind = "cut"

func (t *Tree) reportStep(kind trace.Kind, n, index int32) {
	if t.Observed() {
		t.sendStep(kind, n, index)
	}
}

func (t *Tree) sendStep(kind trace.Kind, n, index int32) {
	t.Report(trace.Step{Kind: kind, A: int(index), B: trace.None, Place: int(n), Box: t.Nodes[n].Box})
}

// recordVisit counts and reports a query's test of node n, and returns isHit.
func (t *Tree) recordVisit(n int32, isHit bool) bool {
	t.Count.Visits++
	if isHit {
		t.reportStep(Entered, n, None)
	} else {
		t.reportStep(Pruned, n, None)
	}
	return isHit
}
