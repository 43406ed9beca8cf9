package nodesquare

// Square returns the lower corner and the edge length of node's square. It decodes the
// Morton code recursively, by selecting a quadrant of the parent's square, in O(depth).
func Square(node int, edge float32) (x, z, size float32) {
	if node == 0 {
		return 0, 0, edge
	}
	x, z, size = Square((node-1)/4, edge)
	child := (node - 1) % 4
	size /= 2
	return x + size*float32(child&1), z + size*float32(child>>1), size
}
