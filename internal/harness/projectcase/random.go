package projectcase

import (
	"math"
	"math/rand/v2"
	"slices"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/boxcase"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/project"
)

// maxCoordinate is the largest magnitude of a coordinate that the projects' statements allow.
const maxCoordinate = 1e30

// A sequenceParameters stores the parameters of a random call sequence.
type sequenceParameters struct {
	idCount        int
	structureCount int
	editCounts     []int // the number of edits before each Pairs
	hasExtremes    bool  // some boxes come from [GenerateExtremeBox]
}

// checkRandomSequences is a model-based test: it replays random call sequences on answer at every scale,
// and shrinks a failing one. With few ids, a structure often becomes empty or changes its root. With one
// edit between calls of Pairs, it is updated incrementally, and with many it is rebuilt.
func checkRandomSequences(t *harness.T, answer project.Maker) {
	rng := t.Rand()
	shapes := []sequenceParameters{
		{idCount: 3, structureCount: 1, editCounts: slices.Repeat([]int{1, 1, 2}, 8)},
		{idCount: 7, structureCount: 1, editCounts: slices.Repeat([]int{8, 1, 1, 1, 0, 1, 1, 2}, 5), hasExtremes: true},
		{idCount: 5, structureCount: 2, editCounts: slices.Repeat([]int{6, 1, 0, 2}, 4)},
		{idCount: 30, structureCount: 1, editCounts: []int{60, 1, 2, 3, 1, 30, 2, 1, 3, 2}},
	}
	transforms := harness.AllPlaces()
	transforms[len(transforms)-1].Unit = maxCoordinate / 100 // so that the worlds are within maxCoordinate
	for _, transform := range transforms {
		for _, world := range []geom.AABB{geom.Box(-4, -4, -4, 4, 4, 4), geom.Box(-30, -2, -34, 34, 6, 30)} {
			for _, shape := range shapes {
				calls := generateSequence(rng, shape)
				for i, call := range calls {
					calls[i].Box = clampBox(transform.Box(call.Box))
				}
				harness.Shrink(t, calls, func(calls []operation) { replayOperations(t, answer, transform.Box(world), calls) })
			}
		}
	}
}

// generateSequence returns random edits and calls of Pairs. Then it removes every id, one at a time,
// and adds some again.
func generateSequence(rng *rand.Rand, shape sequenceParameters) (calls []operation) {
	ids := harness.IDs(rng, shape.idCount)
	lastBoxes := harness.SmallBoxes(rng, shape.idCount, 5)
	appendCall := func(call operation) {
		call.structureIndex = rng.IntN(shape.structureCount)
		calls = append(calls, call)
	}
	for _, editCount := range shape.editCounts {
		for range editCount {
			i := rng.IntN(len(ids))
			switch choice := rng.IntN(10); {
			case choice < 2:
				appendCall(newRemove(ids[i]))
				continue
			case choice < 5:
				lastBoxes[i] = perturbBox(rng, lastBoxes[i])
			case choice < 6 && shape.hasExtremes:
				lastBoxes[i] = GenerateExtremeBox(rng)
			default:
				lastBoxes[i] = harness.SmallBox(rng, 5)
			}
			appendCall(newPut(ids[i], lastBoxes[i]))
		}
		appendCall(expectPairs(nil))
	}
	for i, id := range harness.Shuffled(rng, ids) {
		appendCall(newRemove(id))
		if len(ids)-i <= 8 {
			appendCall(expectPairs(nil))
		}
	}
	for _, id := range ids[:3] {
		appendCall(newPut(id, harness.SmallBox(rng, 1)))
		appendCall(expectPairs(nil))
	}
	return calls
}

// perturbBox returns box unchanged, or with a change that keeps its centre, its size or five of its
// faces. A structure that compares only part of a box treats such a change as none.
func perturbBox(rng *rand.Rand, box geom.AABB) geom.AABB {
	var step geom.Vec3
	distance := float32(1 + rng.IntN(4))
	step[rng.IntN(3)] = distance
	switch rng.IntN(7) {
	case 0:
		margin := geom.V(distance, distance, distance)
		return geom.AABB{Min: box.Min.Sub(margin), Max: box.Max.Add(margin)}
	case 1:
		return geom.AABB{Min: box.Centre(), Max: box.Centre()}
	case 2:
		return geom.AABB{Min: box.Min.Sub(step), Max: box.Max}
	case 3:
		return geom.AABB{Min: box.Min, Max: box.Max.Add(step)}
	case 4:
		return box.Translate(step)
	case 5:
		return box.Translate(step.Scale(-1))
	}
	return box
}

