package sectorfig

import (
	"fmt"
	"strconv"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/sectors"
	"example.com/broadphase/reference/trace"
	"example.com/broadphase/reference/variants"
)

// A listSnapshot records every pointer of a grid's linked lists, as an ObjectID or trace.None.
type listSnapshot struct {
	nextIDs                      []int
	headIDs, tailIDs, nodeCounts [sectors.NumCollisionAreas]int
}

func captureLists(s *variants.SectorsByCentre) listSnapshot {
	getID := func(o *sectors.CollisionObject) int {
		if o == nil {
			return trace.None
		}
		return o.ObjectID
	}
	w := listSnapshot{nodeCounts: s.Grid.NumObjects}
	for _, area := range s.Areas {
		w.nextIDs = append(w.nextIDs, getID(area.CollisionObject.Next))
	}
	for k := range w.headIDs {
		w.headIDs[k], w.tailIDs[k] = getID(s.Grid.Head[k]), getID(s.Grid.Tail[k])
	}
	return w
}

// Pointers draws the linked-list nodes in memory order with their Next pointers, above each sector's
// head, tail and count. It highlights a stale Next pointer of a tail node.
func Pointers(s *variants.SectorsByCentre) *figures.Sketch {
	w := captureLists(s)
	return w.drawChanges(w)
}

// Layout dimensions: a row of nodes above a table with one column for each sector.
const (
	columnWidth = 1.5
	rowHeight   = 0.7
	nodeRowY    = 2.6
	nodeSize    = 0.9
)

// getNodeX returns the x coordinate of the centre of node id.
func (w listSnapshot) getNodeX(id int) float64 {
	return (float64(id) + 0.5) * columnWidth * sectors.NumCollisionAreas / float64(len(w.nextIDs))
}

// getColumnLeft returns the left side of sector k's column. Low x is on the left, as in the top view.
func getColumnLeft(k int) float64 { return float64(sectors.NumCollisionAreas-k-1) * columnWidth }

// drawChanges draws the snapshot, and highlights the pointers that differ from before.
func (w listSnapshot) drawChanges(before listSnapshot) *figures.Sketch {
	width := columnWidth * sectors.NumCollisionAreas
	s := figures.NewSketch().NoAxes().View(-1.6, -4*rowHeight-0.1, width+0.1, nodeRowY+1.8).Size(400, 300)
	x := w.getNodeX
	s.Text(-0.2, nodeRowY+nodeSize/2, "nodes", figures.Plain).AlignRight()
	for id, next := range w.nextIDs {
		s.Rect(x(id)-nodeSize/2, nodeRowY, x(id)+nodeSize/2, nodeRowY+nodeSize, figures.Plain).
			Text(x(id), nodeRowY+nodeSize/2, scene.Letter(id), figures.Plain).Bold()
		if next != trace.None {
			s.Arrow(x(id)+0.15, nodeRowY+nodeSize, x(next)-0.15, nodeRowY+nodeSize, w.getLinkRole(id, before)).Bend(0.3 / float64(next-id))
		}
	}
	for row, name := range []string{"head", "tail", "count", "sector"} {
		s.Text(-0.2, -(float64(row)+0.5)*rowHeight, name, figures.Plain).AlignRight()
	}
	for k := range w.headIDs {
		left := getColumnLeft(k)
		drawCell := func(row int, text string, changed bool) {
			top, role := -float64(row)*rowHeight, getCellRole(changed, w.headIDs[k] == trace.None)
			s.Rect(left+0.08, top, left+columnWidth-0.08, top-rowHeight, role).Small().Text(left+columnWidth/2, top-rowHeight/2, text, role)
		}
		drawPointer := func(row, id, old int) {
			if id == trace.None {
				drawCell(row, "nil", false)
				return
			}
			drawCell(row, scene.Letter(id), id != old)
			side := float64(2*row - 1)
			s.Arrow(left+columnWidth/2+0.35*side, 0, x(id)+0.2*side, nodeRowY, getCellRole(id != old, false))
			if row == 1 {
				s.Dashed()
			}
		}
		drawPointer(0, w.headIDs[k], before.headIDs[k])
		drawPointer(1, w.tailIDs[k], before.tailIDs[k])
		drawCell(2, strconv.Itoa(w.nodeCounts[k]), w.nodeCounts[k] != before.nodeCounts[k])
		s.Text(left+columnWidth/2, -3.5*rowHeight, strconv.Itoa(k), figures.Structure).Bold()
	}
	return s.Alt("A row of nodes joined by their links. Arrows lead up to them from each sector's head and, dashed, from its tail.")
}

func getCellRole(changed, empty bool) figures.Role {
	switch {
	case changed:
		return figures.Focus
	case empty:
		return figures.Muted
	}
	return figures.Structure
}

func (w listSnapshot) getLinkRole(id int, before listSnapshot) figures.Role {
	if w.nextIDs[id] != before.nextIDs[id] {
		return figures.Focus
	}
	for _, tail := range w.tailIDs {
		if tail == id {
			return figures.Missed
		}
	}
	return figures.Plain
}

// Build animates the construction of the linked lists of s, one pointer assignment per step.
func Build(s *variants.SectorsByCentre) *figures.Player {
	player := figures.NewPlayer("Building the lists")
	var shown listSnapshot
	addStep := func(w listSnapshot, id int, caption string) {
		topView := Planes(s.Boxes, computePlaneOrigin(s)).Mark(figures.Focus, id).Size(270, 270)
		player.Add(figures.Beside(topView, w.drawChanges(shown)).Legend(figures.Focus, "just written").Legend(figures.Structure, "head (solid), tail (dashed)").Legend(figures.Plain, "Next"), caption)
		shown = w
	}
	s.Grid.Observe(func(step trace.Step) {
		current, k, name := captureLists(s), step.Place, scene.Letter(step.A)
		switch step.Kind {
		case sectors.ListsReset:
			shown = current
			addStep(current, trace.None, "Every list is empty, and every link is nil.")
		case sectors.AppendFirst, sectors.AppendSecond, sectors.AppendLater:
			intermediate := current
			intermediate.tailIDs, intermediate.nodeCounts = shown.tailIDs, shown.nodeCounts
			addStep(intermediate, step.A, fmt.Sprintf("%s's centre is in sector %d. %s", name, k, describeAppendCase(step)))
			addStep(current, step.A, fmt.Sprintf("%s is now the tail of list %d, and the count goes up to %d.", name, k, current.nodeCounts[k]))
		}
	})
	defer s.Grid.Observe(nil)
	s.Build()
	addStep(shown, trace.None, "The lists are ready. No node has moved, and no memory was allocated.")
	return player.Stills(player.Len()/2, player.Len()-1)
}

func describeAppendCase(step trace.Step) string {
	node, old := scene.Letter(step.A), scene.Letter(step.B)
	switch step.Kind {
	case sectors.AppendFirst:
		return "First case: the list is empty, so its head points at " + node + "."
	case sectors.AppendSecond:
		return "Second case: the list has one node, so the head, " + old + ", links to " + node + "."
	}
	return "Third case: the list is longer, so the tail, " + old + ", links to " + node + "."
}
