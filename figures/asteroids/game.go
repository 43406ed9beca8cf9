// Package asteroids implements the game that ends each chapter: a ship in a field of asteroids, with
// collision detection by a student's own code.
//
// The simulation uses that code's pairs without correction, so a false negative lets the ship pass
// through an asteroid. The oracle is used only to highlight errors.
package asteroids

import (
	"fmt"
	"slices"

	"example.com/broadphase/figures"
)

// The range and initial value of the asteroid count slider.
const (
	minAsteroidCount     = 5
	initialAsteroidCount = 25
	maxAsteroidCount     = 400
)

// Game returns the asteroid game as an interactive figure. The user selects one of the engines, or one
// of their reference algorithms. An engine that reports no pairs, such as an unmodified stub, falls
// back to its reference algorithm, and the caption reports the fallback.
func Game(engine Engine, more ...Engine) *figures.Live {
	g := &gameSession{engines: append([]Engine{engine}, more...)}
	for _, e := range g.engines {
		if !slices.ContainsFunc(g.engines, func(other Engine) bool { return other.isReference && other.referenceName == e.referenceName }) {
			g.engines = append(g.engines, Reference(e.referenceName))
		}
	}
	g.numberDuplicateNames()
	return figures.NewLive("The asteroid field: turn with ← and →, thrust with ↑, and fire with space", g.runFrame)
}

type gameSession struct {
	engines    []Engine
	simulation *simulation

	activeEngineName                string
	findPairs                       pairFinder
	caption                         string
	missedPairCount, extraPairCount int             // the counts are summed over the frames since the engine was selected
	hasTestCount                    bool            // false if the engine runs its own overlap tests, which cannot be counted
	errorSources                    *errorSources   // nil unless the engine combines two answers
	lastSketch                      *figures.Sketch // the sketch of the last successful frame
}

// numberDuplicateNames makes the names unique, because the engine selector identifies engines by name.
func (g *gameSession) numberDuplicateNames() {
	for i, e := range g.engines {
		for number := 2; slices.Contains(g.listEngineNames()[:i], g.engines[i].name); number++ {
			g.engines[i].name = fmt.Sprintf("%s (%d)", e.name, number)
		}
	}
}

func (g *gameSession) listEngineNames() (names []string) {
	for _, e := range g.engines {
		names = append(names, e.name)
	}
	return names
}

// runFrame simulates and draws one frame, and reads the user's input from h.
func (g *gameSession) runFrame(h *figures.Handles) figures.Figure {
	_, seconds := h.Clock()
	keys := keyState{
		isLeftPressed:   h.Key("← turn", "ArrowLeft", "a"),
		isRightPressed:  h.Key("turn →", "ArrowRight", "d"),
		isThrustPressed: h.Key("↑ thrust", "ArrowUp", "w"),
		isFirePressed:   h.Key("fire", " "),
	}
	if h.Fresh() {
		g.simulation = newSimulation()
	}
	g.simulation.setAsteroidCount(int(h.Slider("rocks", minAsteroidCount, maxAsteroidCount, 5, initialAsteroidCount)))
	if name := h.Choice("collisions from", g.listEngineNames()...); name != g.activeEngineName || h.Fresh() {
		g.activateEngine(g.engines[slices.Index(g.listEngineNames(), name)])
	} else if h.RepeatError() { // the engine was interrupted, so calling it again would give misleading errors
		h.Say("The game has stopped at the error below. Press Reset to start again.")
		return g.lastSketch
	}
	if seconds > 0 {
		g.simulation.advanceTime(keys, seconds)
	}
	v := findAndCheckPairs(g.findPairs, g.simulation.collectBoxes())
	g.lastSketch = g.simulation.draw(keys, v)
	if seconds > 0 {
		g.simulation.resolveCollisions(v.pairs)
		g.missedPairCount += len(v.Missed)
		g.extraPairCount += len(v.Extra)
	}
	n, tests := len(v.boxes), figures.Show("tests this frame", "not counted")
	if g.hasTestCount = g.hasTestCount || v.testCount > 0; g.hasTestCount {
		tests.Value = figures.Commas(v.testCount)
	}
	caption := g.caption
	if g.errorSources != nil {
		g.errorSources.recordErrors(v)
		caption += g.errorSources.describe(g.activeEngineName)
	}
	h.Say(caption,
		tests, figures.Count("all pairs", n*(n-1)/2),
		figures.Count("pairs missed", g.missedPairCount), figures.Count("wrong pairs", g.extraPairCount),
		figures.Count("rocks shot", g.simulation.destroyedAsteroidCount), figures.Count("crashes", g.simulation.crashCount))
	return g.lastSketch
}

// activateEngine switches to e, or to its reference algorithm if e fails [probeEngine], and resets the
// error counts.
func (g *gameSession) activateEngine(e Engine) {
	g.activeEngineName = e.name
	e, g.caption = selectEngine(e)
	g.findPairs = e.newFinder()
	g.missedPairCount, g.extraPairCount, g.hasTestCount, g.errorSources = 0, 0, false, nil
	if e.allPairsFunc != nil {
		g.errorSources = &errorSources{}
	}
}