// GenerateExtremeBox returns a point, a thin slab, a long thin box, a very large box, or a box that is far
// from the origin on one axis. Its other coordinates are small integers, so it often overlaps
// [harness.SmallBoxes].
func GenerateExtremeBox(rng *rand.Rand) geom.AABB {
	box, axis := harness.SmallBox(rng, 3), rng.IntN(3)
	length := []float32{50, 1e5, 1e10, maxCoordinate}[rng.IntN(4)]
	giant := geom.Box(-length, -length, -length, length, length, length)
	switch rng.IntN(8) {
	case 0: // a point
		box.Max = box.Min
	case 1: // a thin slab
		giant.Min[axis], giant.Max[axis] = box.Min[axis], box.Min[axis]
		return giant
	case 2: // a long, thin box
		box.Min[axis], box.Max[axis] = -length, length
	case 3:
		box.Min[axis], box.Max[axis] = length/2, length
	case 4:
		box.Min[axis], box.Max[axis] = -length, -length/2
	case 5: // a long, thin box with one end near the origin
		box.Min[axis] = -length
	case 6:
		box.Max[axis] = length
	default:
		return giant
	}
	return box
}

func clampBox(box geom.AABB) geom.AABB {
	upper := geom.V(maxCoordinate, maxCoordinate, maxCoordinate)
	lower := upper.Scale(-1)
	return geom.AABB{Min: box.Min.Max(lower).Min(upper), Max: box.Max.Max(lower).Min(upper)}
}

// checkCoincidentBoxes checks answer on clusters of mutually overlapping boxes: a cluster with colliding
// ids, pairs of clusters in cells with colliding keys, and a large cluster.
func checkCoincidentBoxes(t *harness.T, answer project.Maker) {
	checkPile := func(items []project.Item) {
		var calls []operation
		for _, item := range items {
			calls = append(calls, newPut(item.ID, item.Box))
		}
		replayOperations(t, answer, geom.Box(-9, -9, -9, 9, 9, 9), append(calls, expectPairs(nil)))
	}
	rng := t.Rand()
	harness.Shrink(t, GenerateCollidingItems(rng), checkPile)
	for _, boxes := range boxcase.ListCollidingCellScenes() {
		checkPile(Numbered(boxes...))
	}
	harness.Shorten(t, Numbered(harness.Pile(rng)...), checkPile)
}

// ListCollidingIDs returns ids up to maxID, in ascending order, among which two pairs get the same key
// under each common encoding of a pair as one integer. With the key a×m + b, the pair (0, m+2) collides
// with (1, 2) if a is the smaller id, and (0, m+3) with (m, m+2) if a is the larger.
func ListCollidingIDs(maxID int) []int {
	ids := []int{0, 1, 2, 3, maxID - 1, maxID}
	multipliers := []int64{
		31, 100, 1000, 1e4, 1e5, 1e6, 1e6 + 3, 1e7, 1e9, 1e9 + 7,
		1 << 8, 1 << 10, 1 << 12, 1 << 16, 1 << 20, 1 << 24, 1 << 30,
	}
	for _, m := range multipliers {
		if m+3 <= int64(maxID) {
			ids = append(ids, int(m), int(m+2), int(m+3))
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// GenerateCollidingItems returns items with the ids of [ListCollidingIDs], in random order. Every box
// contains the cube from −1 to 1, so all cross the planes through the origin.
func GenerateCollidingItems(rng *rand.Rand) (items []project.Item) {
	for _, id := range harness.Shuffled(rng, ListCollidingIDs(math.MaxInt32)) {
		box := harness.SmallBox(rng, 2).Union(geom.Box(-1, -1, -1, 1, 1, 1))
		items = append(items, project.Item{ID: id, Box: box})
	}
	return items
}
