package fast_test

import (
	"bytes"
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/testkit/conformance"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/fast"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// parallelBoxCount is a scene size at which a Phase starts its worker goroutines.
const parallelBoxCount = 20_000

// skipIfShort skips a slow test under -short, which CI uses with the race detector.
func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for -short")
	}
}

func requireSamePairs(t require.TestingT, actual, expected []geom.Pair, context ...any) {
	missing, extra := geom.DiffPairs(actual, expected)
	require.Zero(t, len(missing)+len(extra), "%v: %d pairs missing, %d extra", context, len(missing), len(extra))
}

func TestPairsMatchesBruteForceOnAdversarialScenes(t *testing.T) {
	skipIfShort(t)
	for _, kind := range scene.AwkwardKinds() {
		s := scene.Generate(kind, 1500, 3, 1)
		pairs, err := s.Play(fast.New(1), 3)
		require.NoError(t, err)
		requireSamePairs(t, pairs, brute.Pairs(s.Frames[3]), kind)
	}
	for name, generator := range adversarialScenes {
		boxes := generator.generateBoxes(1500, 1)
		requireSamePairs(t, newLoadedPhase(t, 1, boxes).Pairs(nil), brute.Pairs(boxes), name)
	}
}

func TestParallelPairsMatchSerialWithDeterministicWork(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	frameCount := 30
	if testing.Short() {
		frameCount = 4
	}
	s := scene.Generate(scene.Mixed, parallelBoxCount, frameCount, 1)
	for _, frame := range s.Frames {
		copy(frame, s.Frames[0][:parallelBoxCount*6/10]) // these boxes sleep; the others wake in a leaf order that requires a rebuild
	}
	s.Frames = append(s.Frames, scene.Boxes(scene.Mixed, parallelBoxCount, 2)) // every box teleports
	serial := newLoadedPhase(t, 1, s.Frames[0])
	parallel := newLoadedPhase(t, 4, s.Frames[0])
	parallelRepeat := newLoadedPhase(t, 4, s.Frames[0])
	for f, frame := range s.Frames {
		var begun, ended [3][]geom.Pair
		for i, p := range []*fast.Phase{serial, parallel, parallelRepeat} {
			if f > 0 {
				require.NoError(t, p.Move(frame, s.Moved(f)))
			}
			begun[i], ended[i] = p.Changes(nil, nil)
		}
		requireSamePairs(t, begun[1], begun[0], f)
		requireSamePairs(t, ended[1], ended[0], f)
		requireSamePairs(t, parallel.Pairs(nil), serial.Pairs(nil), f)
		require.Equal(t, parallel.Work(), parallelRepeat.Work())
	}
}

// measureWork returns the total operation count of p during operation.
func measureWork(p broad.Phase, operation func()) int {
	before := p.Work()
	operation()
	return p.Work().Since(before).Total()
}

func TestPairsAndQueryAreSubquadraticAfterTeleport(t *testing.T) {
	const n = 20_000
	s := scene.Scene{}
	for seed := range uint64(4) {
		s.Frames = append(s.Frames, boxGenerator(generateUniformBox).generateBoxes(n, seed))
	}
	p := fast.New(1)
	_, err := s.Play(p, 3)
	require.NoError(t, err)
	assert.Less(t, p.Work().Total(), 4*400*n)

	require.NoError(t, broad.Move(p, s.Frames[0], s.Moved(1)))
	assert.Less(t, measureWork(p, func() {
		for _, box := range s.Frames[1] {
			_, err := p.Query(box, nil)
			require.NoError(t, err)
		}
	}), 600*n, "queries without a frame must also trigger a rebuild")
}

func TestPairsBacksOffWhenBoxesTeleportEveryFrame(t *testing.T) {
	const n, frameCount = 2000, 40
	s := scene.Scene{}
	for seed := range uint64(frameCount) {
		s.Frames = append(s.Frames, boxGenerator(generateUniformBox).generateBoxes(n, seed))
	}
	p := fast.New(1)
	singleBuild := newLoadedPhase(t, 1, s.Frames[0])
	pairs, err := s.Play(p, frameCount-1)
	require.NoError(t, err)
	requireSamePairs(t, pairs, brute.Pairs(s.Frames[frameCount-1]))
	assert.Less(t, p.Work().Total()/frameCount, 2*measureWork(singleBuild, func() { singleBuild.Pairs(nil) }))
}

func TestPairsOnlyCopiesCacheWhenAllBoxesSleep(t *testing.T) {
	s := scene.Generate(scene.Uniform, 2000, 1, 1)
	p := fast.New(1)
	pairs, err := s.Play(p, 1)
	require.NoError(t, err)
	playFrame := func() {
		require.NoError(t, broad.Move(p, s.Frames[1], s.Moved(1))) // the boxes are unchanged
		requireSamePairs(t, p.Pairs(nil), pairs)
	}
	for range 20 {
		playFrame()
	}
	assert.Equal(t, len(pairs), measureWork(p, playFrame), "expected only one visit per cached pair")
}

