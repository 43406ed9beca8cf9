package containerfig

import (
	"fmt"
	"strconv"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/containertree"
	"example.com/broadphase/reference/geom"
)

// getNodeBounds returns the bounds of node with the y interval [0, 1].
func getNodeBounds(l *containertree.Layout, node int) geom.AABB {
	box := l.GetNodeBoundingBox(node)
	box.Min[geom.Y], box.Max[geom.Y] = 0, 1
	return box
}

// drawLeafGrid draws the leaf boundaries, with a thicker stroke for the root's two splitting lines.
func drawLeafGrid(s *figures.Sketch, l *containertree.Layout) *figures.Sketch {
	world, side := getNodeBounds(l, 0), l.NumEdgeNodes()
	x, z, worldSize := float64(world.Min[geom.X]), float64(world.Min[geom.Z]), world.Extent(geom.X)
	for i := range side + 1 {
		d := worldSize * float64(i) / float64(side)
		for _, ends := range [][4]float64{{x + d, z, x + d, z + worldSize}, {x, z + d, x + worldSize, z + d}} {
			if s.Line(ends[0], ends[1], ends[2], ends[3], figures.Structure).Behind(); 2*i != side {
				s.Small()
			}
		}
	}
	return s.ViewBox(world)
}

// Depths draws the quadtree nodes of l at each depth, with their node numbers.
func Depths(l *containertree.Layout) figures.Figure {
	var panels []figures.Figure
	for depth := range l.Config().TreeDepth + 1 {
		s := figures.NewSketch().Size(200, 200).Title(fmt.Sprintf("Depth %d: offset %d", depth, l.NodeOffset(depth)))
		for node := l.NodeOffset(depth); node < l.NodeOffset(depth+1); node++ {
			s.Box(getNodeBounds(l, node), getQuadrantRole(node)).Label(strconv.Itoa(node))
		}
		panels = append(panels, s)
	}
	return figures.Beside(panels...).Alt("The world at each depth, cut into numbered squares, each coloured like the quarter that it lies in")
}

// getQuadrantRole returns the colour role of the root's quadrant that contains node.
func getQuadrantRole(node int) figures.Role {
	if node == 0 {
		return figures.Structure
	}
	for node > 4 {
		node = (node - 1) / 4
	}
	return figures.Group(node - 1)
}

// Numberings draws the leaves of l in row-major order (quad numbers) and in Morton order (paths).
func Numberings(l *containertree.Layout) figures.Figure {
	leafCount := l.NumEdgeNodes() * l.NumEdgeNodes()
	drawPanel := func(title string, node func(number int) int) figures.Figure {
		s := figures.NewSketch().Size(320, 320).Title(title)
		for number := range leafCount {
			s.Box(getNodeBounds(l, node(number)), getQuadrantRole(node(number))).Small().Label(strconv.Itoa(number))
		}
		return s
	}
	return figures.Beside(
		drawPanel("Quad numbers: row by row", l.LeafNode),
		drawPanel("Paths: quarter by quarter", func(path int) int { return l.LeafNode(0) + path }),
	).Alt("The same leaves numbered twice. Only in the second numbering is each quarter one run of numbers")
}

// Descent animates the quadtree descent from the root to the leaf at row and column, two bits of the
// Morton code per step.
func Descent(l *containertree.Layout, row, column int) *figures.Player {
	player, depth := figures.NewPlayer(fmt.Sprintf("The way to row %d, column %d", row, column)), l.Config().TreeDepth
	leaf := l.QuadLut(l.QuadNumber(row, column))
	for d := range depth + 1 {
		path := leaf >> (2 * (depth - d))
		node := path + l.NodeOffset(d)
		s := drawLeafGrid(figures.NewSketch(), l).Size(250, 250).Box(getNodeBounds(l, node), figures.Focus).Bold().Box(getNodeBounds(l, leaf+l.LeafNode(0)), figures.Plain).Filled()
		cells := figures.NewCells()
		for bit, value := range []int{row, column} {
			cells.Bits([]string{"row", "column"}[bit], uint64(value), depth)
			for k := range d {
				cells.Mark(figures.Group(bit), k)
			}
		}
		bits := make([]string, 2*depth)
		for k := range 2 * d {
			bits[k] = strconv.Itoa(path >> (2*d - 1 - k) & 1)
		}
		cells.Row("path", bits...)
		for k := range 2 * d {
			cells.Mark(figures.Group(k%2), k)
		}
		caption := "The root is the whole world, and its path is 0."
		if d > 0 {
			caption = fmt.Sprintf("Row bit %d: the %s half. Column bit %d: the %s half. The path is 4 × %d + %d = %d.",
				path>>1&1, []string{"lower", "upper"}[path>>1&1], path&1, []string{"left", "right"}[path&1], path>>2, path&3, path)
		}
		player.Add(figures.Beside(s, cells), caption, figures.Count("path", path), figures.Count("offset", l.NodeOffset(d)), figures.Count("node", node))
	}
	return player
}

// Corners draws the Morton codes (paths) of the leaves that contain the minimum and maximum corners of
// box, and their common prefix.
func Corners(l *containertree.Layout, box geom.AABB) figures.Figure {
	quads, depth := l.GetQuadNumbers(box), l.Config().TreeDepth
	node := l.GetNodeNumber(quads)
	commonDepth, cells := l.NodeDepth(node), figures.NewCells()
	s := drawLeafGrid(figures.Above([]geom.AABB{box}), l).Names().Mark(figures.Focus, 0).Size(280, 280).Box(getNodeBounds(l, node), figures.Found).Behind().Bold()
	for i, quad := range []int{quads.First, quads.Last} {
		cells.Bits([]string{"lower corner", "upper corner"}[i], uint64(l.QuadLut(quad)), 2*depth)
		if commonDepth > 0 {
			cells.Span(0, 2*commonDepth-1, []string{"", fmt.Sprintf("path %d", node-l.NodeOffset(commonDepth))}[i], figures.Found)
		}
	}
	s.Legend(figures.Focus, "the box").Legend(figures.Found, "its smallest node")
	return figures.Beside(s, cells).Title(fmt.Sprintf("Node %d, at depth %d", node, commonDepth))
}
