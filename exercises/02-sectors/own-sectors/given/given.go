// Package given defines the node type of the project own-sectors.
package given

// A Node represents one box in the list of one sector.
type Node struct {
	ID    int
	First int // the sector index of the box's minimum corner
	Next  *Node
}