func TestQueryAfterMutationIsSublinear(t *testing.T) {
	skipIfShort(t)
	const n, iterationCount = 30_000, 2000
	s := scene.Generate(scene.Uniform, n, 2, 1)
	for lastFrame, state := range []string{"sleeping", "moving"} {
		for name, mutate := range map[string]func(p broad.Phase, id int) error{
			"none":   func(broad.Phase, int) error { return nil },
			"update": func(p broad.Phase, id int) error { return p.Update(id, s.Frames[2][id]) },
			"insert": func(p broad.Phase, id int) error { return p.Insert(n+id, s.Frames[2][id]) },
			"remove": broad.Phase.Remove,
		} {
			p := fast.New(1)
			_, err := s.Play(p, lastFrame)
			require.NoError(t, err)
			work := measureWork(p, func() {
				for id := range iterationCount {
					require.NoError(t, mutate(p, id))
					_, err := p.Query(s.Frames[2][id], nil)
					require.NoError(t, err)
				}
			})
			assert.Less(t, work/iterationCount, n/20, "%s among %s boxes", name, state)
		}
	}
}

// newPingPongPlayer returns a function that replays the next frame of s on p, reversing
// at the first and last frames.
func newPingPongPlayer(tb testing.TB, p broad.Phase, s scene.Scene) func() {
	pairs, err := s.Play(p, 0)
	require.NoError(tb, err)
	movedIDs := s.Moved(1)
	lastFrame := len(s.Frames) - 1
	tick := 0
	return func() {
		tick = (tick + 1) % (2 * lastFrame)
		if err := broad.Move(p, s.Frames[min(tick, 2*lastFrame-tick)], movedIDs); err != nil {
			tb.Fatal(err)
		}
		pairs = p.Pairs(pairs[:0])
	}
}

func TestPairsDoesNotAllocateInSteadyState(t *testing.T) {
	skipIfShort(t)
	for _, kind := range []scene.Kind{scene.Uniform, scene.Sleepy} {
		for threadCount := 1; threadCount <= 2; threadCount++ {
			p := fast.New(threadCount)
			playFrame := newPingPongPlayer(t, p, scene.Generate(kind, parallelBoxCount, 60, 1))
			playFullCycle := func() {
				for range 120 {
					playFrame()
				}
			}
			playFullCycle()
			comparisonCount := p.Work().Comparisons
			assert.Zero(t, conformance.CountAllocations(playFullCycle), "%s on %d threads", kind, threadCount)
			assert.Greater(t, p.Work().Comparisons, comparisonCount, "the measured frames must include a rebuild")
		}
	}
}

func TestQueriesAndCastsDoNotAllocate(t *testing.T) {
	if testing.Short() {
		t.Skip("under the race detector, sync.Pool drops items at random")
	}
	p := newLoadedPhase(t, 1, scene.Boxes(scene.Uniform, 1000, 1))
	ids := make([]int, 0, 100)
	hits := make([]broad.Hit, 0, 100)
	casts := []broad.Cast{broad.Ray(geom.Vec3{}, geom.V(1, 2, 3), 9)}
	assert.Zero(t, testing.AllocsPerRun(1, func() {
		cast := broad.Ray(geom.Vec3{}, geom.V(1, 2, 3), 9)
		cast.Skip = []int{3}
		_, _ = p.FirstHit(cast)
		_, _ = p.AllHits(cast, hits)
		_, _ = p.FirstHits(casts, hits)
		_, _ = p.Query(cast.Box, ids)
	}))
}

func TestPhaseUsesUnder200BytesPerBox(t *testing.T) {
	readHeapSize := func() int {
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		return int(m.HeapAlloc)
	}
	s := scene.Generate(scene.Uniform, parallelBoxCount, 2, 1)
	before := readHeapSize()
	p := fast.New(2)
	_, err := s.Play(p, 2)
	require.NoError(t, err)
	assert.Less(t, readHeapSize()-before, 200*parallelBoxCount)
	runtime.KeepAlive([]any{p, s})
}

func TestRemoveReclaimsTombstonesWithoutFrames(t *testing.T) {
	p := newLoadedPhase(t, 1, scene.Letters())
	for range 5000 {
		require.NoError(t, p.Insert(9, geom.AABB{}))
		require.NoError(t, p.Remove(9))
	}
	require.NoError(t, p.Validate())
	assert.Positive(t, p.Work().Visits, "Remove must have rebuilt the trees")
	assert.Equal(t, []string{"AB", "CD", "DE"}, scene.Spell(geom.SortPairs(p.Pairs(nil))))
}

func TestWorkersExitWhenPhaseIsGarbageCollected(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	countWorkers := func() int {
		stacks := make([]byte, 1<<20)
		return bytes.Count(stacks[:runtime.Stack(stacks, true)], []byte("created by example.com/broadphase/reference/fast."))
	}
	p := newLoadedPhase(t, 4, scene.Boxes(scene.Uniform, parallelBoxCount, 1))
	p.Pairs(nil)
	require.GreaterOrEqual(t, countWorkers(), 3)
	runtime.KeepAlive(p)
	assert.Eventually(t, func() bool { runtime.GC(); return countWorkers() == 0 }, 30*time.Second, time.Millisecond)
}

// BenchmarkFrame measures the mean frame time, including rebuilds.
func BenchmarkFrame(b *testing.B) {
	for _, kind := range append(scene.Kinds(), scene.AwkwardKinds()...) {
		for _, n := range []int{1000, 100_000, 1_000_000} {
			b.Run(fmt.Sprint(kind, "/", n), func(b *testing.B) {
				playFrame := newPingPongPlayer(b, fast.New(runtime.GOMAXPROCS(0)), scene.Generate(kind, n, 20, 1))
				playFrame()
				b.ReportAllocs()
				for b.Loop() {
					playFrame()
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*n), "ns/box")
			})
		}
	}
}
