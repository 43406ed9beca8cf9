// Right: it works in float32, swaps neighbours, sweeps with an open list, and keeps its lists in a map.

package owncontainers

import (
	"math"

	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/project"
)

func leafOf(p geom.Vec3, w geom.AABB) [2]int {
	index := func(axis int) int {
		k := math.Floor(float64((p[axis] - w.Min[axis]) / (w.Max[axis] - w.Min[axis]) * 16))
		if k < 0 {
			return 0
		}
		if k > 15 {
			return 15
		}
		return int(k)
	}
	return [2]int{index(geom.X), index(geom.Z)}
}

func Leaves(box, world geom.AABB) (first, last [2]int) {
	return leafOf(box.Min, world), leafOf(box.Max, world)
}

func Mend(list []*project.Item) {
	for i := 1; i < len(list); i++ {
		j := i
		for j > 0 {
			if list[j].Box.Min[0] >= list[j-1].Box.Min[0] {
				break
			}
			list[j], list[j-1] = list[j-1], list[j]
			j--
		}
	}
}

func Sweep(list []*project.Item, test func(a, b int)) {
	var open []*project.Item
	for _, next := range list {
		var still []*project.Item
		for _, o := range open {
			if o.Box.Max[0] < next.Box.Min[0] {
				continue
			}
			still = append(still, o)
			test(next.ID, o.ID)
		}
		open = append(still, next)
	}
}

var across = [2]int{-1, -1}

type floor struct {
	world geom.AABB
	lists map[[2]int][]*project.Item
	where map[int][2]int
	byID  map[int]*project.Item
}

func New(world geom.AABB) project.Structure {
	return &floor{world, map[[2]int][]*project.Item{}, map[int][2]int{}, map[int]*project.Item{}}
}

func (f *floor) Put(id int, box geom.AABB) {
	key, last := Leaves(box, f.world)
	if key != last {
		key = across
	}
	old, there := f.where[id]
	if there && old == key {
		f.byID[id].Box = box
		return
	}
	if there {
		f.Remove(id)
	}
	it := &project.Item{ID: id, Box: box}
	f.where[id] = key
	f.byID[id] = it
	f.lists[key] = append(f.lists[key], it)
}

func (f *floor) Remove(id int) {
	var rest []*project.Item
	for _, it := range f.lists[f.where[id]] {
		if it.ID != id {
			rest = append(rest, it)
		}
	}
	f.lists[f.where[id]] = rest
	delete(f.where, id)
	delete(f.byID, id)
}

func (f *floor) Pairs(test func(a, b int)) {
	for _, list := range f.lists {
		Mend(list)
		Sweep(list, test)
	}
	for _, s := range f.lists[across] {
		lo, hi := Leaves(s.Box, f.world)
		for row := lo[1]; row <= hi[1]; row++ {
			for column := lo[0]; column <= hi[0]; column++ {
				for _, it := range f.lists[[2]int{column, row}] {
					if it.Box.Min[0] <= s.Box.Max[0] && s.Box.Min[0] <= it.Box.Max[0] {
						test(it.ID, s.ID)
					}
				}
			}
		}
	}
}
