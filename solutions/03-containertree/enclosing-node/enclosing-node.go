package enclosingnode

// NodeNumber returns the lowest common ancestor of the two leaves. It descends from the
// root along the common prefix of their Morton codes, in O(depth).
func NodeNumber(row1, column1, row2, column2, depth int) int {
	node := 0
	for bit := depth - 1; bit >= 0; bit-- {
		if row1>>bit != row2>>bit || column1>>bit != column2>>bit {
			break
		}
		node = 4*node + 1 + 2*(row1>>bit&1) + column1>>bit&1
	}
	return node
}
