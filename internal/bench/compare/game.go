package main

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/fast"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/timing"
)

// A gameWorkload simulates a game level: a square floor of static tiles, with moving actors, moving
// bullets and static triggers. IDs are assigned in that order. Each bullet respawns every
// bulletLifetimeFrames frames.
type gameWorkload struct {
	phase                *fast.Phase
	hasFilters           bool
	rng                  *rand.Rand
	floorSize            float32
	boxes                []geom.AABB
	velocities           []geom.Vec3
	movingIDs, bulletIDs []int
}

const (
	floorLayer broad.Layer = iota
	actorLayer
	bulletLayer
	triggerLayer

	bulletLifetimeFrames = 30
)

var gameFilters = [...]broad.Filter{
	floorLayer:   {Layer: floorLayer, Static: true},
	actorLayer:   {Layer: actorLayer},
	bulletLayer:  {Layer: bulletLayer, Ignore: broad.Layers(bulletLayer)},
	triggerLayer: {Layer: triggerLayer, Static: true, Ignore: ^broad.Layers(actorLayer)},
}

func newGameWorkload(tileCount int, hasFilters bool) (*gameWorkload, error) {
	tilesPerSide := int(math.Sqrt(float64(tileCount)))
	g := &gameWorkload{phase: fast.New(1), hasFilters: hasFilters, rng: rand.New(rand.NewPCG(2027, 1)), floorSize: 2 * float32(tilesPerSide)}
	for i := range tilesPerSide * tilesPerSide {
		x, z := 2*float32(i%tilesPerSide), 2*float32(i/tilesPerSide)
		g.boxes = append(g.boxes, geom.Box(x, -1, z, x+2, 0, z+2))
	}
	errs := []error{}
	for id := range g.boxes {
		errs = append(errs, g.insertBox(id, floorLayer))
	}
	counts := [...]int{actorLayer: tileCount / 2, bulletLayer: tileCount * 3 / 100, triggerLayer: tileCount / 200}
	g.velocities = make([]geom.Vec3, len(g.boxes))
	for layer, count := range counts {
		for range count {
			id := len(g.boxes)
			g.boxes = append(g.boxes, geom.AABB{})
			g.velocities = append(g.velocities, geom.Vec3{})
			errs = append(errs, g.spawnBox(id, broad.Layer(layer)))
			if layer != int(triggerLayer) {
				g.movingIDs = append(g.movingIDs, id)
			}
			if layer == int(bulletLayer) {
				g.bulletIDs = append(g.bulletIDs, id)
			}
		}
	}
	return g, errors.Join(errs...)
}

// spawnBox inserts box id at a random position on the floor.
func (g *gameWorkload) spawnBox(id int, layer broad.Layer) error {
	halfExtent := [...]geom.Vec3{actorLayer: {0.4, 1, 0.4}, bulletLayer: {0.1, 0.1, 0.1}, triggerLayer: {3, 1, 3}}[layer]
	speed := [...]float32{actorLayer: 0.1, bulletLayer: 1, triggerLayer: 0}[layer]
	r := g.rng
	g.boxes[id] = geom.Around(geom.V(r.Float32()*g.floorSize, 1, r.Float32()*g.floorSize), halfExtent)
	g.velocities[id] = geom.V(2*r.Float32()-1, 0, 2*r.Float32()-1).Scale(speed)
	return g.insertBox(id, layer)
}

func (g *gameWorkload) insertBox(id int, layer broad.Layer) error {
	if g.hasFilters {
		return g.phase.InsertWith(id, g.boxes[id], gameFilters[layer])
	}
	return g.phase.Insert(id, g.boxes[id])
}

// runFrame moves the boxes, respawns the oldest bullets and calls queryPairs. It returns the elapsed
// milliseconds, excluding the integration of positions.
func (g *gameWorkload) runFrame(f int, queryPairs func()) (float64, error) {
	for _, id := range g.movingIDs {
		g.boxes[id] = g.boxes[id].Translate(g.velocities[id])
	}
	start := time.Now()
	err := g.phase.Move(g.boxes, g.movingIDs)
	for i := f % bulletLifetimeFrames; i < len(g.bulletIDs); i += bulletLifetimeFrames {
		err = errors.Join(err, g.phase.Remove(g.bulletIDs[i]), g.spawnBox(g.bulletIDs[i], bulletLayer))
	}
	queryPairs()
	return timing.Since(start), err
}

func printGameTable() error {
	printHeader("The game asks for", "Boxes", "Pairs reported", "Median", "Worst / median")
	for _, tileCount := range []int{10_000, 100_000} {
		for _, mode := range []struct {
			name                       string
			hasFilters, reportsChanges bool
		}{{"`Pairs`, with no filters", false, false}, {"`Pairs`", true, false}, {"`Changes`", true, true}} {
			var pairs, ended []geom.Pair
			var boxCount int
			minTimes, err := measureBestOfThree(func() ([]float64, error) {
				g, err := newGameWorkload(tileCount, mode.hasFilters)
				boxCount = len(g.boxes)
				queryPairs := func() { pairs = g.phase.Pairs(pairs[:0]) }
				if mode.reportsChanges {
					queryPairs = func() { pairs, ended = g.phase.Changes(pairs[:0], ended[:0]) }
				}
				times := make([]float64, 101)
				for f := 0; f < len(times) && err == nil; f++ {
					times[f], err = g.runFrame(f, queryPairs)
				}
				return times, err
			})
			if err != nil {
				return err
			}
			median := timing.ComputeMedian(minTimes[1:])
			printRow(mode.name, figures.Commas(boxCount), figures.Commas(len(pairs)+len(ended)), formatNumber(median), formatRatio(slices.Max(minTimes[1:]), median))
		}
	}
	return nil
}
