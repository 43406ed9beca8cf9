package figures

import (
	"fmt"
	"math"
	"slices"

	"example.com/broadphase/figures/internal/render"
	"example.com/broadphase/figures/internal/textfmt"
	"example.com/broadphase/figures/internal/validate"
)

// MaxNodes is the maximum number of nodes in a [Tree].
const MaxNodes = 1500

// Tree is a node-link diagram with its roots at the top. If the labelled layout is too large, nodes are drawn
// as dots.
type Tree struct {
	Card
	nodes    []*treeNode // parents before their children
	nodeByID map[int]*treeNode
	links    []link

	hasVariables bool // the layout reserves space for the labels of variables
}

type treeNode struct {
	label, note string
	variables   string // the names of the variables that refer to the node
	role        Role
	parent      *treeNode
	children    []*treeNode
	depth       int
}

// NewTree returns a tree with no nodes yet.
func NewTree() *Tree {
	t := &Tree{nodeByID: map[int]*treeNode{}}
	t.drawBody = t.draw
	return t
}

// Title sets the heading to text.
func (t *Tree) Title(text string) *Tree { t.title = text; return t }

// Alt replaces the generated alt text, which screen readers use.
func (t *Tree) Alt(text string) *Tree { t.alt = text; return t }

// Legend adds a legend entry that explains role with text.
func (t *Tree) Legend(role Role, text string) *Tree { t.addLegendEntry(role, text); return t }

// Node adds the node id as the rightmost child of parent, or as a root if parent is −1. The caller chooses id.
// label may have several lines.
func (t *Tree) Node(id, parent int, label string, role Role) *Tree {
	validate.CheckLimit("nodes in a tree", len(t.nodes)+1, MaxNodes)
	if t.nodeByID[id] != nil || id < 0 {
		validate.Panicf("Tree.Node: id must be unique and >= 0, got %d", id)
	}
	n := &treeNode{label: label, role: role}
	if parent >= 0 {
		n.parent = t.mustGetNode(parent)
		n.depth, n.parent.children = n.parent.depth+1, append(n.parent.children, n)
	}
	t.nodes, t.nodeByID[id] = append(t.nodes, n), n
	return t
}

func (t *Tree) mustGetNode(id int) *treeNode {
	if t.nodeByID[id] == nil {
		validate.Panicf("the tree has no node %d: add a node before its children, marks and links", id)
	}
	return t.nodeByID[id]
}

// Mark colours the nodes in ids.
func (t *Tree) Mark(role Role, ids ...int) *Tree {
	for _, id := range ids {
		t.mustGetNode(id).role = role
	}
	return t
}

// Note annotates the node id with a short text, such as the name of a variable.
func (t *Tree) Note(id int, text string) *Tree { t.mustGetNode(id).note = text; return t }

// Variables labels nodes with the variables that refer to them, as [Scope.Labels] returns them. It ignores a
// label whose index is not the id of a node. The layout does not depend on labels, so the nodes stay in
// position from one step to the next.
func (t *Tree) Variables(labels []Label) *Tree {
	t.hasVariables = true
	for _, label := range labels {
		if n := t.nodeByID[label.Index]; n != nil {
			n.variables = label.Text
		}
	}
	return t
}

// Link draws a dashed arrow between the node ids from and to.
func (t *Tree) Link(from, to int, role Role) *Tree {
	t.mustGetNode(from)
	t.mustGetNode(to)
	t.links = append(t.links, link{fromIndex: from, toIndex: to, role: role})
	return t
}

// subtreeContour stores the left and right extent of a subtree at each depth, relative to the centre of
// its root.
type subtreeContour [][2]float64

// packSubtrees places the subtrees of siblings as close as their contours allow (Reingold-Tilford layout),
// centred on 0. It stores each node's offset from its parent in offsets, and returns the merged contour.
func packSubtrees(siblings []*treeNode, getWidth func(*treeNode) float64, offsets map[*treeNode]float64) (merged subtreeContour) {
	for _, n := range siblings {
		contour := append(subtreeContour{{-getWidth(n) / 2, getWidth(n) / 2}}, packSubtrees(n.children, getWidth, offsets)...)
		shift := 0.0
		for depth := range min(len(merged), len(contour)) {
			shift = max(shift, merged[depth][1]-contour[depth][0])
		}
		for depth, edges := range contour {
			if depth == len(merged) {
				merged = append(merged, [2]float64{edges[0] + shift, 0})
			}
			merged[depth][1] = edges[1] + shift
		}
		offsets[n] = shift
	}
	if len(siblings) > 0 {
		centre := offsets[siblings[len(siblings)-1]] / 2
		for _, n := range siblings {
			offsets[n] -= centre
		}
		for depth, edges := range merged {
			merged[depth] = [2]float64{edges[0] - centre, edges[1] - centre}
		}
	}
	return merged
}

// computeLayout returns the rectangle of each node, and the bounds of all nodes.
func (t *Tree) computeLayout(getSize func(*treeNode) render.Point, gap render.Point) (nodeRects map[*treeNode]render.Rect, bounds render.Rect) {
	var roots []*treeNode
	var maxHeight float64
	for _, n := range t.nodes {
		if maxHeight = max(maxHeight, getSize(n).Y); n.parent == nil {
			roots = append(roots, n)
		}
	}
	x := map[*treeNode]float64{}
	packSubtrees(roots, func(n *treeNode) float64 { return getSize(n).X + gap.X }, x)
	nodeRects, bounds = map[*treeNode]render.Rect{}, render.Rect{}
	for _, n := range t.nodes {
		x[n] += x[n.parent]
		nodeRects[n] = render.NewCentredRect(render.NewPoint(x[n], float64(n.depth)*(maxHeight+gap.Y)), getSize(n).X, getSize(n).Y)
		bounds = bounds.IncludePoints(nodeRects[n].ListCorners()...)
	}
	return nodeRects, bounds
}

