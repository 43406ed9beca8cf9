// Right: it encodes every ancestor of every leaf, and removes duplicates with a set.

package nodesunderbox

func Nodes(firstRow, firstColumn, lastRow, lastColumn, depth int) []int {
	var nodes []int
	isListed := map[int]bool{}
	for row := firstRow; row <= lastRow; row++ {
		for column := firstColumn; column <= lastColumn; column++ {
			for level := 0; level <= depth; level++ {
				node := encodeNode(row>>(depth-level), column>>(depth-level), level)
				if !isListed[node] {
					isListed[node] = true
					nodes = append(nodes, node)
				}
			}
		}
	}
	return nodes
}

func encodeNode(row, column, depth int) int {
	node := 0
	for bit := depth - 1; bit >= 0; bit-- {
		rowBit := row >> bit & 1
		columnBit := column >> bit & 1
		node = 4*node + 1 + 2*rowBit + columnBit
	}
	return node
}
