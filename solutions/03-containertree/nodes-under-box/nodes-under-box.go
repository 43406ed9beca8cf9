package nodesunderbox

// Nodes returns the nodes of all depths that contain a leaf of the rectangle. Its depth-first
// traversal prunes subtrees outside the rectangle, so the cost is O(1) per returned node.
func Nodes(firstRow, firstColumn, lastRow, lastColumn, depth int) []int {
	var nodes []int
	var visitNode func(node, row, column, size int)
	visitNode = func(node, row, column, size int) {
		if row > lastRow || column > lastColumn || row+size <= firstRow || column+size <= firstColumn {
			return
		}
		nodes = append(nodes, node)
		if half := size / 2; half > 0 {
			for c := range 4 {
				visitNode(4*node+1+c, row+c/2*half, column+c%2*half, half)
			}
		}
	}
	visitNode(0, 0, 0, 1<<depth)
	return nodes
}
