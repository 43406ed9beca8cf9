// Package projectcase provides the cases that the projects share: a structure must report exact pairs
// under insertion, update and removal, stay within its budgets, and be built from its milestones.
package projectcase

import (
	"fmt"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/project"
)

// rows are the fixed call sequences. Each starts with a new structure in the world of the example boxes A
// to F. expectPairs is a call of Pairs, with the ids of the pairs that overlap at that time.
var rows = [][]operation{
	{ // The example boxes A to F are added, moved and removed, and the empty structure is filled again.
		expectPairs(Pairs{}),
		newPut(0, boxA), newPut(1, boxB), newPut(2, boxC), newPut(3, boxD), newPut(4, boxE), newPut(5, boxF),
		expectPairs(Pairs{{0, 1}, {2, 3}, {3, 4}}),
		newPut(5, boxA), expectPairs(Pairs{{0, 1}, {0, 5}, {1, 5}, {2, 3}, {3, 4}}),
		newPut(0, boxD), expectPairs(Pairs{{0, 2}, {0, 3}, {0, 4}, {1, 5}, {2, 3}, {3, 4}}),
		newRemove(3), expectPairs(Pairs{{0, 2}, {0, 4}, {1, 5}}),
		newPut(3, boxB), expectPairs(Pairs{{0, 2}, {0, 4}, {1, 3}, {1, 5}, {3, 5}}),
		newRemove(0), expectPairs(Pairs{{1, 3}, {1, 5}, {3, 5}}),
		newRemove(1), expectPairs(Pairs{{3, 5}}),
		newRemove(2), expectPairs(Pairs{{3, 5}}),
		newRemove(3), expectPairs(Pairs{}),
		newRemove(4), expectPairs(Pairs{}),
		newRemove(5), expectPairs(Pairs{}),
		newPut(3, boxA), newPut(5, boxB), expectPairs(Pairs{{3, 5}}),
	},
	{ // Points are valid boxes, and so is the zero AABB.
		newPut(2, geom.Box(1, 1, 1, 1, 1, 1)), expectPairs(Pairs{}),
		newPut(4, geom.Box(1, 1, 1, 1, 1, 1)), expectPairs(Pairs{{2, 4}}),
		newPut(1, geom.AABB{}), newPut(0, geom.Box(-1, -1, -1, 1, 1, 1)), expectPairs(Pairs{{0, 1}, {0, 2}, {0, 4}, {2, 4}}),
	},
	{ // A second Pairs, a Put of an unchanged box, and a Remove followed by a Put change no pair.
		newPut(0, boxA), newPut(1, boxB), expectPairs(Pairs{{0, 1}}), expectPairs(Pairs{{0, 1}}),
		newPut(1, boxB), expectPairs(Pairs{{0, 1}}),
		newRemove(1), newPut(1, boxB), expectPairs(Pairs{{0, 1}}),
		newPut(2, boxA), newRemove(2), expectPairs(Pairs{{0, 1}}),
	},
	{ // A box grows with a fixed centre, then with a fixed Min, then with a fixed Max.
		newPut(0, boxA), newPut(1, boxF), newPut(2, geom.Box(8, 1, 3, 9, 2, 4)), expectPairs(Pairs{}),
		newPut(2, geom.Box(5, 0, 2, 12, 3, 5)), expectPairs(Pairs{{0, 2}}),
		newPut(2, geom.Box(8, 1, 3, 9, 2, 4)), expectPairs(Pairs{}),
		newPut(2, geom.Box(8, 1, 3, 12, 4, 4)), expectPairs(Pairs{{1, 2}}),
		newPut(2, geom.Box(5, 1, 3, 12, 4, 4)), expectPairs(Pairs{{0, 2}, {1, 2}}),
	},
	{ // One box whose centre is far from the others is removed. In a tree it is a child of the root.
		newPut(0, boxA), newPut(1, boxB), newPut(2, boxC), newPut(3, boxD), newPut(4, boxE), newPut(5, boxF),
		newPut(6, geom.Box(0, 0, 0, 900, 1, 1)), expectPairs(Pairs{{0, 1}, {0, 6}, {2, 3}, {3, 4}}),
		newRemove(6), expectPairs(Pairs{{0, 1}, {2, 3}, {3, 4}}),
		newPut(6, boxF), expectPairs(Pairs{{0, 1}, {2, 3}, {3, 4}, {5, 6}}),
	},
	{ // A very large box is added and removed. Then two boxes reach very far outside the world.
		newPut(0, boxA), newPut(1, boxF),
		newPut(2, geom.Box(-1e30, -1e30, -1e30, 1e30, 1e30, 1e30)), expectPairs(Pairs{{0, 2}, {1, 2}}),
		newRemove(2), expectPairs(Pairs{}),
		newPut(2, geom.Box(1, 4, 1, 1e30, 5, 1e30)), expectPairs(Pairs{{1, 2}}),
		newPut(3, geom.Box(1e20, 4, 1e20, 2e20, 5, 2e20)), expectPairs(Pairs{{1, 2}, {2, 3}}),
	},
	{ // A thin slab is perpendicular to each axis in turn, and contains a point. Then long, thin boxes replace the slabs.
		newPut(0, geom.AABB{}),
		newPut(1, geom.Box(0, -50, -50, 0.001, 50, 50)), expectPairs(Pairs{{0, 1}}),
		newPut(1, geom.Box(-50, 0, -50, 50, 0.001, 50)), expectPairs(Pairs{{0, 1}}),
		newPut(1, geom.Box(-50, -50, 0, 50, 50, 0.001)), expectPairs(Pairs{{0, 1}}),
		newPut(1, geom.Box(-1e6, 0, 0, 1e6, 0.001, 0.001)), expectPairs(Pairs{{0, 1}}),
		newPut(1, geom.Box(0, -1e6, 0, 0.001, 1e6, 0.001)), expectPairs(Pairs{{0, 1}}),
		newPut(1, geom.Box(0, 0, -1e6, 0.001, 0.001, 1e6)), expectPairs(Pairs{{0, 1}}),
	},
	{ // Very long boxes end near the origin. Their centres and extents do not preserve those ends.
		newPut(0, geom.Box(-1e30, 1, 1, 12, 4, 4)), newPut(1, boxF), newPut(2, geom.Box(2, 0, 4, 3, 1, 1e30)), newPut(3, boxA),
		expectPairs(Pairs{{0, 1}, {0, 2}, {0, 3}, {2, 3}}),
	},
	{ // Points on a line are removed and moved. No union of them has a volume or an area.
		newPut(0, geom.AABB{}), newPut(1, geom.Box(10, 0, 0, 10, 0, 0)), newPut(2, geom.Box(14, 0, 0, 14, 0, 0)),
		newPut(3, geom.Box(2, 0, 0, 2, 0, 0)), newPut(4, geom.Box(20, 0, 0, 20, 0, 0)), expectPairs(Pairs{}),
		newPut(0, geom.Box(20, 0, 0, 20, 0, 0)), expectPairs(Pairs{{0, 4}}),
		newRemove(4), newPut(3, geom.Box(2, 0, 0, 20, 0, 0)), expectPairs(Pairs{{0, 3}, {1, 3}, {2, 3}}),
	},
	{ // Two structures exist at once, and use the same ids.
		newPut(0, boxA), newPut(1, boxB),
		newPut(1, boxC).withSecondStructure(), newPut(2, boxD).withSecondStructure(),
		expectPairs(Pairs{{0, 1}}), expectPairs(Pairs{{1, 2}}).withSecondStructure(),
		newRemove(1).withSecondStructure(),
		expectPairs(Pairs{{0, 1}}), expectPairs(Pairs{}).withSecondStructure(),
	},
}

