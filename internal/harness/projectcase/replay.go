package projectcase

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/project"
)

// An operation is one method call on a structure: Put, Remove or Pairs.
type operation struct {
	method string
	project.Item
	structureIndex int   // 0 for the first structure, 1 for the second
	expected       Pairs // the result of Pairs; if nil, brute force computes it
}

func newPut(id int, box geom.AABB) operation {
	return operation{method: "Put", Item: project.Item{ID: id, Box: box}}
}

func newRemove(id int) operation { return operation{method: "Remove", Item: project.Item{ID: id}} }

func expectPairs(expected Pairs) operation { return operation{method: "Pairs", expected: expected} }

// withSecondStructure returns the same call on the second structure.
func (o operation) withSecondStructure() operation {
	o.structureIndex = 1
	return o
}

func (o operation) String() string {
	receiver := [...]string{"", "second."}[o.structureIndex]
	switch o.method {
	case "New":
		return fmt.Sprintf("second := New(%v)", o.Box)
	case "Put":
		return fmt.Sprintf("%sPut(%d, %v)", receiver, o.ID, o.Box)
	case "Remove":
		return fmt.Sprintf("%sRemove(%d)", receiver, o.ID)
	}
	return receiver + "Pairs"
}

// An operationLog is the executed operations. String formats the last few, one per line.
type operationLog []operation

func (log operationLog) String() string {
	const maxLines = 14
	var text strings.Builder
	if len(log) > maxLines {
		fmt.Fprintf(&text, "\n  %d other calls", len(log)-maxLines)
	}
	for _, call := range log[max(0, len(log)-maxLines):] {
		fmt.Fprintf(&text, "\n  %v", call)
	}
	return text.String()
}

// replayOperations applies calls to new structures and to a model of each, a map from id to box, and
// checks the result of each Pairs. It skips the calls that the contract does not allow, so every
// subsequence of calls is valid. The second structure is created at its first call, in another world.
func replayOperations(t *harness.T, answer project.Maker, world geom.AABB, calls []operation) {
	t.Show(harness.Picture{})
	structures := [2]project.Structure{newStructure(t, answer, world)}
	models := [2]map[int]geom.AABB{{}, {}}
	var log operationLog
	for _, call := range calls {
		model := models[call.structureIndex]
		if _, isPresent := model[call.ID]; call.method == "Remove" && !isPresent || call.method == "Pairs" && !hasValidCellIndices(model) {
			continue
		}
		if structures[call.structureIndex] == nil {
			secondWorld := geom.AABB{Min: world.Min, Max: world.Centre()}
			structures[call.structureIndex] = newStructure(t, answer, secondWorld)
			log = append(log, operation{method: "New", Item: project.Item{Box: secondWorld}})
		}
		structure := structures[call.structureIndex]
		log = append(log, call)
		t.Call("after New(%v),%v", world, log)
		switch call.method {
		case "Put":
			model[call.ID] = call.Box
			structure.Put(call.ID, call.Box)
		case "Remove":
			delete(model, call.ID)
			structure.Remove(call.ID)
		default:
			checkPairs(t, structure, model, call.expected)
		}
	}
}

// hasValidCellIndices reports whether every box in boxesByID is within a billion cells of the origin, in a
// grid whose cell size is the longest side of any box, or 1 if all are points. own-grid's statement
// guarantees that.
func hasValidCellIndices(boxesByID map[int]geom.AABB) bool {
	var cellSize, distance float64
	for _, box := range boxesByID {
		for axis := range 3 {
			cellSize = max(cellSize, box.Extent(axis))
			distance = max(distance, math.Abs(float64(box.Min[axis])), math.Abs(float64(box.Max[axis])))
		}
	}
	if cellSize == 0 {
		cellSize = 1
	}
	return distance <= 1e9*cellSize
}

func newStructure(t *harness.T, answer project.Maker, world geom.AABB) project.Structure {
	t.Call("New(%v)", world)
	structure := answer(world)
	if structure == nil {
		t.Failf("= nil, expected an empty structure")
	}
	return structure
}

// checkPairs calls structure.Pairs, and compares the overlapping pairs with expectedIDs or, if that is
// nil, with brute force.
func checkPairs(t *harness.T, structure project.Structure, boxesByID map[int]geom.AABB, expectedIDs Pairs) {
	ids := slices.Sorted(maps.Keys(boxesByID))
	items := make([]project.Item, len(ids))
	for i, id := range ids {
		items[i] = project.Item{ID: id, Box: boxesByID[id]}
	}
	boxes := BoxesOf(items)
	var expected []geom.Pair
	for _, pair := range expectedIDs {
		expected = append(expected, geom.MakePair(slices.Index(ids, pair[0]), slices.Index(ids, pair[1])))
	}
	if expectedIDs == nil {
		expected = brute.Pairs(boxes)
	}
	Finds(t, harness.Picture{Boxes: boxes}, items, structure.Pairs, expected)
}
