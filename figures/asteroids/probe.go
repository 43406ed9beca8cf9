package asteroids

import (
	"fmt"
	"math/rand/v2"

	"example.com/broadphase/reference/geom"
)

// probeEngine returns the reason why e cannot run a game, or "" if e passes the probe. An engine that reports any
// pair is accepted, even if the pair is incorrect, because the game's purpose is to show such errors.
func probeEngine(e Engine) (reason string) {
	defer func() {
		if r := recover(); r != nil {
			reason = fmt.Sprintf("fails with an error (%.400v)", fmt.Sprint(r))
		}
	}()
	f := newSimulation()
	f.setAsteroidCount(60)
	for _, boxes := range [][]geom.AABB{f.collectBoxes(), generateClusteredBoxes()} {
		if len(findAndCheckPairs(e.newFinder(), boxes).pairs) > 0 {
			return ""
		}
	}
	return "finds no pair yet"
}

// generateClusteredBoxes returns boxes that cross, contain, touch and equal each other, in
// both orders of ids, so that a partly correct engine reports some of their pairs.
func generateClusteredBoxes() []geom.AABB {
	const boxCount = 60
	rng := rand.New(rand.NewPCG(1, 1))
	boxes := make([]geom.AABB, boxCount)
	for id := range boxes {
		for axis := range 3 {
			boxes[id].Min[axis] = float32(rng.IntN(4)) / 2
			boxes[id].Max[axis] = boxes[id].Min[axis] + float32(1+rng.IntN(5))/2
		}
	}
	return append(boxes, boxes[0])
}

// selectEngine returns e with the reference substituted for each function that fails probeEngine,
// and a caption that names the code that runs.
func selectEngine(e Engine) (selected Engine, caption string) {
	name, probed, note := e.name, e, ""
	if e.allPairsFunc != nil { // the two functions are probed separately, so that an error is attributed to the right one
		probed = AllPairs(e.allPairsFunc, geom.Overlap)
		if reason := probeEngine(Overlap(e.overlapFunc)); reason != "" {
			e = probed
			note = fmt.Sprintf(" For now it calls the reference's Overlap, because your Overlap %s.", reason)
		}
	}
	if reason := probeEngine(probed); reason != "" {
		e = Reference(e.referenceName)
		return e, fmt.Sprintf("For now %s stands in, because %s %s. Work on it, then run its cell.", e.name, name, reason)
	}
	return e, fmt.Sprintf("Every collision comes from %s.%s", name, note)
}
