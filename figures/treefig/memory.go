package treefig

import (
	"fmt"
	"slices"
	"strings"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/scene"
)

// Pools draws the memory layout of the small tree t: the pool of node pairs, the pool of index blocks,
// and the object-to-leaf map.
func Pools(t *aabbtree.Tree) *figures.Cells {
	nodes, blocks := slices.Repeat([]string{"–"}, len(t.Nodes)), slices.Repeat([]string{"–"}, len(t.Blocks))
	var live []int32
	t.Walk(func(n int32, _ int) {
		live, nodes[n] = append(live, n), formatNodeName(n)
		if node := t.Nodes[n]; node.IsLeaf() {
			blocks[node.Block] = strings.ReplaceAll(formatObjectNames(t.Block(n).List()), " ", "")
		}
	})
	v, c := newTreeView(t), figures.NewCells().Row("Nodes", nodes...)
	for _, n := range live {
		if c.Mark(v.getNodeRole(n), int(n)); !t.Nodes[n].IsLeaf() {
			c.Link(int(n), int(t.Nodes[n].Child), figures.Structure)
		}
	}
	c.Row("Blocks", blocks...).Indexed()
	for _, n := range live {
		if node := t.Nodes[n]; node.IsLeaf() {
			c.Mark(v.getNodeRole(n), int(node.Block)).Drop(int(n), int(node.Block), v.getNodeRole(n))
		}
	}
	entries := make([]string, len(t.LeafOf))
	for i, leaf := range t.LeafOf {
		if entries[i] = scene.Letter(i) + "\n–"; t.Has(i) {
			entries[i] = scene.Letter(i) + "\n" + formatNodeName(leaf)
		}
	}
	c.Row("LeafOf", entries...)
	for i, leaf := range t.LeafOf {
		if t.Has(i) {
			c.Mark(v.getNodeRole(leaf), i)
		}
	}
	return c.Legend(figures.Structure, "inner node, and its link to a pair of children")
}

// Words draws the low bits of the bit-packed Data field of packed[n], for each n in nodes.
func Words(packed []aabbtree.RuntimeNode, nodes ...int32) *figures.Cells {
	c := figures.NewCells().Title("The lowest 12 bits of a node's word")
	for _, n := range nodes {
		switch {
		case n < 0 || int(n) >= len(packed):
			c.Row(formatNodeName(n)+" is not in this tree", "–")
		case packed[n].IsLeaf():
			c.Bits(formatNodeName(n)+", leaf", uint64(packed[n].Data), 12).
				Span(0, 6, fmt.Sprint("start at ", packed[n].Start()), getLeafRole(1)).
				Span(7, 10, fmt.Sprint(packed[n].Count(), " objects"), getLeafRole(0)).
				Span(11, 11, "leaf", figures.Plain)
		default:
			c.Bits(formatNodeName(n)+", inner", uint64(packed[n].Data), 12).
				Span(0, 10, fmt.Sprint("first child at ", packed[n].Child()), figures.Structure).
				Span(11, 11, "inner", figures.Plain)
		}
	}
	return c
}

// NodeBytes draws three memory layouts of a node, with four bytes per cell. The PhysX layouts are
// those of a 64-bit build, which aligns each box corner to 16 bytes.
func NodeBytes() *figures.Cells {
	type field struct {
		name, cells string
		role        figures.Role
	}
	low, high := field{"min", "x y z", figures.Plain}, field{"max", "x y z", figures.Plain}
	c := figures.NewCells().Title("A node in memory, four bytes to a cell")
	addRow := func(title string, fields ...field) {
		var cells []string
		for _, f := range fields {
			cells = append(cells, strings.Fields(f.cells)...)
		}
		c.Row(fmt.Sprintf("%s, %d bytes", title, 4*len(cells)), cells...)
		offset := 0
		for _, f := range fields {
			size := len(strings.Fields(f.cells))
			c.Span(offset, offset+size-1, f.name, f.role)
			offset += size
		}
	}
	pad := field{"", "pad", figures.Muted}
	addRow("static", low, high, field{"data", "•", figures.Structure})
	addRow("incremental", low, pad, high, pad, field{"parent", "• •", figures.Structure},
		field{"child 0 or block", "• •", figures.Structure}, field{"child 1 or null", "• •", figures.Structure}, pad, pad)
	addRow("this course", low, high, field{"parent, child, block", "• • •", figures.Structure})
	return c
}