func (t *Tree) draw(maxWidth float64) (d render.Drawing) {
	style, minWidth, gap := render.NewTextStyle(render.TextColour, 12), 24.0, render.NewPoint(14, 28)
	if t.hasVariables {
		minWidth, gap = 48, render.NewPoint(12, 30)
	}
	nodeRects, bounds := t.computeLayout(func(n *treeNode) render.Point {
		w, h := style.MeasureText(n.label)
		if n.label == "" {
			return render.NewPoint(14, 14)
		}
		return render.NewPoint(math.Ceil(max(w+14, minWidth)), h+9)
	}, gap)
	usesDots := bounds.Width() > 1.4*pageWidth || bounds.Height() > 1.4*pageWidth
	if usesDots {
		nodeRects, bounds = t.computeLayout(func(*treeNode) render.Point { return render.NewPoint(8, 8) }, render.NewPoint(4, 22))
		for n, r := range nodeRects {
			c := r.Centre()
			nodeRects[n] = render.NewCentredRect(render.NewPoint(c.X*min(1, (maxWidth-10)/bounds.Width()), c.Y*min(1, 420/bounds.Height())), 5, 5)
		}
	}
	levelCount := 0
	for _, n := range t.nodes {
		if levelCount = max(levelCount, n.depth+1); n.parent != nil {
			from, to := nodeRects[n.parent], nodeRects[n]
			d.AddLine(render.NewStrokeStyle(Muted.getColour(), 1.2), render.NewPoint(from.Centre().X, from.Max.Y), render.NewPoint(to.Centre().X, to.Min.Y))
		}
	}
	t.drawNodes(&d, nodeRects, usesDots)
	for _, l := range t.links {
		from, to := nodeRects[t.nodeByID[l.fromIndex]], nodeRects[t.nodeByID[l.toIndex]]
		if curve := computeLinkCurve(from, to); len(curve) > 1 {
			d.AddArrow(render.Style{Stroke: l.role.getColour().WithAlpha(1), StrokeWidth: 1.6, IsDashed: true}, curve...)
		}
	}
	if t.hasVariables && !usesDots {
		d = t.addVariableLabels(d, nodeRects, bounds)
	}
	d.Alt = fmt.Sprintf("A tree of %s on %s.", textfmt.FormatQuantity(len(t.nodes), "node", "nodes"), textfmt.FormatQuantity(levelCount, "level", "levels"))
	return d
}

// addVariableLabels returns d with the labels of [Tree.Variables], inside a fixed margin around bounds.
func (t *Tree) addVariableLabels(d render.Drawing, nodeRects map[*treeNode]render.Rect, bounds render.Rect) (labelled render.Drawing) {
	for _, n := range t.nodes {
		d.AddBadge(Focus.getColour(), render.NewPoint(nodeRects[n].Centre().X, nodeRects[n].Min.Y+2), render.AnchorMiddle, n.variables, 60)
	}
	const marginX, marginTop = 12, 26
	labelled.Paste(d, render.NewPoint(marginX, marginTop).Sub(bounds.Min))
	labelled.Width, labelled.Height = bounds.Width()+2*marginX, bounds.Height()+marginTop
	return labelled
}

// computeLinkCurve returns a downward-bent curve from the border of from to the border of to.
func computeLinkCurve(from, to render.Rect) []render.Point {
	a, b := from.Centre(), to.Centre()
	midOffset := b.Sub(a).RotateQuarterTurn().Normalise().Scale(max(28, b.Sub(a).Length()/5))
	if midOffset.Y < 0 {
		midOffset = midOffset.Scale(-1)
	}
	return slices.DeleteFunc(render.SampleParabola(a, b, midOffset), func(p render.Point) bool { return from.Clamp(p) == p || to.Clamp(p) == p })
}

func (t *Tree) drawNodes(d *render.Drawing, nodeRects map[*treeNode]render.Rect, usesDots bool) {
	var textLayer render.Drawing
	for _, n := range t.nodes {
		r := nodeRects[n]
		if usesDots {
			d.AddCircle(render.NewFillStyle(n.role.getColour()), r.Centre(), 2.5)
			continue
		}
		d.AddRoundedRect(n.role.getTileStyle(), r, 7)
		textLayer.AddText(render.NewTextStyle(n.role.getTileTextColour(), 12), r.Centre(), n.label)
		// Place the note on the side opposite the edge to the parent.
		noteStyle, position := render.NewTextStyle(n.role.getTextColour(), render.SmallFontSize).WithBold().WithAnchor(render.AnchorStart), render.NewPoint(r.Centre().X+4, r.Min.Y-8)
		if n.parent != nil && nodeRects[n.parent].Centre().X > r.Centre().X {
			noteStyle, position.X = noteStyle.WithAnchor(render.AnchorEnd), position.X-8
		}
		textLayer.AddText(noteStyle, position, n.note)
	}
	d.Paste(textLayer, render.Point{})
}
