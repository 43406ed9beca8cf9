// Package given defines the types that the answer and the cases of case-three share.
package given

import "example.com/broadphase/reference/geom"

// An Entity is an AABB with an id and an active flag.
type Entity struct {
	ID     int
	Box    geom.AABB
	Active bool
}
