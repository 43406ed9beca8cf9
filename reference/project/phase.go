package project

import (
	"fmt"
	"math"
	"slices"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

// Phase returns an empty [broad.Phase] adapter for the project that newStructure
// creates. The project's world is the bounding box of the boxes at the first call
// of Pairs.
//
// Work counts the overlap tests that the project requests, not its sorting or
// traversal. The adapter corrects no error: a missed pair stays missing, a
// duplicate is reported twice, and Pairs panics if the project passes an unknown
// id.
func Phase(newStructure Maker) broad.Phase { return &structurePhase{newStructure: newStructure} }

// Within is [Phase] with fixed world bounds.
func Within(world geom.AABB, newStructure Maker) broad.Phase {
	return Phase(func(geom.AABB) Structure { return newStructure(expandFlatAxes(world)) })
}

// Func returns an empty [broad.Phase] adapter that calls pairs in every frame,
// with a copy of all boxes. The overlap tests inside pairs are not counted.
func Func(pairs func(boxes []geom.AABB) []geom.Pair) broad.Phase {
	return &funcPhase{findPairs: func(h *boxStore) []geom.Pair { return pairs(slices.Clone(h.Boxes)) }}
}

// Asking is [Func] for a function that receives the box count n and an overlap
// callback instead of the boxes. Each call of overlap is counted and reported.
func Asking(pairs func(n int, overlap func(i, j int) bool) []geom.Pair) broad.Phase {
	return &funcPhase{findPairs: func(h *boxStore) []geom.Pair {
		return pairs(h.Len(), func(i, j int) bool { return h.Test(h.IDs[i], h.IDs[j], &h.Boxes[i], &h.Boxes[j]) })
	}}
}

// RunsOwnQueries reports whether p implements Query with its own structure. It is
// false for the adapters of this package, which query by brute force and never
// call the project.
func RunsOwnQueries(p broad.Phase) bool {
	switch p.(type) {
	case *structurePhase, *funcPhase:
		return false
	}
	return true
}

// boxStore stores the boxes of an adapter, and implements Query by brute force.
type boxStore struct {
	broad.Table
	trace.Meter
}

func (h *boxStore) Query(box geom.AABB, dst []int) ([]int, error) {
	if err := box.Check(); err != nil {
		return dst, err
	}
	for slot, id := range h.IDs {
		if h.Test(trace.None, id, &box, &h.Boxes[slot]) {
			dst = append(dst, id)
		}
	}
	return dst, nil
}

// structurePhase adapts a [Structure] to [broad.Phase].
type structurePhase struct {
	boxStore
	newStructure Maker
	structure    Structure // the student's structure, created lazily by the first call of Pairs
}

func (p *structurePhase) Insert(id int, box geom.AABB) error {
	err := p.Table.Insert(id, box)
	if err == nil && p.structure != nil {
		p.structure.Put(id, box)
	}
	return err
}

func (p *structurePhase) Update(id int, box geom.AABB) error {
	err := p.Table.Update(id, box)
	if err == nil && p.structure != nil {
		p.structure.Put(id, box)
	}
	return err
}

func (p *structurePhase) Remove(id int) error {
	err := p.Table.Remove(id)
	if err == nil && p.structure != nil {
		p.structure.Remove(id)
	}
	return err
}

func (p *structurePhase) Pairs(dst []geom.Pair) []geom.Pair {
	if p.Len() == 0 {
		return dst
	}
	if p.structure == nil {
		p.initStructure()
	}
	p.structure.Pairs(func(a, b int) {
		i, j := p.Slot(a), p.Slot(b)
		if i < 0 || j < 0 || i == j {
			panic(fmt.Errorf("the project called test(%d, %d): the arguments must be the ids of two different stored boxes", a, b))
		}
		if p.Test(a, b, &p.Boxes[i], &p.Boxes[j]) {
			dst = append(dst, geom.MakePair(a, b))
		}
	})
	return dst
}

// initStructure creates the structure, and inserts the previously stored boxes.
func (p *structurePhase) initStructure() {
	p.structure = p.newStructure(expandFlatAxes(geom.Bounds(p.Boxes)))
	if p.structure == nil {
		panic("the project's New returned nil")
	}
	for slot, id := range p.IDs {
		p.structure.Put(id, p.Boxes[slot])
	}
}

// expandFlatAxes returns world with a positive extent on each axis where its
// extent is 0.
func expandFlatAxes(world geom.AABB) geom.AABB {
	for axis, coordinate := range world.Min {
		if coordinate == world.Max[axis] {
			margin := max(1, float32(math.Abs(float64(coordinate)))/2)
			world.Min[axis] = max(coordinate-margin, -math.MaxFloat32)
			world.Max[axis] = min(coordinate+margin, math.MaxFloat32)
		}
	}
	return world
}

// funcPhase adapts a stateless pair-finding function to [broad.Phase].
type funcPhase struct {
	boxStore
	findPairs func(*boxStore) []geom.Pair // returns pairs of slots, not of ids
}

func (f *funcPhase) Pairs(dst []geom.Pair) []geom.Pair {
	for _, p := range f.findPairs(&f.boxStore) {
		if min(p.A, p.B) < 0 || max(p.A, p.B) >= f.Len() {
			panic(fmt.Errorf("the function returned the pair %v, which is out of range for %d boxes", p, f.Len()))
		}
		dst = append(dst, geom.MakePair(f.IDs[p.A], f.IDs[p.B]))
	}
	return dst
}
