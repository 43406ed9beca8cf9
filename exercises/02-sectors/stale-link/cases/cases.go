// Package cases defines the test cases of the exercise stale-link.
package cases

import (
	"fmt"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/sectorcase"
	"example.com/broadphase/reference/sectors"
)

// rows are the fixed cases. Rebuild is called for each frame in turn, with the same
// nodes. {0, 3} is object 0 in sector 3. expected contains the lists after the last
// frame: lists{3: {1, 0}} denotes that list 3 is object 1 → object 0 → nil, and that
// the other lists are empty.
var rows = []struct {
	name     string
	frames   []frameAssignments
	expected lists
}{
	{"two objects change places", []frameAssignments{{{0, 3}, {1, 3}}, {{1, 3}, {0, 3}}}, lists{3: {1, 0}}},
	{"the last two of three change places", []frameAssignments{{{0, 0}, {1, 0}, {2, 0}}, {{0, 0}, {2, 0}, {1, 0}}}, lists{0: {0, 2, 1}}},
	{"the last object moves to another sector", []frameAssignments{{{0, 7}, {1, 7}, {2, 7}}, {{0, 7}, {1, 7}, {2, 4}}}, lists{4: {2}, 7: {0, 1}}},
	{"the first object moves to an empty sector", []frameAssignments{{{0, 1}, {1, 1}}, {{0, 5}, {1, 1}}}, lists{1: {1}, 5: {0}}},
	{"the last object is destroyed", []frameAssignments{{{0, 2}, {1, 2}, {2, 2}}, {{0, 2}, {1, 2}}}, lists{2: {0, 1}}},
	{"random frames", []frameAssignments{{{0, 2}, {1, 2}}, {{0, 2}}, {}}, lists{}},
	{"random frames", []frameAssignments{{{0, 2}, {1, 2}}, {}, {{0, 2}}}, lists{2: {0}}},
}

type (
	lists            = sectorcase.Lists
	frameAssignments = []sectorAssignment // the objects in insertion order
	rebuildFunc      = func(objects []*sectors.CollisionObject, sector func(id int) int) [8]*sectors.CollisionObject
)

type sectorAssignment struct{ id, sector int }

func (o sectorAssignment) String() string {
	return fmt.Sprintf("(object %d, sector %d)", o.id, o.sector)
}

// Table returns the fixed cases, then the random case. In each, some list ends in a node that had a
// successor in an earlier frame.
func Table(rebuild rebuildFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			heads, nodes := checkFrames(t, rebuild, row.frames)
			for k, head := range heads {
				nodes.CheckList(t, k, head, row.expected[k])
			}
		})
	}
	return harness.AppendRow(cases, "random frames", func(t *harness.T) {
		rng := t.Rand()
		frames := make([]frameAssignments, 40)
		for i := range frames {
			for _, id := range rng.Perm(6)[:4+rng.IntN(3)] {
				frames[i] = append(frames[i], sectorAssignment{id, rng.IntN(3)})
			}
		}
		harness.Shrink(t, frames, func(frames []frameAssignments) { checkFrames(t, rebuild, frames) })
		harness.Shorten(t, harness.IDs(rng, harness.Crowd), func(ids []int) {
			rng := t.Rand()
			frames := make([]frameAssignments, 3)
			for i := range frames {
				for _, id := range harness.Shuffled(rng, ids)[:len(ids)-i*len(ids)/4] {
					frames[i] = append(frames[i], sectorAssignment{id, rng.IntN(8)})
				}
			}
			checkFrames(t, rebuild, frames)
		})
	})
}

// checkFrames calls rebuild for each of frames and checks its lists. It returns the last frame's heads.
func checkFrames(t *harness.T, rebuild rebuildFunc, frames []frameAssignments) (heads [8]*sectors.CollisionObject, nodes sectorcase.Nodes) {
	nodes = sectorcase.Nodes{}
	history := ""
	for i, frameObjects := range frames {
		var objects []*sectors.CollisionObject
		var expected lists
		sectorByID := map[int]int{}
		for _, o := range frameObjects {
			objects = append(objects, nodes.GetNode(o.id))
			expected[o.sector] = append(expected[o.sector], o.id)
			sectorByID[o.id] = o.sector
		}
		history += fmt.Sprintf("  frame %d: %v\n", i+1, harness.Brief(frameObjects))
		t.Call("Rebuild, called for each of\n%sin turn,", history)
		heads = rebuild(objects, func(id int) int { return sectorByID[id] })
		for k, head := range heads {
			nodes.CheckList(t, k, head, expected[k])
		}
	}
	return heads, nodes
}
