// Package aabbtree is a dynamic bounding volume hierarchy (BVH) of AABBs, after
// the notes "Scene Queries: AABBTree, part 2" on PhysX's IncrementalAABBTree.
//
// Every node stores the bounding box of its subtree, so a query that misses a
// node prunes the whole subtree. A leaf stores up to four objects. The tree is
// balanced by volume, not by height: where one child is over three times as
// large as its sibling, a rotation moves one leaf from it to the sibling.
//
// The notes have headings but no numbers. Comments use the labels below, for
// which docs/map.md quotes the headings:
//
//	X1–X3  the pools, index blocks and nodes        tree.go, pool.go
//	X4     top-down construction                    build.go
//	X5     clone, and the map from index to leaf    clone.go
//	X6–X7  balance, traversalDirection              balance.go
//	X8     rotateTree                               rotate.go
//	X9     insert, remove, update, updateFast       insert.go, remove.go, update.go
//	X10    the memory cost of being dynamic         flatten.go
//
// Labels such as X-E2 name the errata, which docs/errata.md lists.
//
// Box queries (query.go), ray casts (ray.go), self-collision (pairs.go) and the
// reinsertion and rebuild policy (phase.go) are extensions to the notes.
//
// Costs are given in d, the depth of the tree. It is near log₂ n after a build,
// but insertion has no depth bound: sorted, flat or identical boxes make d grow
// linearly in n. No traversal has a fixed-size stack, so such trees are slow
// but correct. [Phase] rebuilds them.
package aabbtree