// The boxes of scene.Letters, and their bounds.
var (
	boxA         = geom.Box(1, 0, 1, 5, 2, 4)
	boxB         = geom.Box(4, 1, 3, 7, 3, 6)
	boxC         = geom.Box(2, 0, 8, 6, 2, 11)
	boxD         = geom.Box(6, 0, 9, 11, 1, 12)
	boxE         = geom.Box(10, 0, 5, 13, 2, 10)
	boxF         = geom.Box(12, 4, 2, 15, 5, 6)
	exampleWorld = geom.Box(1, 0, 1, 15, 5, 12)
)

// Exact returns the two cases that check only the correctness of the pairs of answer: one for the fixed
// call sequences, and one for random sequences.
func Exact(milestone int, answer project.Maker) []harness.Case {
	formatName := func(sentence string) string { return fmt.Sprintf("%d. New: %s", milestone, sentence) }
	return []harness.Case{
		{Name: formatName("the six lettered boxes come, move and go"), Run: func(t *harness.T) {
			for _, calls := range rows {
				replayOperations(t, answer, exampleWorld, calls)
			}
		}},
		{Name: formatName("it is exact on random moving boxes, anywhere, and on a pile"), CPU: harness.CrowdCPU, Run: func(t *harness.T) {
			checkRandomSequences(t, answer)
			checkCoincidentBoxes(t, answer)
		}},
	}
}
