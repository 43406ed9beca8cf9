package containerfig

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/containertree"
	"example.com/broadphase/reference/geom"
)

// Boxes returns the entities' boxes.
func Boxes(entities []*containertree.Entity) (boxes []geom.AABB) {
	for _, e := range entities {
		boxes = append(boxes, e.Box())
	}
	return boxes
}

// Map draws a top view of the entities of t over its leaf grid. Inactive entities are grey.
func Map(t *containertree.ContainerTree) *figures.Sketch {
	s := drawLeafGrid(figures.Above(Boxes(t.Entities())), t.Layout).Size(300, 300)
	for _, e := range t.Entities() {
		if !e.Active() {
			s.Mark(figures.Muted, e.ID())
		}
	}
	return s
}

// formatContents lists the entities of c in x order, with a prime after each copy.
func formatContents(c *containertree.IntervalListContainer) string {
	var names []string
	for _, i := range c.Intervals(geom.X) {
		name, _, _ := strings.Cut(i.String(), "[")
		names = append(names, name)
	}
	if names == nil {
		return "–"
	}
	return strings.Join(names, " ")
}

// drawContainers draws the non-empty nodes of t, their ancestors and the active list. It highlights
// the containers that store focus.
func drawContainers(t *containertree.ContainerTree, focus *containertree.Entity) *figures.Tree {
	shown := map[int]bool{0: true}
	for node := range t.NumNodes() {
		if t.Node(node).Len() > 0 || t.NodeDepth(node) == 1 {
			for n := node; n > 0; n = (n - 1) / 4 {
				shown[n] = true
			}
		}
	}
	diagram := figures.NewTree()
	addNode := func(id, parent int, name string, c *containertree.IntervalListContainer) {
		diagram.Node(id, parent, name+"\n"+formatContents(c), figures.Structure)
		for _, i := range c.Intervals(geom.X) {
			if i.Entity == focus {
				diagram.Mark(figures.Focus, id)
			}
		}
	}
	addNode(0, -1, "node 0", t.Node(0))
	for node := 1; node < t.NumNodes(); node++ {
		if shown[node] {
			addNode(node, (node-1)/4, fmt.Sprint("node ", node), t.Node(node))
		}
	}
	addNode(t.NumNodes(), -1, "active list", t.ActiveList())
	return diagram
}

// Placement draws a top view of the small tree t, beside the contents of each container. It highlights
// focus unless focus is nil.
func Placement(t *containertree.ContainerTree, focus *containertree.Entity) *figures.Panels {
	return figures.Beside(drawStateMap(t, focus), drawContainers(t, focus))
}

// drawNumberedMap draws the [Map] of t with the node number of each leaf.
func drawNumberedMap(t *containertree.ContainerTree) *figures.Sketch {
	s := Map(t)
	for node := t.LeafNode(0); node < t.NumNodes(); node++ {
		leaf := getNodeBounds(t.Layout, node)
		s.Text(float64(leaf.Min[geom.X]), float64(leaf.Max[geom.Z]), strconv.Itoa(node), figures.Structure).Small().AlignLeft().Nudge(3, -9)
	}
	return s
}

// drawStateMap colours active and inactive entities differently, and highlights focus unless focus
// is nil.
func drawStateMap(t *containertree.ContainerTree, focus *containertree.Entity) *figures.Sketch {
	s := drawNumberedMap(t).Legend(figures.Group(0), "active").Legend(figures.Muted, "at rest")
	for _, e := range t.Entities() {
		if e.Active() {
			s.Mark(figures.Group(0), e.ID())
		}
	}
	if focus != nil {
		s.Mark(figures.Focus, focus.ID()).Legend(figures.Focus, "this step")
	}
	return s
}

// Wander animates one active entity that crosses an empty world, with the node that stores it.
func Wander() *figures.Player {
	e := containertree.NewEntity(0, geom.Box(3, 0, 3, 9, 1, 9), true)
	t := Plant(containertree.Config{ContainerLength: 16, TreeDepth: 2}, []*containertree.Entity{e})
	player := figures.NewPlayer("Where is it stored?").Speed(2)
	for frame := range 24 {
		nodeDepth := t.NodeDepth(e.Node())
		caption := []string{
			"On a middle line, only the root holds it. It is in the active list too.",
			"Across two leaves, their parent holds it. It is in the active list too.",
			"Within one leaf, that leaf holds it, and nothing else does.",
		}[nodeDepth]
		s := drawNumberedMap(t).Mark(figures.Group(0), e.ID()).Box(getNodeBounds(t.Layout, e.Node()), figures.Focus).Behind().
			Legend(figures.Group(0), "the entity").Legend(figures.Focus, "where it is stored")
		player.Add(figures.Beside(s, drawContainers(t, e)), caption, figures.Count("node", e.Node()), figures.Count("depth", nodeDepth))
		e.Velocity = []geom.Vec3{{4, 0, 0.5}, {0.5, 0, 4}}[frame/12]
		panicOnError(t.MoveEntities(1))
	}
	return player.Stills(0, 2, 6)
}

// Toggles calls t.ToggleActive on the entity of each of ids, and animates the results.
func Toggles(t *containertree.ContainerTree, ids ...int) *figures.Player {
	player := figures.NewPlayer("Toggling").Add(Placement(t, nil), "Before. A prime marks a copy.")
	for _, id := range ids {
		e, before := t.Entities()[id], t.Work()
		panicOnError(t.ToggleActive(e))
		caption := fmt.Sprintf("%v comes to rest: it leaves the active list, and each leaf under it gets a copy.", e)
		switch {
		case t.GetQuadNumbers(e.Box()).Single():
			caption = fmt.Sprintf("%v lies in one leaf: only its flag and that leaf's count change.", e)
		case e.Active():
			caption = fmt.Sprintf("%v wakes: its copies go, and it joins the active list.", e)
		}
		player.Add(Placement(t, e), caption,
			figures.Count(fmt.Sprintf("active in %v's node", e), t.Node(e.Node()).GetNumActives()), figures.Count("work", t.Work().Since(before).Total()))
	}
	return player
}

// Homes draws the entities of t, coloured by the depth of the node that stores each.
func Homes(t *containertree.ContainerTree) *figures.Sketch {
	s := Map(t).Size(480, 480)
	for _, e := range t.Entities() {
		switch t.NodeDepth(e.Node()) {
		case t.Config().TreeDepth:
			s.Mark(figures.Muted, e.ID())
		case 0:
			s.Mark(figures.Focus, e.ID())
		default:
			s.Mark(figures.Group(0), e.ID())
		}
	}
	return s.Legend(figures.Focus, "in the root").Legend(figures.Group(0), "between the root and the leaves").Legend(figures.Muted, "in a leaf")
}
