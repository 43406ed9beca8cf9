// Package engines implements five techniques of current physics engines that none
// of the course's four documents covers, each in its simplest form.
//
//	Tree               dynamic BVH with SAH insertion and rotation   tree.go, insert.go, rotate.go, search.go
//	FatTree            fat AABBs and a pair cache                    fat.go
//	Hash               spatial hash                                  hash.go, cell.go
//	MortonTree         linear BVH (LBVH)                             morton.go, morton_code.go
//	FilteredPairs      one BVH for each collision filter             filter.go
//
// BVH is bounding volume hierarchy, and SAH is surface area heuristic.
//
// FatTree, Hash and MortonTree are exact on any scene. Each has one parameter,
// which affects its cost but never its results. They do not tune that parameter to
// the scene, so package algorithms does not list them.
package engines
