// Package given defines the types that the answer and the cases of move-one-entity share.
package given

import "fmt"

// ActiveList is the sentinel value of Slot.Node for the active list.
const ActiveList = -1

// A Slot identifies one entry of an entity in a tree: the container, and whether the entry is a copy.
type Slot struct {
	Node int  // a node number, or ActiveList
	Copy bool // a leaf's copy, not the entity itself
}

// String formats s as "21", "copy-in-85" or "active-list".
func (s Slot) String() string {
	name := fmt.Sprint(s.Node)
	if s.Node == ActiveList {
		name = "active-list"
	}
	if s.Copy {
		return "copy-in-" + name
	}
	return name
}
