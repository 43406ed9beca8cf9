package containertree

import "example.com/broadphase/reference/trace"

// Trace events of the sort and the sweep. Place is the axis of the list.
const (
	InOrder    trace.Kind = "in order"     // A was compared with B, and is not less than B
	OutOfOrder trace.Kind = "out of order" // A was compared with B, and is less than B
	Spliced    trace.Kind = "spliced"      // A was moved after B, or to the front if B is None
	Met        trace.Kind = "met"          // A starts while B is open: they overlap on this axis
	Dropped    trace.Kind = "dropped"      // A starts after B ends, so B is removed from the open list
	Opened     trace.Kind = "opened"       // A was added to the open list
)

// Trace events of the tree. A is an entity id, and Place is a node number.
const (
	Moved    trace.Kind = "moved"    // A, stored in Place, has the new box Box
	Parked   trace.Kind = "parked"   // A was removed, and its insertion into Place is deferred
	Filed    trace.Kind = "filed"    // A was stored in Place
	Searched trace.Kind = "searched" // a search entered Place; A is None
	Scanned  trace.Kind = "scanned"  // case 3 begins to test A against the leaf Place
)

// reportStep sends a trace event to m's observer, if any. index becomes its Place.
func reportStep(m *trace.Meter, kind trace.Kind, a, b *Entity, index int) {
	if m.Observed() {
		m.Report(newStep(kind, a, b, index))
	}
}

func newStep(kind trace.Kind, a, b *Entity, index int) trace.Step {
	s := trace.Step{Kind: kind, A: trace.None, B: trace.None, Place: index}
	if a != nil {
		s.A = a.id
		s.Box = a.box
	}
	if b != nil {
		s.B = b.id
	}
	return s
}
