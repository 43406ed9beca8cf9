package stepping

import (
	"math"
	"slices"
	"strings"

	"example.com/broadphase/figures/internal/render"
	"example.com/broadphase/figures/steptrace"
)

// The dimensions of a heap graph, in pixels.
const (
	rowHeight  = 15
	columnGap  = 22
	levelGap   = 34
	sideMargin = 16
	graphWidth = 330
)

// The colours of the roles Plain and Focus in package figures.
const (
	nodeColour     render.RGB = 0x52688a
	variableColour render.RGB = 0xe69f00
)

var rowStyle = render.NewTextStyle(render.TextColour, render.SmallFontSize).WithAnchor(render.AnchorStart)

// A placedNode is a node in a spanning forest of a heap graph.
type placedNode struct {
	heapNode
	rows     []string
	rect     render.Rect
	parent   *placedNode
	children []*placedNode // nil for a nil pointer, so that an only child stays on its own side
	isInTree bool          // the spanning forest includes the node
}

// isBackLink reports whether the name of p's field says that it points against the direction of its list or
// tree. Such a pointer is drawn, but does not affect the layout.
func (p heapPointer) isBackLink() bool {
	name := strings.ToLower(p.path)
	return name == "back" || strings.HasPrefix(name, "prev") || strings.HasPrefix(name, "parent")
}

// buildForest returns the nodes of g, and the roots of a breadth-first spanning forest. Nodes without
// incoming pointers are preferred as roots.
func (g heapGraph) buildForest() (nodes map[steptrace.ObjectID]*placedNode, roots []*placedNode) {
	nodes = map[steptrace.ObjectID]*placedNode{}
	isTarget := map[steptrace.ObjectID]bool{}
	for _, node := range g.nodes {
		nodes[node.id] = &placedNode{heapNode: node}
		for _, pointer := range node.pointers {
			isTarget[pointer.target] = isTarget[pointer.target] || !pointer.isBackLink()
		}
	}
	for _, allowsTargets := range []bool{false, true} {
		for _, node := range g.nodes {
			if root := nodes[node.id]; !root.isInTree && (allowsTargets || !isTarget[node.id]) {
				roots = append(roots, root)
				root.growTree(nodes)
			}
		}
	}
	return nodes, roots
}

func (n *placedNode) growTree(nodes map[steptrace.ObjectID]*placedNode) {
	n.isInTree = true
	for queue := []*placedNode{n}; len(queue) > 0; queue = queue[1:] {
		for _, pointer := range queue[0].pointers {
			if pointer.isBackLink() {
				continue
			}
			if child := nodes[pointer.target]; pointer.target == 0 {
				queue[0].children = append(queue[0].children, nil)
			} else if child != nil && !child.isInTree {
				child.isInTree, child.parent = true, queue[0]
				queue[0].children, queue = append(queue[0].children, child), append(queue, child)
			}
		}
	}
}

// listChain returns the nodes of n's tree in order if it is a linked list, and otherwise nil.
func (n *placedNode) listChain() (chain []*placedNode) {
	for ; n.hasChild(); n = n.children[0] {
		if len(n.children) > 1 {
			return nil
		}
		chain = append(chain, n)
	}
	return append(chain, n)
}

func (n *placedNode) hasChild() bool {
	return slices.ContainsFunc(n.children, func(child *placedNode) bool { return child != nil })
}

func (n *placedNode) moveTo(x, y float64) {
	n.rect = render.NewRect(x, y, n.rect.Width(), n.rect.Height())
}

// placeChain places chain from top in rows of alternating direction, and returns the y below it.
func placeChain(chain []*placedNode, top float64, cell render.Point) float64 {
	columnCount := max(2, int((graphWidth+columnGap)/(cell.X+columnGap)))
	for index, node := range chain {
		row, column := index/columnCount, index%columnCount
		if row%2 == 1 {
			column = columnCount - 1 - column
		}
		node.moveTo(sideMargin+float64(column)*(cell.X+columnGap), top+float64(row)*(cell.Y+levelGap))
	}
	return chain[len(chain)-1].rect.Max.Y
}

