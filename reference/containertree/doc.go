// Package containertree implements multi-box pruning (MBP) on a linear quadtree:
// a quadtree over the xz plane, with a sweep-and-prune container in every node.
// It follows Martin Bader's "Neverending ODC: Die interne Optimierungsstruktur
// der Physikengine" (version 1.1.1, 2002).
//
// Sweep and prune (SAP) finds overlapping pairs quickly, but a range query costs O(n).
// A quadtree answers range queries quickly, but must test the entities in its root
// against all others. [ContainerTree] uses SAP for pairs and the quadtree for range
// queries.
//
// Read the package in the order of the document:
//
//	§2.1             config.go                the tree's size and depth
//	§2.16            layout.go                the two numberings
//	§3.1             interval.go              Interval
//	§3.2             container.go, sort.go,
//	                 cursor.go, sweep.go      IntervalListContainer
//	§3.3             tree.go, move.go,
//	                 search.go, pairs.go      ContainerTree
//	§3.3.12–17       locate.go                box to leaves, leaves to nodes, node to box
//	§3.2.13, 3.3.15  debug.go                 invariant checks and dumps
//
// The document does not define its entities, linked lists and pair sets. They are
// in entity.go, body.go, list.go and pairs.go. steps.go defines the trace events.
// [New] and [NewSweep] adapt the structures to the course's common interface, in
// phase.go and batch.go.
//
// Labels such as B-E2 identify entries in docs/errata.md.
package containertree
