// Package treefig draws the AABB tree, a binary bounding volume hierarchy (BVH), as a top view beside
// a tree diagram in matching colours. Its animations are generated from trace events of the real
// [aabbtree.Tree].
//
// Each leaf shares a colour with its objects, and internal nodes are pink. In a query animation all
// leaves have one colour, and the other colours show the traversal state. Node boxes are padded, so
// that nested boxes are distinguishable.
package treefig

import (
	"fmt"
	"slices"
	"strings"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// A treeView is a tree with the highlights and labels to draw on it.
type treeView struct {
	*aabbtree.Tree
	viewport             geom.AABB
	roleOverrides        map[int32]figures.Role // colour overrides, by node
	rotationLabels       map[int32]string       // each node's role in the current rotation
	focusNode            int32                  // the node of the current step, or None
	hasUniformLeafColour bool                   // all leaves share one colour, so that none matches a legend entry
	hitObjects           []int32                // the objects that a query has found
}

func newTreeView(t *aabbtree.Tree, extra ...geom.AABB) *treeView {
	if !t.Empty() {
		extra = append(extra, t.Nodes[aabbtree.Root].Box)
	}
	return &treeView{Tree: t, viewport: geom.Bounds(extra), roleOverrides: map[int32]figures.Role{}, rotationLabels: map[int32]string{}, focusNode: aabbtree.None}
}

// Both draws a top view of the small tree t beside its tree diagram.
func Both(t *aabbtree.Tree) *figures.Panels {
	v := newTreeView(t)
	return figures.Beside(v.drawTopView(), v.drawDiagram())
}

// leafColourGroups lists the palette groups that contrast most with each other and with internal
// nodes.
var leafColourGroups = []int{0, 2, 8, 5, 6, 4, 1, 3, 7}

func getLeafRole(i int) figures.Role { return figures.Group(leafColourGroups[i%len(leafColourGroups)]) }

// getNodeRole returns the colour role of node n. A leaf's colour depends on its index block, so it is
// stable when the leaf moves to another node.
func (v *treeView) getNodeRole(n int32) figures.Role {
	if role, ok := v.roleOverrides[n]; ok {
		return role
	}
	switch {
	case !v.Nodes[n].IsLeaf():
		return figures.Structure
	case v.hasUniformLeafColour:
		return getLeafRole(0)
	}
	return getLeafRole(int(v.Nodes[n].Block))
}

// computeHeight returns the number of edges from n to its deepest leaf.
func (v *treeView) computeHeight(n int32) int {
	if child := v.Nodes[n].Child; child != aabbtree.None {
		return 1 + max(v.computeHeight(child), v.computeHeight(child+1))
	}
	return 0
}

// padNodeBox expands box for drawing, by a margin that grows with the node's height and the size of
// world.
func padNodeBox(box, world geom.AABB, height int) geom.AABB {
	pad := float32(max(world.Extent(geom.X), world.Extent(geom.Z))) / 80 * float32(min(height, 4)+1)
	return geom.AABB{Min: box.Min.Sub(geom.V(pad, 0, pad)), Max: box.Max.Add(geom.V(pad, 0, pad))}
}

// topViewHeight is the maximum height of a top view, in pixels.
const topViewHeight = 290

func newTopView(world geom.AABB) *figures.Sketch {
	return figures.NewSketch().Axes("x", "z").ViewBox(padNodeBox(world, world, 1)).Size(370, topViewHeight)
}

func (v *treeView) drawTopView() *figures.Sketch {
	s := newTopView(v.viewport)
	drawn := map[int32]bool{}
	v.Walk(func(n int32, _ int) {
		box := padNodeBox(v.Nodes[n].Box, v.viewport, v.computeHeight(n))
		if n == v.focusNode {
			s.Box(box, figures.Focus).Behind().Bold()
		} else {
			s.Box(box, v.getNodeRole(n)).Outline()
		}
		if v.Nodes[n].IsLeaf() {
			for _, i := range v.Block(n).List() {
				v.drawObject(s, i, v.getNodeRole(n))
				drawn[i] = true
			}
		}
	})
	for i := range int32(len(v.Boxes)) {
		if v.Has(int(i)) && !drawn[i] { // detached during a rotation
			v.drawObject(s, i, figures.Focus).Dashed()
		}
	}
	return s.Alt("The boxes from above, inside the boxes of their nodes.")
}

func (v *treeView) drawObject(s *figures.Sketch, i int32, role figures.Role) *figures.Sketch {
	if slices.Contains(v.hitObjects, i) {
		return s.Box(v.Boxes[i], figures.Found).Filled().Label(scene.Letter(int(i)))
	}
	return s.Box(v.Boxes[i], role).Label(scene.Letter(int(i)))
}

func (v *treeView) drawDiagram() *figures.Tree {
	d := figures.NewTree()
	var leaves []string
	v.Walk(func(n int32, _ int) {
		label, role := strings.TrimSpace(v.rotationLabels[n]+" "+formatNodeName(n)), v.getNodeRole(n)
		if v.Nodes[n].IsLeaf() {
			label += "\n" + formatObjectNames(v.Block(n).List())
			leaves = append(leaves, formatObjectNames(v.Block(n).List()))
		}
		if n == v.focusNode {
			role = figures.Focus
		}
		d.Node(int(n), int(v.Nodes[n].Parent), label, role)
	})
	return d.Alt("A tree with the leaves " + strings.Join(leaves, ", ") + ".")
}

func formatNodeName(n int32) string { return fmt.Sprint("#", n) }

func formatObjectNames(objects []int32) string {
	names := make([]string, len(objects))
	for i, index := range objects {
		names[i] = scene.Letter(int(index))
	}
	return strings.Join(names, " ")
}
