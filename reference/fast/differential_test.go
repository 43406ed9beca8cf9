package fast_test

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/broadphase/internal/testkit/conformance"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/fast"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// A differentialTester applies every call to a Phase and to the brute-force oracle, and compares the results.
type differentialTester struct {
	t             require.TestingT
	phase         *fast.Phase
	oracle        *brute.Filtered
	previousPairs []geom.Pair  // the pairs at the last call of Changes
	removedIDs    map[int]bool // the ids removed since the last call of Changes
}

func newDifferentialTester(t require.TestingT) *differentialTester {
	return &differentialTester{t: t, phase: fast.New(1), oracle: brute.NewFiltered(), removedIDs: map[int]bool{}}
}

func (d *differentialTester) insertBox(id int, box geom.AABB, f broad.Filter) {
	err := d.oracle.Insert(id, box)
	require.Equal(d.t, err, d.phase.InsertWith(id, box, f))
	if err == nil {
		require.NoError(d.t, d.oracle.SetFilter(id, f))
	}
}

func (d *differentialTester) updateBox(id int, box geom.AABB) {
	require.Equal(d.t, d.oracle.Update(id, box), d.phase.Update(id, box))
}

func (d *differentialTester) moveBoxes(frame []geom.AABB, ids []int) {
	require.Equal(d.t, broad.Move(d.oracle, frame, ids), d.phase.Move(frame, ids))
}

func (d *differentialTester) setFilter(id int, f broad.Filter) {
	require.Equal(d.t, d.oracle.SetFilter(id, f), d.phase.SetFilter(id, f))
}

func (d *differentialTester) removeBox(id int) {
	d.removedIDs[id] = true
	require.Equal(d.t, d.oracle.Remove(id), d.phase.Remove(id))
}

func (d *differentialTester) checkPairs() {
	requireSamePairs(d.t, d.phase.Pairs(nil), d.oracle.Pairs(nil), "pairs")
}

func (d *differentialTester) checkChanges() {
	var survivingPairs, expectedEnded []geom.Pair
	for _, pair := range d.previousPairs {
		if d.removedIDs[pair.A] || d.removedIDs[pair.B] {
			expectedEnded = append(expectedEnded, pair)
		} else {
			survivingPairs = append(survivingPairs, pair)
		}
	}
	d.previousPairs = d.oracle.Pairs(nil)
	clear(d.removedIDs)
	separatedPairs, expectedBegun := geom.DiffPairs(d.previousPairs, survivingPairs)
	begun, ended := d.phase.Changes(nil, nil)
	requireSamePairs(d.t, begun, expectedBegun, "begun")
	requireSamePairs(d.t, ended, append(expectedEnded, separatedPairs...), "ended")
}

func (d *differentialTester) checkQuery(box geom.AABB) {
	actual, err := d.phase.Query(box, nil)
	require.NoError(d.t, err)
	expected, _ := d.oracle.Query(box, nil)
	require.ElementsMatch(d.t, expected, actual)
}

func (d *differentialTester) checkCasts(casts ...broad.Cast) {
	batchHits, err := d.phase.FirstHits(casts, nil)
	require.NoError(d.t, err)
	require.Len(d.t, batchHits, len(casts))
	for i, c := range casts {
		expectedHits, _ := d.oracle.AllHits(c, nil)
		actualHits, err := d.phase.AllHits(c, nil)
		require.NoError(d.t, err)
		require.Equal(d.t, expectedHits, actualHits, "%+v", c)
		firstHit, err := d.phase.FirstHit(c)
		require.NoError(d.t, err)
		require.Equal(d.t, append(expectedHits, broad.NoHit())[0], firstHit, "%+v", c)
		require.Equal(d.t, firstHit, batchHits[i])
	}
}

var sampleFilters = []broad.Filter{
	{}, {}, {Layer: 1}, {Layer: 1, Static: true}, {Static: true, Ignore: broad.Layers(2)},
	{Layer: 2, Ignore: broad.Layers(2)}, {Layer: broad.MaxLayer, Ignore: ^broad.Layers(1)},
}

