package treefig

import (
	"fmt"
	"math/rand/v2"

	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

// Larger is the index of the node that violates the balance rule in every tree from [Lopsided].
const Larger = 2

// A rotationCase identifies one of the four branches of step 3 of a rotation.
type rotationCase struct{ isRemainingLeaf, canMergeLeaves bool }

// presetCorners lists, for each case, the minimum corners of boxes that produce a legible figure.
var presetCorners = map[rotationCase][][2]float32{
	{true, true}:   {{18, 2}, {15, 0}, {21, 13}, {7, 1}, {21, 4}, {13, 4}, {10, 8}},
	{true, false}:  {{15, 11}, {4, 11}, {10, 10}, {11, 5}, {15, 8}, {21, 14}, {22, 0}},
	{false, true}:  {{12, 10}, {12, 2}, {1, 11}, {5, 9}, {9, 11}, {9, 1}, {9, 4}, {20, 6}, {21, 3}},
	{false, false}: {{0, 8}, {15, 11}, {3, 8}, {10, 12}, {19, 14}, {15, 8}, {4, 0}, {1, 1}, {5, 5}, {8, 9}, {22, 1}, {17, 2}},
}

// Lopsided returns a small unbalanced tree in which rotating [Larger] takes one of four cases.
// remainingIsLeaf selects whether the remaining node is a leaf, and fits whether the closest node's
// objects fit in the spot node. Every box is one unit high, so a volume equals the area in the top
// view.
//
// If edits to the reference make the preset boxes take another case, Lopsided runs a random search for
// boxes that take the requested one.
func Lopsided(remainingIsLeaf, fits bool) *aabbtree.Tree {
	expected := rotationCase{remainingIsLeaf, fits}
	t := Grow(makeBoxesAtCorners(presetCorners[expected]), nil)
	t.Balance = aabbtree.ByVolume
	rng := rand.New(rand.NewPCG(1, 1))
	for attemptCount := 0; !expected.isTriggeredBy(t); attemptCount++ {
		if attemptCount == 20_000 {
			panic(fmt.Errorf("treefig.Lopsided: no random tree takes the rotation case %+v: check your edits to reference/aabbtree", expected))
		}
		t = Built(makeBoxesAtCorners(generateCorners(rng)))
	}
	return t
}

// generateCorners returns random minimum corners for a wide cluster at high x and a tight cluster at
// low x.
func generateCorners(rng *rand.Rand) (corners [][2]float32) {
	for range aabbtree.LeafSize + 1 + rng.IntN(2*aabbtree.LeafSize) {
		corners = append(corners, [2]float32{float32(12 + rng.IntN(11)), float32(rng.IntN(15))})
	}
	spread := 1 + rng.IntN(7)
	for range 1 + rng.IntN(aabbtree.LeafSize) {
		corners = append(corners, [2]float32{float32(rng.IntN(spread)), float32(rng.IntN(spread))})
	}
	return corners
}

func makeBoxesAtCorners(corners [][2]float32) (boxes []geom.AABB) {
	for _, c := range corners {
		boxes = append(boxes, geom.Box(c[0], 0, c[1], c[0]+2, 1, c[1]+2))
	}
	return boxes
}

// isTriggeredBy reports whether [Larger] violates the balance rule in t, and its rotation takes case
// c.
func (c rotationCase) isTriggeredBy(t *aabbtree.Tree) bool {
	if len(t.Nodes) <= Larger || t.Nodes[Larger].IsLeaf() {
		return false
	}
	if t.Balance(t.Nodes[Larger].Box, t.Nodes[aabbtree.Sibling(Larger)].Box) != 0 {
		return false
	}
	var actual rotationCase
	trial := t.Copy()
	trial.Observe(func(s trace.Step) {
		switch s.Kind {
		case aabbtree.Collapsed:
			actual.isRemainingLeaf = trial.Nodes[s.Place].IsLeaf()
		case aabbtree.Merged:
			actual.canMergeLeaves = true
		}
	})
	trial.RotateTree(Larger, false)
	return actual == c
}
