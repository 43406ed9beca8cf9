package enginefig

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/engines"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// projectOntoXZ returns a copy of boxes projected onto y = 0, so that the top view shows every
// occupied cell.
func projectOntoXZ(boxes []geom.AABB) []geom.AABB {
	boxes = slices.Clone(boxes)
	for i := range boxes {
		boxes[i].Min[geom.Y] = 0
		boxes[i].Max[geom.Y] = 0
	}
	return boxes
}

// Buckets draws a spatial hash of a few boxes, projected onto the xz plane. It labels each occupied
// cell of size cellSize with its bucket index, above a hash table of bucketCount buckets.
func Buckets(boxes []geom.AABB, cellSize float64, bucketCount int) *figures.Panels {
	if bucketCount < 1 || bucketCount > figures.MaxCells || cellSize <= 0 {
		panic(fmt.Errorf("enginefig.Buckets: bucketCount must be 1 to %d and cellSize must be > 0, got %d and %v", figures.MaxCells, bucketCount, cellSize))
	}
	var cells []engines.Cell
	members := map[engines.Cell]string{}
	for id, box := range projectOntoXZ(boxes) {
		cellRange := engines.BlockOf(box, cellSize)
		if cellRange.Size() > engines.MaxCells {
			panic(fmt.Errorf("enginefig.Buckets: box %s overlaps too many cells to draw: increase cellSize, got %v", scene.Letter(id), cellSize))
		}
		for cell := range cellRange.Cells() {
			if members[cell] == "" {
				cells = append(cells, cell)
			}
			members[cell] += scene.Letter(id)
		}
	}
	topView, chains := figures.Above(boxes).Size(440, 330), make([][]string, bucketCount)
	for _, cell := range cells {
		chains[cell.Bucket(bucketCount)] = append(chains[cell.Bucket(bucketCount)], members[cell])
	}
	getBucketRole := func(bucket int) figures.Role {
		if len(chains[bucket]) > 1 {
			return figures.Focus
		}
		return figures.Structure
	}
	for _, cell := range cells {
		x, z, bucket := float64(cell[geom.X])*cellSize, float64(cell[geom.Z])*cellSize, cell.Bucket(bucketCount)
		topView.Rect(x, z, x+cellSize, z+cellSize, getBucketRole(bucket)).Behind().Small().
			Text(x, z+cellSize, fmt.Sprint(bucket), getBucketRole(bucket)).Bold().AlignLeft().Nudge(3, -9)
	}
	texts := make([]string, bucketCount)
	for bucket, chain := range chains {
		texts[bucket] = strings.Join(chain, "\n")
	}
	table := figures.NewCells().Row("buckets", texts...).Indexed()
	for bucket, chain := range chains {
		if len(chain) > 0 {
			table.Mark(getBucketRole(bucket), bucket)
		}
	}
	return figures.Stack(topView, table).Legend(figures.Structure, "a bucket to itself").Legend(figures.Focus, "a shared bucket").
		Alt(fmt.Sprintf("The boxes touch %d cells, which are hashed into %d buckets.", len(cells), bucketCount))
}

// Curve draws the Z-order (Morton) curve through the cells of the xz plane, beside the linear BVH
// (LBVH) of a few boxes projected onto that plane. Morton codes are shown in octal.
func Curve(boxes []geom.AABB, bits int) *figures.Panels {
	const maxBits = 5
	if bits > maxBits {
		panic(fmt.Errorf("enginefig.Curve: bits must be <= %d for the cells to be legible, got %d", maxBits, bits))
	}
	boxes = projectOntoXZ(boxes)
	world := geom.Bounds(boxes)
	lattice := engines.NewLattice(world, bits)
	side := int32(1) << bits
	cellSize := max(world.Extent(geom.X), world.Extent(geom.Z)) / float64(side)
	var cells []engines.Cell
	for i := range side * side {
		cells = append(cells, engines.Cell{i / side, 0, i % side})
	}
	slices.SortFunc(cells, func(a, b engines.Cell) int { return cmp.Compare(a.Morton(), b.Morton()) })
	formatCode := func(c engines.Cell) string { return fmt.Sprintf("%0*o", bits, c.Morton()) }

	topView := figures.NewSketch().Axes("x", "z").Size(340, 340)
	var path []float64
	for _, c := range cells {
		x := float64(world.Min[geom.X]) + float64(c[geom.X])*cellSize
		z := float64(world.Min[geom.Z]) + float64(c[geom.Z])*cellSize
		topView.Rect(x, z, x+cellSize, z+cellSize, figures.Muted).Outline().Small().Behind()
		if bits <= 3 {
			topView.Text(x, z, formatCode(c), figures.Structure).Small().AlignLeft().Nudge(3, 8)
		}
		path = append(path, x+cellSize/2, z+cellSize/2)
	}
	topView.Path(figures.Structure, path...)
	for id, box := range boxes {
		topView.Dot(box.Centre(), figures.Plain).Bold().Label(scene.Letter(id))
	}
	sorted := engines.NewMortonTree(bits)
	panicOnError(broad.Load(sorted, boxes))
	tree := drawDiagram(sorted.Tree(), nil, func(n *engines.Node) string {
		if !n.IsLeaf() {
			return ""
		}
		return formatLeafNames(n) + "\n" + formatCode(lattice.Cell(n.Box.Centre()))
	})
	return figures.Beside(topView, tree).Alt("A zigzag path through all the cells, with the centres of the boxes, and the tree whose leaves are in the order of that path.")
}

// Code draws the bit interleaving that forms a Morton code from the low three bits of each coordinate
// of cell.
func Code(cell engines.Cell) *figures.Cells {
	const bits = 3
	var coordinateBits []string
	for _, coordinate := range cell {
		coordinateBits = append(coordinateBits, strings.Split(fmt.Sprintf("%03b", coordinate&7), "")...)
	}
	cells := figures.NewCells().Row("cell", coordinateBits...)
	for axis := range cell {
		cells.Mark(figures.Group(axis), bits*axis, bits*axis+1, bits*axis+2).Legend(figures.Group(axis), geom.AxisName(axis))
	}
	cells.Bits("code", cell.Morton()&0o777, 3*bits)
	for i := range 3 * bits {
		axis, level := i%3, i/3
		cells.Mark(figures.Group(axis), i).Drop(bits*axis+level, i, figures.Group(axis))
	}
	return cells.Title(fmt.Sprintf("Cell (%d, %d, %d) has the code %03o, in octal", cell[0]&7, cell[1]&7, cell[2]&7, cell.Morton()&0o777))
}
