package containertree

// A Layout is the index arithmetic of a linear quadtree, without entities (§2.16).
// Quad numbers are in row-major order, and a path is a Morton code (Z-order).
// Columns run along x and rows along z, both from 0.
//
//	quad number of a leaf   row·NumEdgeNodes + column
//	path of the root        0
//	path of a child         4·(parent's path) + 2·(row bit) + (column bit)
//	node number             path + NodeOffset(depth)
//
// Our copy of the document lacks part of the formula for a child, so that formula
// is reconstructed (B-E4). Methods require quad and node numbers to be in range.
type Layout struct {
	config       Config
	depthOffsets []int // the first node number of each depth, followed by the node count

	// quadLut is a lookup table from quad number to path. §3.3 says that it includes
	// the depth offset, but the shifts in §3.3.13 are correct only without it (B-E7).
	quadLut []int
}

// NewLayout builds the lookup tables (§3.3.2) in O(q log q) for q leaves.
func NewLayout(config Config) (*Layout, error) {
	if err := config.validate(); err != nil {
		return nil, err
	}
	return newLayout(config), nil
}

func newLayout(config Config) *Layout {
	l := &Layout{config: config, depthOffsets: []int{0}}
	for depth := range config.TreeDepth + 1 {
		l.depthOffsets = append(l.depthOffsets, 4*l.depthOffsets[depth]+1)
	}
	for row := range l.NumEdgeNodes() {
		for column := range l.NumEdgeNodes() {
			l.quadLut = append(l.quadLut, encodeMortonPath(row, column, config.TreeDepth))
		}
	}
	return l
}

// encodeMortonPath returns the path of the node at row, column and depth. It
// interleaves the bits of row and column, most significant first.
func encodeMortonPath(row, column, depth int) (path int) {
	for bit := depth - 1; bit >= 0; bit-- {
		rowBit := (row >> bit) & 1
		columnBit := (column >> bit) & 1
		path = 4*path + 2*rowBit + columnBit
	}
	return path
}

// Config returns the configuration that was passed to NewLayout.
func (l *Layout) Config() Config { return l.config }

// NumEdgeNodes returns the number of leaves along an edge, 2^TreeDepth (§2.1).
func (l *Layout) NumEdgeNodes() int { return 1 << l.config.TreeDepth }

// NumNodes returns the number of nodes, leaves included.
func (l *Layout) NumNodes() int { return l.depthOffsets[l.config.TreeDepth+1] }

// NodeOffset returns the first node number at depth, (4^depth − 1)/3 (§2.1).
func (l *Layout) NodeOffset(depth int) int { return l.depthOffsets[depth] }

// NodeDepth returns the depth of node: 0 for the root.
func (l *Layout) NodeDepth(node int) (depth int) {
	for node >= l.depthOffsets[depth+1] {
		depth++
	}
	return depth
}

// QuadNumber returns the row-major index of the leaf at row and column.
func (l *Layout) QuadNumber(row, column int) int { return row*l.NumEdgeNodes() + column }

// RowAndColumn is the inverse of QuadNumber. NumEdgeNodes is a power of two, so a shift
// computes the quotient and a mask computes the remainder.
func (l *Layout) RowAndColumn(quad int) (row, column int) {
	return quad >> l.config.TreeDepth, quad & (l.NumEdgeNodes() - 1)
}

// QuadLut returns the path (Morton code) of the leaf with quad number quad (§3.3).
func (l *Layout) QuadLut(quad int) int { return l.quadLut[quad] }

// LeafNode converts quad, a leaf's quad number, to the leaf's node number.
func (l *Layout) LeafNode(quad int) int { return l.quadLut[quad] + l.depthOffsets[l.config.TreeDepth] }
