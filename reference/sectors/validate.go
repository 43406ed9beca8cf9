package sectors

import "fmt"

// List returns the ObjectIDs in list k, in order. It stops after NumObjects[k]
// nodes, so it terminates even if the list has a cycle.
func (g *CameraAlignedCollisionGrid) List(k int) []int {
	var ids []int
	for o := g.Head[k]; o != nil && len(ids) < g.NumObjects[k]; o = o.Next {
		ids = append(ids, o.ObjectID)
	}
	return ids
}

// Validate checks the grid's invariant. It costs O(n), even if a list has a cycle.
func (g *CameraAlignedCollisionGrid) Validate() error {
	sectorByNode := map[*CollisionObject]int{}
	for k := range NumCollisionAreas {
		if err := g.validateList(k, sectorByNode); err != nil {
			return fmt.Errorf("list %d %w", k, err)
		}
	}
	return nil
}

// validateList checks list k, and records its nodes in sectorByNode to detect
// cycles and shared nodes.
func (g *CameraAlignedCollisionGrid) validateList(k int, sectorByNode map[*CollisionObject]int) error {
	var last *CollisionObject
	length := 0
	for o := g.Head[k]; o != nil; o = o.Next {
		if other, isVisited := sectorByNode[o]; isVisited && other == k {
			return fmt.Errorf("has a cycle: %v is visited twice", o)
		} else if isVisited {
			return fmt.Errorf("shares %v with list %d", o, other)
		}
		sectorByNode[o] = k
		last = o
		length++
	}
	if last != g.Tail[k] {
		return fmt.Errorf("does not end at its tail: the last node is %v, but the tail is %v", last, g.Tail[k])
	}
	if length != g.NumObjects[k] {
		return fmt.Errorf("has a count of %d, but a length of %d", g.NumObjects[k], length)
	}
	return nil
}