// placeTree places the subtree of n, whose leaves start at left, and returns the corner to the right of it
// and below it.
func placeTree(n *placedNode, left, top float64, cell render.Point) render.Point {
	corner, centres := render.NewPoint(left, top+n.rect.Height()), []float64{}
	if !n.hasChild() {
		n.moveTo(left, top)
		return corner.Add(render.NewPoint(cell.X+columnGap, 0))
	}
	for _, child := range n.children {
		if child == nil {
			centres, corner.X = append(centres, corner.X+cell.X/4), corner.X+cell.X/2
			continue
		}
		end := placeTree(child, corner.X, top+n.rect.Height()+levelGap, cell)
		centres, corner = append(centres, child.rect.Centre().X), render.NewPoint(end.X, max(corner.Y, end.Y))
	}
	n.moveTo((centres[0]+centres[len(centres)-1]-cell.X)/2, top)
	return corner
}

// draw draws each linked list as a row, and each other tree of the spanning forest from the top down.
func (g heapGraph) draw() (d render.Drawing) {
	nodes, roots := g.buildForest()
	cell := render.NewPoint(56, 0)
	for _, n := range nodes {
		n.rows = append([]string{shortenText(n.name, 2*maxRowLength)}, n.dataRows...)
		for _, pointer := range n.pointers {
			if row := shortenText(pointer.path, maxRowLength); nodes[pointer.target] == nil {
				n.rows = append(n.rows, row+": "+pointer.targetName)
			} else {
				n.rows = append(n.rows, row)
			}
		}
		cell = render.NewPoint(max(cell.X, 8*math.Ceil(rowStyle.MeasureMaxWidth(n.rows...)/8)+14), max(cell.Y, float64(len(n.rows)*rowHeight+4)))
	}
	for _, n := range nodes {
		n.rect = render.NewRect(0, 0, cell.X, float64(len(n.rows)*rowHeight+4))
	}
	for _, root := range roots {
		if chain := root.listChain(); chain != nil {
			d.Height = placeChain(chain, d.Height+levelGap, cell)
		} else {
			d.Height = placeTree(root, sideMargin, d.Height+levelGap, cell).Y
		}
	}
	for _, node := range g.nodes {
		nodes[node.id].drawBox(&d)
		d.Width = max(d.Width, nodes[node.id].rect.Max.X+sideMargin)
	}
	for _, node := range g.nodes {
		nodes[node.id].drawArrows(&d, nodes)
	}
	for _, node := range g.nodes {
		nodes[node.id].drawVariables(&d)
	}
	d.Width = max(d.Width, graphWidth)
	d = d.FitToContent()
	d.AppendBelow(render.DrawParagraph(render.NewTextStyle(render.TextColour, 12), g.formatFootnote(), d.Width), 14)
	return d
}

func (n *placedNode) getRowY(row int) float64 { return n.rect.Min.Y + 2 + (float64(row)+0.5)*rowHeight }

func (n *placedNode) drawBox(d *render.Drawing) {
	style := render.NewStrokeStyle(nodeColour, 1)
	style.Fill = render.SurfaceColour.WithAlpha(1)
	d.AddRoundedRect(style, n.rect, 5)
	for index, row := range n.rows {
		style := rowStyle
		if index == 0 {
			style.Fill = render.SecondaryTextColour.WithAlpha(1)
		}
		d.AddText(style, render.NewPoint(n.rect.Min.X+6, n.getRowY(index)), row)
	}
}

