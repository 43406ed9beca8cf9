// Package given defines the types that the answer and the cases of cursor-removal share.
package given

import "container/list"

// An Entity is the value of each element of a container's list.
type Entity struct {
	ID     int
	Active bool
}

// A Container is a linked list of entities with an open iterator.
type Container struct {
	List       *list.List
	Cursor     *list.Element // the element that the search returns next, or nil at the end
	NumActives int
}
