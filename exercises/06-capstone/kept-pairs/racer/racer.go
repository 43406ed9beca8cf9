// Package racer adapts an answer to kept-pairs for the benchmark.
package racer

import (
	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
)

type refreshFunc = func(last []geom.Pair, moved []int, touching func(id int) []int) []geom.Pair

// Phase returns aabbtree with a pair cache, which refresh updates instead of a full pair search.
// It is only for benchmarks, in which a box moves at most once in a frame and none is removed.
func Phase(refresh refreshFunc) broad.Phase {
	return &cachingPhase{Phase: aabbtree.New(), refresh: refresh, boxes: map[int]geom.AABB{}}
}

type cachingPhase struct {
	broad.Phase
	refresh     refreshFunc
	boxes       map[int]geom.AABB
	movedIDs    []int
	cachedPairs []geom.Pair
}

func (p *cachingPhase) Insert(id int, box geom.AABB) error {
	p.recordMove(id, box)
	return p.Phase.Insert(id, box)
}

func (p *cachingPhase) Update(id int, box geom.AABB) error {
	p.recordMove(id, box)
	return p.Phase.Update(id, box)
}

func (p *cachingPhase) recordMove(id int, box geom.AABB) {
	p.boxes[id] = box
	p.movedIDs = append(p.movedIDs, id)
}

func (p *cachingPhase) Pairs(dst []geom.Pair) []geom.Pair {
	p.cachedPairs = p.refresh(p.cachedPairs, p.movedIDs, p.queryOverlaps)
	p.movedIDs = nil
	return append(dst, p.cachedPairs...)
}

func (p *cachingPhase) queryOverlaps(id int) []int {
	ids, err := p.Query(p.boxes[id], nil)
	if err != nil {
		panic(err)
	}
	return ids
}
