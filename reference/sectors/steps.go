package sectors

import "example.com/broadphase/reference/trace"

// The trace events of a grid, in addition to [trace.Hit] and [trace.Miss].
// In the three append events, A and B are ObjectIDs, and the new node is Tail[Place].
const (
	AreasReset   trace.Kind = "areas reset"   // the counts are zero, and the planes have moved
	ListsReset   trace.Kind = "lists reset"   // the heads and tails are nil
	AppendFirst  trace.Kind = "append first"  // A is now the head and tail of list Place
	AppendSecond trace.Kind = "append second" // A now follows B, the head of list Place
	AppendLater  trace.Kind = "append later"  // A now follows B, the old tail of list Place
	SkipSector   trace.Kind = "skip sector"   // list Place has fewer than two nodes
	EnterSector  trace.Kind = "enter sector"  // the pairs of list Place are tested next
	Repeat       trace.Kind = "repeat"        // the last hit, A and B, is a duplicate: sector Place reports it
)

// reportStep sends the observer a trace event that has no objects.
func (g *CameraAlignedCollisionGrid) reportStep(kind trace.Kind, sector int) {
	g.Report(trace.Step{Kind: kind, A: trace.None, B: trace.None, Place: sector})
}
