// Package grid implements uniform and hierarchical grids, built in parallel by
// sorting cell hashes. It follows the spatial subdivision in Liu and Yang's paper
// on collision detection with bitonic sort for virtual laboratories.
//
// [Serial] is the basic uniform grid that the paper starts from. [LiuYang] is the
// paper's parallel grid, rebuilt on every frame in data-parallel steps:
//
//	Fill       writes each object's home cell and phantom cells (§3.1)
//	Compact    removes the unused slots, using a prefix sum (§3.1.2)
//	Sort       groups the entries by cell, home entries first (§3.2)
//	FindCells  lists the cells that contain a candidate pair
//	Pass       searches all cells of one type concurrently (§1.3.3)
//
// [Grid] has the same steps, and adds two rules that are not in the paper.
// They are Le Grand's, from GPU Gems 3, chapter 32: two phantoms are never tested,
// and a pair that an earlier pass has tested is skipped. No pair is then tested
// twice, but each object must be inserted with enlarged bounds: see [Footprint].
//
// Our copy of the paper lacks its figures and formulas. The cell size factor, the
// hash function and the numbering of the cell types are the course's choices.
//
// [Phase] is a hierarchical grid with one Grid per size class, so it is exact and
// efficient for boxes of mixed sizes. [Collide] is the continuous collision
// detection (CCD) test of §2.1.
package grid
