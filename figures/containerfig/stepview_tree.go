package containerfig

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/containertree"
	"example.com/broadphase/reference/geom"
)

// LocateView returns a view for [figures.StepThrough] of l.GetQuadNumbers and l.GetNodeNumber on box. It draws
// the corner p, and the paths a and b as squares and as bits.
func LocateView(l *containertree.Layout, box geom.AABB) figures.View {
	return figures.NewView(func(scope *figures.Scope) figures.Figure {
		variables := locateVariables{depth: l.Config().TreeDepth}
		if corner, isInScope := scope.Value("strip:p").(geom.Vec3); isInScope {
			variables.corner = &corner
		}
		if depth, isInScope := scope.Int("GetNodeNumber:depth"); isInScope {
			variables.depth = depth
		}
		for _, name := range pathNames {
			if path, isInScope := scope.Int("GetNodeNumber:" + name); isInScope {
				variables.paths = append(variables.paths, path)
			}
		}
		return drawLocate(l, box, variables)
	})
}

// pathNames lists the variables of GetNodeNumber that store the paths of the minimum and the maximum
// corner.
var pathNames = []string{"a", "b"}

// locateVariables stores the variables of strip and GetNodeNumber.
type locateVariables struct {
	corner *geom.Vec3 // p, or nil outside strip
	paths  []int      // a and b, or nil outside GetNodeNumber
	depth  int
}

func drawLocate(l *containertree.Layout, box geom.AABB, variables locateVariables) figures.Figure {
	s := drawLeafGrid(figures.Above([]geom.AABB{box}), l).Names().Size(250, 250)
	if variables.corner != nil {
		s.Dot(*variables.corner, figures.Focus).Bold().Label("p")
	}
	quads, leafDepth, cells := l.GetQuadNumbers(box), l.Config().TreeDepth, figures.NewCells()
	var nodes []int
	for index, quad := range []int{quads.First, quads.Last} {
		if index >= len(variables.paths) {
			addPathRow(cells, pathNames[index], 0, 0, leafDepth)
			continue
		}
		path, depth := variables.paths[index], variables.depth
		if path != l.QuadLut(quad)>>(2*(leafDepth-depth)) { // the path is shifted before depth is decremented
			depth = max(depth-1, 0)
		}
		addPathRow(cells, pathNames[index], path, depth, leafDepth)
		nodes = append(nodes, path+l.NodeOffset(depth))
	}
	if len(nodes) == 2 && nodes[0] == nodes[1] {
		s.Box(getNodeBounds(l, nodes[0]), figures.Found).Behind().Bold().Label("a, b")
		return figures.Stack(s, cells)
	}
	for index, node := range nodes {
		s.Box(getNodeBounds(l, node), figures.Focus).Behind().Bold().Label(pathNames[index])
	}
	return figures.Stack(s, cells)
}

// addPathRow adds a row of 2·leafDepth cells, with the 2·depth bits of path aligned right.
func addPathRow(cells *figures.Cells, name string, path, depth, leafDepth int) {
	bits := make([]string, 2*leafDepth)
	for bit := range 2 * depth {
		bits[len(bits)-1-bit] = strconv.Itoa(path >> bit & 1)
	}
	cells.Row(name, bits...)
	for index, bit := range bits {
		role := figures.Group(index % 2)
		if bit == "" {
			role = figures.Muted
		}
		cells.Mark(role, index)
	}
}

// MoveView returns a view for [figures.StepThrough] of t.MoveEntities. It draws a top view, the contents of
// each container with the variables c, e.node and node as labels, and t.deferredInserts. t must have a depth
// of at most 3.
func MoveView(t *containertree.ContainerTree) figures.View {
	return figures.NewView(func(scope *figures.Scope) figures.Figure {
		variables := moveVariables{entity: getEntity(scope, "e"), labels: map[int][]string{}}
		variables.deferredInserts, _ = scope.Value("t.deferredInserts").([]*containertree.Entity)
		for index, container := range listContainers(t) {
			if name := scope.Names(container, "c"); name != "" {
				variables.labels[index] = []string{name}
			}
		}
		for _, label := range scope.Labels("e.node as e.node", "moveNode:node") {
			variables.labels[label.Index] = append(variables.labels[label.Index], label.Text)
		}
		return drawMove(t, variables)
	}, t)
}

// moveVariables stores the variables of MoveEntities and moveNode.
type moveVariables struct {
	entity          *containertree.Entity // e, or nil
	labels          map[int][]string      // variable names, by index in listContainers
	deferredInserts []*containertree.Entity
}

// The layout of the containers in [MoveView].
const (
	containersPerRow = 6
	namesPerLine     = 3
)

// listContainers returns the nodes of t by node number, followed by the active list.
func listContainers(t *containertree.ContainerTree) (containers []*containertree.IntervalListContainer) {
	for node := range t.NumNodes() {
		containers = append(containers, t.Node(node))
	}
	return append(containers, t.ActiveList())
}

func drawMove(t *containertree.ContainerTree, variables moveVariables) figures.Figure {
	s := drawStateMap(t, nil).NoAxes().Size(190, 190).Legend(figures.Focus, "e, and its containers")
	if variables.entity != nil {
		s.Mark(figures.Focus, variables.entity.ID())
	}
	containers, cells, firstIndex := listContainers(t), figures.NewCells(), 0
	for row := range slices.Chunk(containers, containersPerRow) {
		var texts []string
		var labels []figures.Label
		var focusColumns []int
		for column, container := range row {
			texts = append(texts, formatContainer(t, firstIndex+column, container))
			if names := variables.labels[firstIndex+column]; names != nil {
				labels = append(labels, figures.Label{Index: column, Text: strings.Join(names, ", ")})
			}
			if slices.Contains(listEntities(container.Intervals(geom.X)), variables.entity) {
				focusColumns = append(focusColumns, column)
			}
		}
		cells.Row("", texts...).Mark(figures.Focus, focusColumns...).Variables(labels)
		firstIndex += len(row)
	}
	deferred := figures.NewCells()
	addSliceRow(deferred, "deferredInserts", variables.deferredInserts, len(t.Entities()))
	return figures.Stack(s, cells, deferred)
}

// formatContainer returns the name and the contents of the container at index in listContainers. The number of
// lines is sufficient for all the entities of t, so it does not depend on the contents.
func formatContainer(t *containertree.ContainerTree, index int, container *containertree.IntervalListContainer) string {
	lines := []string{fmt.Sprint("node ", index)}
	if container == t.ActiveList() {
		lines[0] = "active list"
	}
	for names := range slices.Chunk(strings.Fields(formatContents(container)), namesPerLine) {
		lines = append(lines, strings.Join(names, " "))
	}
	for (len(lines)-1)*namesPerLine < len(t.Entities()) {
		lines = append(lines, "")
	}
	return strings.Join(lines, "\n")
}
