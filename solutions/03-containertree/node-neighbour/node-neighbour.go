package nodeneighbour

// East returns the node in the next column, or −1 if there is none. It increments the
// column bits of the Morton code, and propagates the carry to the parent, in O(depth).
func East(node int) int {
	if node == 0 {
		return -1
	}
	child := (node - 1) % 4
	if child%2 == 0 {
		return node + 1
	}
	parentNeighbour := East((node - 1) / 4)
	if parentNeighbour < 0 {
		return -1
	}
	return 4*parentNeighbour + child
}