// drawVariables labels the top corner of n that is farther from the arrow of its parent.
func (n *placedNode) drawVariables(d *render.Drawing) {
	text := strings.Join(n.variables[:min(len(n.variables), maxLabelsPerNode)], ", ")
	if len(n.variables) > maxLabelsPerNode {
		text += ", …"
	}
	position, anchor := n.rect.Min, render.AnchorStart
	if n.parent != nil && n.parent.rect.Max.Y < n.rect.Min.Y && n.parent.rect.Min.X < n.rect.Min.X {
		position.X, anchor = n.rect.Max.X, render.AnchorEnd
	}
	d.AddBadge(variableColour, position, anchor, text, n.rect.Width())
}

func (n *placedNode) drawArrows(d *render.Drawing, nodes map[steptrace.ObjectID]*placedNode) {
	for index, pointer := range n.pointers {
		if target := nodes[pointer.target]; target != nil {
			points := routeArrow(n.rect, n.getRowY(1+len(n.dataRows)+index), target.rect)
			d.AddCircle(render.NewFillStyle(nodeColour), points[0], 2.5)
			d.AddArrow(render.NewStrokeStyle(nodeColour, 1.2), points...)
		}
	}
}

// routeArrow returns a path from the side of from, at height y, to the border of to.
func routeArrow(from render.Rect, y float64, to render.Rect) []render.Point {
	side := 1.0 // right
	if to.Min.X < from.Min.X || to.Min.X == from.Min.X && to.Max.Y < from.Min.Y {
		side = -1
	}
	start := render.NewPoint(from.Centre().X+side*from.Width()/2, y)
	nearX, outward := to.Centre().X-side*to.Width()/2, render.NewPoint(side*22, 0)
	switch {
	case to.Max.Y < from.Min.Y: // the path rises beside from, and then crosses the gap between the rows
		end := render.NewPoint(to.Centre().X-side*8, to.Max.Y)
		corner := render.NewPoint(start.X+side*9, from.Min.Y-4)
		return append(sampleBezier(start, render.NewPoint(corner.X, y), render.NewPoint(corner.X, y), corner),
			sampleBezier(corner, corner.Sub(render.NewPoint(0, 18)), end.Add(render.NewPoint(0, 24)), end)[1:]...)
	case to.Min.X == from.Min.X: // below in the same column, or a pointer to itself
		end := render.NewPoint(start.X, to.Min.Y+9)
		return sampleBezier(start, start.Add(outward), end.Add(outward), end)
	case to.Min.Y > from.Max.Y:
		end := render.NewPoint(nearX+side*8, to.Min.Y)
		if side*(end.X-start.X) < 0 {
			end.X = start.X + side*8
		}
		return sampleBezier(start, start.Add(outward.Scale(0.4)), end.Sub(render.NewPoint(0, 22)), end)
	case to.Min.Y <= y && y <= to.Max.Y && math.Abs(nearX-start.X) <= columnGap+1:
		return []render.Point{start, render.NewPoint(nearX, y)}
	}
	// The path runs below the boxes of from's row, so that it crosses none of them.
	end, laneY := render.NewPoint(nearX+side*12, to.Max.Y), max(from.Max.Y, to.Max.Y)+14
	if side < 0 {
		laneY += 5
	}
	corner := render.NewPoint(start.X+side*18, laneY)
	turn := render.NewPoint(end.X-side*min(14, math.Abs(end.X-corner.X)), laneY)
	return append(sampleBezier(start, start.Add(outward.Scale(0.5)), render.NewPoint(start.X+side*4, laneY), corner),
		sampleBezier(turn, render.NewPoint(end.X, laneY), render.NewPoint(end.X, laneY), end)...)
}

// sampleBezier returns points on the cubic Bézier curve with the control points a, b, c and d.
func sampleBezier(a, b, c, d render.Point) (points []render.Point) {
	const segmentCount = 10
	for index := range segmentCount + 1 {
		t := float64(index) / segmentCount
		u := 1 - t
		points = append(points, a.Scale(u*u*u).Add(b.Scale(3*u*u*t)).Add(c.Scale(3*u*t*t)).Add(d.Scale(t*t*t)))
	}
	return points
}
