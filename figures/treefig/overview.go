package treefig

import (
	"fmt"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// assignSubtreeRoles returns a colour role for every node, with one colour for each subtree rooted at
// depth.
func assignSubtreeRoles(t *aabbtree.Tree, depth int) map[int32]figures.Role {
	roles, subtrees := map[int32]figures.Role{}, 0
	t.Walk(func(n int32, d int) {
		switch {
		case d > depth:
			roles[n] = roles[t.Nodes[n].Parent]
		case d == depth || t.Nodes[n].IsLeaf():
			roles[n] = getLeafRole(subtrees)
			subtrees++
		default:
			roles[n] = figures.Muted
		}
	})
	return roles
}

func drawTopology(t *aabbtree.Tree, roles map[int32]figures.Role) *figures.Tree {
	d := figures.NewTree()
	t.Walk(func(n int32, _ int) { d.Node(int(n), int(t.Nodes[n].Parent), "", roles[n]) })
	return d
}

// Shape draws the topology of t without labels, and appends its depth to title.
func Shape(t *aabbtree.Tree, title string) *figures.Tree {
	roles := map[int32]figures.Role{}
	t.Walk(func(n int32, _ int) {
		if roles[n] = figures.Structure; t.Nodes[n].IsLeaf() {
			roles[n] = figures.Plain
		}
	})
	return drawTopology(t, roles).Title(fmt.Sprintf("%s: depth %d", title, t.Stats().Depth))
}

// Levels animates the levels of t from the root down, one per step. It is legible for up to a few
// dozen leaves.
func Levels(t *aabbtree.Tree) *figures.Player {
	player, world := figures.NewPlayer("Boxes around boxes"), newTreeView(t).viewport
	for depth := range t.Stats().Depth + 1 {
		roles, topView, subtreeCount := assignSubtreeRoles(t, depth), newTopView(world).NoAxes().Size(300, 300), 0
		t.Walk(func(n int32, d int) {
			node := t.Nodes[n]
			if d == depth || (d < depth && node.IsLeaf()) {
				topView.Box(node.Box, roles[n]).Behind()
				subtreeCount++
			}
			if node.IsLeaf() {
				for _, i := range t.Block(n).List() {
					topView.Box(t.Boxes[i], roles[n]).Small()
				}
			}
		})
		player.Add(figures.Beside(topView, drawTopology(t, roles)),
			fmt.Sprintf("Depth %d. Each colour is one subtree, and the box around it.", depth), figures.Count("subtrees", subtreeCount))
	}
	return player
}

// drawLeaves draws the bounds of each leaf of t, and the leaf's objects in the same colour.
func drawLeaves(t *aabbtree.Tree, world geom.AABB) *figures.Sketch {
	topView := newTopView(world).NoAxes().Size(330, 330)
	t.Walk(func(n int32, _ int) {
		if node := t.Nodes[n]; node.IsLeaf() {
			topView.Box(node.Box, getLeafRole(int(node.Block))).Outline()
			for _, i := range t.Block(n).List() {
				topView.Box(t.Boxes[i], getLeafRole(int(node.Block))).Small()
			}
		}
	})
	return topView
}

// FirstCut draws the root split of a top-down BVH build of boxes. The top view has one colour for each
// child of the root, or a single colour if the root is a leaf.
func FirstCut(boxes []geom.AABB) *figures.Sketch {
	t := Built(boxes)
	roles, topView := assignSubtreeRoles(t, 1), newTopView(geom.Bounds(boxes)).Size(300, 300)
	t.Walk(func(n int32, depth int) {
		if depth == 1 {
			topView.Box(t.Nodes[n].Box, roles[n]).Behind()
		}
	})
	for i, box := range boxes {
		topView.Box(box, roles[t.LeafOf[i]]).Small()
	}
	return topView.Alt("The boxes from above, and the boxes of the root's two children.")
}

// Decay animates BVH degradation: it runs s through two trees, one updated by UpdateFast and one by
// Update, and draws their leaf bounds every stride frames.
func Decay(s scene.Scene, stride int) *figures.Player {
	fast := Built(s.Frames[0])
	slow, player, world := fast.Copy(), figures.NewPlayer("The same boxes, in two trees"), geom.Bounds(s.Frames[0])
	for f, frame := range s.Frames {
		if f > 0 {
			for _, i := range s.Moved(f) {
				panicOnError(fast.UpdateFast(i, frame[i]))
				panicOnError(slow.Update(i, frame[i]))
			}
		}
		if f%max(stride, 1) == 0 {
			player.Add(figures.Beside(drawLeaves(fast, world).Title("UpdateFast"), drawLeaves(slow, world).Title("Update")), fmt.Sprintf("Frame %d. Each outline is a leaf.", f),
				figures.Show("visits per query, UpdateFast", fmt.Sprintf("%.1f", fast.VisitsPerQuery())),
				figures.Show("Update", fmt.Sprintf("%.1f", slow.VisitsPerQuery())))
		}
	}
	return player.Speed(2)
}
