package owncontainers

import (
	"slices"

	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/project"
)

const leavesPerSide = 16

// Leaves returns the first and last of the 16 × 16 leaves that box covers, as {column, row}.
func Leaves(box, world geom.AABB) (first, last [2]int) {
	for i, axis := range [...]int{geom.X, geom.Z} {
		start, length := float64(world.Min[axis]), world.Extent(axis)/leavesPerSide
		first[i] = clampIndex((float64(box.Min[axis]) - start) / length)
		last[i] = clampIndex((float64(box.Max[axis]) - start) / length)
	}
	return first, last
}

// clampIndex clamps position before the conversion to int, which a large value would overflow.
func clampIndex(position float64) int { return int(max(0, min(leavesPerSide-1, position))) }

// Mend is an insertion sort by Min in x. It is stable, and takes linear time on a nearly sorted list.
func Mend(list []*project.Item) {
	for i, item := range list {
		for ; i > 0 && list[i-1].Box.Min[geom.X] > item.Box.Min[geom.X]; i-- {
			list[i] = list[i-1]
		}
		list[i] = item
	}
}

// Sweep tests every two boxes of a sorted list that overlap in x.
func Sweep(list []*project.Item, test func(a, b int)) {
	for i, item := range list {
		testAgainstList(item, list[i+1:], test)
	}
}

// testAgainstList tests item against the boxes of the sorted list that start before item ends.
func testAgainstList(item *project.Item, list []*project.Item, test func(a, b int)) {
	for _, other := range list {
		if other.Box.Min[geom.X] > item.Box.Max[geom.X] {
			break
		}
		test(item.ID, other.ID)
	}
}

// New returns an empty structure, with its leaves on the floor of world.
func New(world geom.AABB) project.Structure {
	return &containers{world: world, items: map[int]*project.Item{}}
}

// Each item is in exactly one list: the one that findList returns for its box.
type containers struct {
	world      geom.AABB
	items      map[int]*project.Item
	leaves     [leavesPerSide][leavesPerSide][]*project.Item
	straddlers []*project.Item
}

func (c *containers) findList(box geom.AABB) *[]*project.Item {
	first, last := Leaves(box, c.world)
	if first != last {
		return &c.straddlers
	}
	return &c.leaves[first[0]][first[1]]
}

func (c *containers) Put(id int, box geom.AABB) {
	list := c.findList(box)
	if item := c.items[id]; item != nil {
		if c.findList(item.Box) == list {
			item.Box = box
			return
		}
		c.Remove(id)
	}
	c.items[id] = &project.Item{ID: id, Box: box}
	*list = append(*list, c.items[id])
}

func (c *containers) Remove(id int) {
	list := c.findList(c.items[id].Box)
	index := slices.Index(*list, c.items[id])
	*list = slices.Delete(*list, index, index+1)
	delete(c.items, id)
}

func (c *containers) Pairs(test func(a, b int)) {
	for column := range leavesPerSide {
		for _, leaf := range c.leaves[column] { // case 1
			Mend(leaf)
			Sweep(leaf, test)
		}
	}
	Mend(c.straddlers) // case 2
	Sweep(c.straddlers, test)
	for _, item := range c.straddlers { // case 3
		first, last := Leaves(item.Box, c.world)
		for column := first[0]; column <= last[0]; column++ {
			for row := first[1]; row <= last[1]; row++ {
				testAgainstList(item, c.leaves[column][row], test)
			}
		}
	}
}