func TestPhaseMatchesOracleOnRandomCallSequences(t *testing.T) {
	ids := rapid.IntRange(0, 40)
	boxes := conformance.AnyBox()
	filters := rapid.SampledFrom(sampleFilters)
	conformance.Check(t, func(t *rapid.T) {
		d := newDifferentialTester(t)
		for id, box := range scene.Boxes(scene.Uniform, rapid.SampledFrom([]int{0, 20, 150}).Draw(t, "n"), 1) {
			d.insertBox(id, box, sampleFilters[id%len(sampleFilters)])
		}
		t.Repeat(map[string]func(*rapid.T){
			"insert":  func(t *rapid.T) { d.insertBox(ids.Draw(t, "id"), boxes.Draw(t, "box"), filters.Draw(t, "filter")) },
			"update":  func(t *rapid.T) { d.updateBox(ids.Draw(t, "id"), boxes.Draw(t, "box")) },
			"filter":  func(t *rapid.T) { d.setFilter(ids.Draw(t, "id"), filters.Draw(t, "filter")) },
			"remove":  func(t *rapid.T) { d.removeBox(ids.Draw(t, "id")) },
			"pairs":   func(*rapid.T) { d.checkPairs() },
			"changes": func(*rapid.T) { d.checkChanges() },
			"run frames": func(*rapid.T) {
				for range 12 {
					d.phase.Pairs(nil)
				}
			},
			"cast": func(t *rapid.T) { d.checkCasts(rapid.SliceOfN(conformance.AnyCast(), 0, 4).Draw(t, "casts")...) },
			"":     func(t *rapid.T) { require.NoError(t, d.phase.Validate()) },
		})
		d.checkChanges()
		d.checkPairs()
	})
}

// Workloads also change during rebuilds: boxes wake, sleep and teleport,
// are inserted and removed, and change their filters.
func TestPhaseMatchesOracleAcrossWorkloadChanges(t *testing.T) {
	skipIfShort(t)
	for seed := range uint64(3) {
		const n = 600
		rng := pointRNG{rand.New(rand.NewPCG(seed, 1))}
		d := newDifferentialTester(t)
		for id := range n {
			d.insertBox(id, generateUniformBox(rng, 0, n), sampleFilters[id%len(sampleFilters)*int(seed%3)%len(sampleFilters)])
		}
		for range 14 {
			w := workload{
				movingCount: []int{0, 5, 60, 250, n}[rng.IntN(5)], rangeShift: []int{0, 0, 3, 50}[rng.IntN(4)],
				turnoverCount: []int{0, 0, 2, 100}[rng.IntN(4)], isTeleporting: rng.IntN(6) == 0, queryMode: rng.IntN(4),
			}
			for frame := range 10 + rng.IntN(30) {
				w.playFrame(d, rng, n, frame)
			}
		}
	}
}

// A workload stores the parameters of the mutations and queries in a run of frames.
type workload struct {
	movingCount, rangeShift int // the length of the range of moving ids, and its shift per frame
	turnoverCount           int // insertions, removals and filter changes per frame
	isTeleporting           bool
	queryMode               int // 0 for Pairs, 1 for Changes, 2 for both, and 3 for one at random
}

func (w workload) playFrame(d *differentialTester, rng pointRNG, n, frame int) {
	for range w.turnoverCount {
		d.removeBox(rng.IntN(3 * n))
		d.insertBox(rng.IntN(n), generateUniformBox(rng, 0, float64(n)), sampleFilters[rng.IntN(len(sampleFilters))])
		d.setFilter(rng.IntN(5*n), sampleFilters[rng.IntN(len(sampleFilters))])
	}
	var ids []int
	boxes := make([]geom.AABB, n)
	for id := range n {
		if d.oracle.Has(id) && (id+frame*w.rangeShift)%n < w.movingCount {
			ids = append(ids, id)
			boxes[id] = d.oracle.Boxes[d.oracle.Slot(id)].Translate(rng.randomPoint(0.8).Sub(geom.V(0.4, 0.4, 0.4)))
			if w.isTeleporting {
				boxes[id] = generateUniformBox(rng, 0, float64(n))
			}
		}
	}
	if frame%2 == 0 {
		d.moveBoxes(boxes, ids)
	} else {
		for _, id := range ids {
			d.updateBox(id, boxes[id])
		}
	}
	if rng.IntN(3) == 0 {
		d.checkQuery(newCube(rng.randomPoint(15), 4))
		d.checkCasts(broad.Sweep(newCube(rng.randomPoint(15), float64(rng.IntN(2))), rng.randomPoint(2).Sub(geom.V(1, 1, 1)), math.Inf(1)))
	}
	callsChanges := w.queryMode == 1 || w.queryMode == 2 || w.queryMode == 3 && rng.IntN(4) == 0
	if callsChanges {
		d.checkChanges()
	}
	if !callsChanges || w.queryMode == 2 {
		d.checkPairs()
	}
	require.NoError(d.t, d.phase.Validate())
}

