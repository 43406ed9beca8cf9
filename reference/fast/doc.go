// Package fast is the course's capstone: a broad phase for production use, built
// on an implicit 8-wide bounding volume hierarchy (BVH) with SIMD traversal. It
// needs no tuning and is exact on every finite box. Besides all overlapping
// pairs, it provides collision layers, static boxes, begin and end events, box
// queries, ray casts and box casts. The game loop example shows them together.
//
// # Design
//
// One SIMD instruction compares eight values, while one branch misprediction
// costs as much as dozens of comparisons. So every traversal is built on one
// branchless kernel: test one AABB against the eight AABBs of a node, and append the
// hits to an array. The BVH has no child pointers, and its leaves are the exact
// AABBs, with no fat margin. It is refitted in each frame, and rebuilt over
// several frames when its quality has degraded. It has no cell size and no
// world bounds. As in Box2D, a proxy is one of the caller's boxes.
//
// # Reading order
//
// The BVH and the pair search:
//
//   - index.go: a type for each kind of index.
//   - node.go, kernel.go: eight AABBs as a structure of arrays (SoA), and the
//     kernels in scalar Go. The .s files have them in AVX2 and in NEON.
//   - tree.go, refit.go: the implicit BVH, and its bottom-up refit.
//   - search.go, pairbuffer.go: batched tree-against-tree traversal, and its output.
//   - build.go, split.go, quickselect.go: a resumable top-down median-split build.
//   - pool.go, move.go: the job system, and the parallel update of boxes.
//   - phase.go: insertion, update and removal of proxies.
//
// Keeping the frame time low and even:
//
//   - group.go: separate trees for static, sleeping and awake proxies.
//   - frame.go: the steps of a frame.
//   - rebuild.go, heuristic.go: double-buffered incremental rebuilds, and when they start.
//   - sleep.go, wake.go, paircache.go: sleeping proxies, and the cache of their pairs.
//   - tuning.go: the cost model and every tuning constant, each with its reason.
//
// Events and queries:
//
//   - changes.go: the pairs that began and ended.
//   - querycontext.go, query.go: box queries from concurrent goroutines.
//   - ray.go, rayview.go, cast.go, closesthit.go: the slab test, breadth-first
//     ray traversal, and the closest-hit search.
//
// # Costs
//
// Insert, Update and Remove only record the change. With m moving boxes and
// k pairs, a frame costs about O(m + k), and allocates nothing once the scene
// has stopped growing. Only a frame in which most moving boxes are new, or have
// teleported, costs O(m log m + k). A small query costs about O(log n).
package fast
