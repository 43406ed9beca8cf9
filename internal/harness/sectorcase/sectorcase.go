// Package sectorcase checks the linked lists that the answers of the sectors chapter build.
package sectorcase

import (
	"fmt"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/sectors"
)

// Lists stores the ObjectIDs of each sector's list, from head to tail.
type Lists = [sectors.NumCollisionAreas][]int

// Nodes maps an ObjectID to the node that the case created for it.
type Nodes map[int]*sectors.CollisionObject

// GetNode returns the node of id, and creates it on first use.
func (nodes Nodes) GetNode(id int) *sectors.CollisionObject {
	if nodes[id] == nil {
		nodes[id] = &sectors.CollisionObject{ObjectID: id}
	}
	return nodes[id]
}

// CheckList asserts that list k, which starts at head, consists of the nodes of expected and ends in
// nil. A failure names the first wrong field. Its picture has inputRows above the two lists.
func (nodes Nodes) CheckList(t *harness.T, k int, head *sectors.CollisionObject, expected []int, inputRows ...harness.Row) {
	mismatch := nodes.findMismatch(head, expected)
	if mismatch == "" {
		return
	}
	actual, hasCycle := listIDs(head)
	suffix := ""
	if hasCycle {
		suffix = " (a cycle)"
	}
	showLists(t, inputRows, actual, expected)
	t.Failf("left list %d as %v%s, expected %v\n%s", k, actual, suffix, expected, mismatch)
}

// CheckGrid applies [Nodes.CheckList] to every list of g, and checks its Tail and NumObjects.
func (nodes Nodes) CheckGrid(t *harness.T, g *sectors.CameraAlignedCollisionGrid, expected Lists, inputRows ...harness.Row) {
	for k, ids := range expected {
		nodes.CheckList(t, k, g.Head[k], ids, inputRows...)
		var tail *sectors.CollisionObject
		if len(ids) > 0 {
			tail = nodes[ids[len(ids)-1]]
		}
		if g.Tail[k] != tail {
			showLists(t, inputRows, ids, ids, harness.RowOf("got tail", g.Tail[k:k+1]))
			t.Failf("linked list %d as %v, but Tail[%d] is %s, expected %v", k, ids, k, nodes.formatNode(g.Tail[k]), tail)
		}
		if g.NumObjects[k] != len(ids) {
			showLists(t, inputRows, ids, ids, harness.RowOf("got count", g.NumObjects[k:k+1]))
			t.Failf("linked list %d as %v, but NumObjects[%d] is %d, expected %d", k, ids, k, g.NumObjects[k], len(ids))
		}
	}
}

// findMismatch describes the first field that differs from the list expected, or returns "".
func (nodes Nodes) findMismatch(head *sectors.CollisionObject, expected []int) string {
	var previous *sectors.CollisionObject
	actual := head
	describeLink := func(expectedNode *sectors.CollisionObject) string {
		if previous == nil {
			return fmt.Sprintf("the head is %s, expected %v", nodes.formatNode(actual), expectedNode)
		}
		return fmt.Sprintf("%v: Next is %s, expected %v", previous, nodes.formatNode(actual), expectedNode)
	}
	for _, id := range expected {
		if nodes[id].ObjectID != id {
			return fmt.Sprintf("object %d: ObjectID is %d, expected no change", id, nodes[id].ObjectID)
		}
		if actual != nodes[id] {
			return describeLink(nodes[id])
		}
		previous, actual = actual, actual.Next
	}
	if actual != nil {
		return describeLink(nil)
	}
	return ""
}

func (nodes Nodes) formatNode(node *sectors.CollisionObject) string {
	if node != nil && node != nodes[node.ObjectID] {
		return "a copy of " + node.String()
	}
	return node.String()
}

// listIDs returns the ObjectIDs from head up to nil, or up to and including the first repeated node.
func listIDs(head *sectors.CollisionObject) (ids []int, hasCycle bool) {
	isVisited := map[*sectors.CollisionObject]bool{}
	for node := head; node != nil; node = node.Next {
		ids = append(ids, node.ObjectID)
		if isVisited[node] {
			return ids, true
		}
		isVisited[node] = true
	}
	return ids, false
}

func showLists(t *harness.T, inputRows []harness.Row, actual, expected []int, fieldRows ...harness.Row) {
	var rows []harness.Row
	rows = append(rows, inputRows...)
	rows = append(rows, harness.RowOf(harness.LabelActual, actual), harness.RowOf(harness.LabelExpected, expected))
	t.Show(harness.Picture{Rows: append(rows, fieldRows...)})
}