// Each ray passes through the corner of a box, so the result depends on rounding.
func TestCastsMatchOracleOnGrazingRays(t *testing.T) {
	skipIfShort(t)
	for name, generator := range adversarialScenes {
		t.Run(name, func(t *testing.T) {
			rng := pointRNG{rand.New(rand.NewPCG(2, 2))}
			d := newDifferentialTester(t)
			boxes := generator.generateBoxes(1200, 1)
			for id, box := range boxes {
				d.insertBox(id, box, broad.Filter{Layer: broad.Layer(id % 3), Static: id%5 == 0})
			}
			casts := make([]broad.Cast, 130)
			for i := range casts {
				source, target := rng.IntN(len(boxes)), rng.IntN(len(boxes))
				direction := boxes[target].Min.Scale(0.5).Sub(boxes[source].Max.Scale(0.5))
				casts[i] = broad.Ray(boxes[source].Max, direction, []float64{2, math.Inf(1)}[i%2])
				casts[i].Skip = []int{source}
				casts[i].Ignore = broad.Mask(rng.IntN(4))
			}
			d.checkCasts(casts...)
		})
	}
}

func TestCastsMatchOracleWhenQueueOverflows(t *testing.T) {
	d := newDifferentialTester(t)
	for id := range 3000 {
		d.insertBox(id, newCube(geom.V(float32(id%7), 0, 0), 1), broad.Filter{Layer: broad.Layer(min(id, 1))})
	}
	cast := broad.Ray(geom.V(9, 0.5, 0.5), geom.V(-1, 0, 0), 20)
	filteredCast := cast
	filteredCast.Ignore = broad.Layers(1)
	d.checkCasts(cast, filteredCast)
}

func TestParallelFirstHitsMatchesFirstHit(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	boxes := scene.Boxes(scene.Uniform, 1601, 1)
	p := newLoadedPhase(t, 3, boxes)
	var casts []broad.Cast
	expected := []broad.Hit{{ID: -7}}
	for _, box := range boxes {
		casts = append(casts, broad.Ray(box.Max.Add(geom.V(0.1, 0, 0)), geom.V(1, -0.5, 0.2), 5))
		hit, err := p.FirstHit(casts[len(casts)-1])
		require.NoError(t, err)
		expected = append(expected, hit)
	}
	dirtyBuffer := slices.Repeat([]broad.Hit{{ID: -7, Normal: geom.V(1, 1, 1)}}, len(expected))
	dirtyBuffer[0] = expected[0]
	actual, err := p.FirstHits(casts, dirtyBuffer[:1])
	require.NoError(t, err)
	assert.Equal(t, expected, actual)
}

func TestInvalidFiltersAndCastsAreRejected(t *testing.T) {
	p := newLoadedPhase(t, 1, scene.Letters())
	assert.ErrorIs(t, p.InsertWith(9, geom.AABB{}, broad.Filter{Layer: 32}), broad.ErrLayerRange)
	assert.False(t, p.Has(9))
	assert.ErrorIs(t, p.SetFilter(0, broad.Filter{Layer: 32, Ignore: 1}), broad.ErrLayerRange)
	assert.ErrorIs(t, p.SetFilter(9, broad.Filter{}), broad.ErrUnknownID)
	hits, err := p.FirstHits([]broad.Cast{{}, {Reach: -1}}, nil)
	assert.ErrorContains(t, err, "cast 1: bad reach")
	assert.Empty(t, hits)
	_, err = p.AllHits(broad.Cast{Reach: -1}, nil)
	assert.ErrorIs(t, err, broad.ErrBadReach)
	assert.Len(t, p.Pairs(nil), 3)
}

// This test is most useful under the race detector. In the last frame the boxes have
// teleported, so one goroutine rebuilds the trees while the others are running queries.
func TestConcurrentQueriesMatchOracle(t *testing.T) {
	const n = 2000
	s := scene.Generate(scene.Uniform, n, 2, 1)
	s.Frames = append(s.Frames, scene.Boxes(scene.Uniform, n, 2))
	p := newLoadedPhase(t, 2, s.Frames[0])
	for f, frame := range s.Frames {
		if f > 0 {
			require.NoError(t, p.Move(frame, s.Moved(f)))
		}
		before := p.Work()
		var wg sync.WaitGroup
		for g := range 4 {
			wg.Go(func() {
				oracle := brute.New()
				assert.NoError(t, broad.Load(oracle, frame))
				for id := g; id < n; id += 4 {
					actual, _ := p.Query(frame[id], nil)
					cast := broad.Ray(frame[id].Min, geom.V(-1, 0.5, -0.2), 30)
					hit, _ := p.FirstHit(cast)
					if id%50 < 4 {
						expected, _ := oracle.Query(frame[id], nil)
						assert.ElementsMatch(t, expected, actual)
						expectedHit, _ := oracle.FirstHit(cast)
						assert.Equal(t, expectedHit, hit)
					}
				}
				if f < 3 {
					assert.Len(t, p.Pairs(nil), len(p.Pairs(nil)))
				}
			})
		}
		wg.Wait()
		assert.Positive(t, p.Work().Since(before).Tests)
	}
}
