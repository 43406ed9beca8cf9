package aabbtree

import "fmt"

// Validate checks the invariants of [Tree], and that the pools have no leak or
// double free. It checks each link before following it, so it is safe on a corrupt
// tree. It costs O(n).
func (t *Tree) Validate() error {
	c := treeValidator{Tree: t, pairUseCounts: make([]int, len(t.Nodes)/2), blockUseCounts: make([]int, len(t.Blocks)), isInLeaf: make([]bool, len(t.Boxes))}
	if !t.Empty() {
		c.pairUseCounts[Root]++
		if err := c.validateSubtree(Root, None); err != nil {
			return err
		}
	}
	for index, leaf := range t.LeafOf {
		if leaf != None && !c.isInLeaf[index] {
			return fmt.Errorf("the map puts object %d in node %d, but no leaf holds it", index, leaf)
		}
	}
	if err := checkPool("the pair at node", c.pairUseCounts, t.freePairs, 2); err != nil {
		return err
	}
	return checkPool("block", c.blockUseCounts, t.freeBlocks, 1)
}

// treeValidator counts the references to each node pair, block and object.
type treeValidator struct {
	*Tree
	pairUseCounts, blockUseCounts []int
	isInLeaf                      []bool
}

func (c *treeValidator) validateSubtree(n, parent int32) error {
	node := &c.Nodes[n]
	if node.Parent != parent {
		return fmt.Errorf("node %d has Parent %d, but is a child of node %d", n, node.Parent, parent)
	}
	if node.IsLeaf() {
		return c.validateLeaf(n)
	}
	if node.Child <= Root || node.Child%2 != 0 || int(node.Child) >= len(c.Nodes) {
		return fmt.Errorf("node %d has child %d, which does not start a pair", n, node.Child)
	}
	c.pairUseCounts[node.Child/2]++
	for _, child := range [2]int32{node.Child, node.Child + 1} {
		if err := c.validateSubtree(child, n); err != nil {
			return err
		}
	}
	if expected := c.Nodes[node.Child].Box.Union(c.Nodes[node.Child+1].Box); node.Box != expected {
		return fmt.Errorf("node %d has the box %v, but the union of its children is %v", n, node.Box, expected)
	}
	return nil
}

func (c *treeValidator) validateLeaf(n int32) error {
	node := &c.Nodes[n]
	if node.Block < 0 || int(node.Block) >= len(c.Blocks) {
		return fmt.Errorf("leaf %d has block %d, which is not in the pool", n, node.Block)
	}
	c.blockUseCounts[node.Block]++
	objects := c.Block(n)
	if objects.Count < 1 || objects.Count > LeafSize {
		return fmt.Errorf("leaf %d holds %d objects, not 1 to %d", n, objects.Count, LeafSize)
	}
	for _, index := range objects.List() {
		switch {
		case !c.Has(int(index)):
			return fmt.Errorf("leaf %d holds object %d, which is not in the map", n, index)
		case c.isInLeaf[index]:
			return fmt.Errorf("leaf %d holds object %d a second time", n, index)
		case c.LeafOf[index] != n:
			return fmt.Errorf("the map is stale: it puts object %d in node %d, but leaf %d holds it", index, c.LeafOf[index], n)
		}
		c.isInLeaf[index] = true
	}
	if expected := computeBounds(c.Boxes, objects.List()); node.Box != expected {
		return fmt.Errorf("leaf %d has the box %v, but the union of its objects is %v", n, node.Box, expected)
	}
	return nil
}

// checkPool checks that each item of a pool is either referenced once or in
// freeList once. An item occupies size elements.
func checkPool(itemName string, useCounts []int, freeList []int32, size int) error {
	for _, index := range freeList {
		if index < 0 || int(index) >= size*len(useCounts) {
			return fmt.Errorf("%s %d was freed, but is not in the pool", itemName, index)
		}
		useCounts[int(index)/size]++
	}
	for item, count := range useCounts {
		if count == 0 {
			return fmt.Errorf("%s %d has leaked: it is neither in use nor free", itemName, item*size)
		}
		if count > 1 {
			return fmt.Errorf("%s %d is referenced or freed %d times, expected once", itemName, item*size, count)
		}
	}
	return nil
}
