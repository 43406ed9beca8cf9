package intervalorder

import "example.com/broadphase/reference/containertree"

// Less reports whether a precedes b in lexicographic order: by Start, then by End.
func Less(a, b containertree.Interval) bool {
	if a.Start != b.Start {
		return a.Start < b.Start
	}
	return a.End < b.End
}
