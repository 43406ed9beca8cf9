// Package sectors partitions space into octants (a one-level octree), each with an
// intrusive linked list of objects. It follows the article "Einsatz von verketteten
// Listen bei der Kollisionserkennung" (Using linked lists in collision detection),
// which calls the octants sectors.
//
// Three axis-aligned planes near the camera separate the eight sectors. On every
// frame, each object is appended to the list of the sector that contains its
// centre, and only objects in the same list are tested against each other. This
// eliminates about seven eighths of the tests, without allocating.
//
// The article's method has false negatives: it misses overlapping objects whose
// centres are on opposite sides of a plane. The article's types and [Field] keep
// that behaviour. [ExactGrid] is an extension without false negatives, and [Phase]
// is built on it.
//
// The article has no section numbers. S1 to S8 number its parts in order:
//
//	S1     object.go  the list node
//	S2–S4  grid.go    the sectors, their resets, and appending
//	S5–S6  area.go    mapping an object to its sector
//	S7     field.go   the six steps of a frame, in an asteroid field
//	S8     pairs.go   the pair loop
//
// The article is a sequel to one that we do not have. We assume that camera space
// is world position minus camera position, and that each plane's offset is uniformly
// distributed.
package sectors
