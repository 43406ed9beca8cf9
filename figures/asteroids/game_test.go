package asteroids_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/figures"
	"example.com/broadphase/figures/asteroids"
	"example.com/broadphase/reference/algorithms"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/project"
)

// runGame simulates frameCount frames of thrusting, turning and firing, and returns the last frame and
// its counters.
func runGame(t testing.TB, game *figures.Live, rockCount, frameCount int) (figures.Frame, map[string]int) {
	game.Next(figures.Input{}, nil)
	f := game.Next(figures.Input{Events: []figures.Event{{Kind: figures.SetEvent, ID: "rocks", Value: float64(rockCount)}}}, nil)
	for i := range frameCount {
		keys := []string{"↑ thrust", "fire", "← turn"}
		if i%4 != 0 {
			keys = keys[:2]
		}
		f = game.Next(figures.Input{Keys: keys, Seconds: 0.1}, nil)
	}
	counts := map[string]int{}
	for _, c := range f.Counters {
		n, err := strconv.Atoi(strings.ReplaceAll(c.Value, ",", ""))
		require.NoError(t, err)
		counts[c.Name] = n
	}
	return f, counts
}

// newPairLoop returns an answer to all-pairs that skips the boxes below start. It is correct if start
// is 0.
func newPairLoop(start int) func(int, func(i, j int) bool) []geom.Pair {
	return func(n int, overlap func(i, j int) bool) (pairs []geom.Pair) {
		for i := start; i < n; i++ {
			for j := i + 1; j < n; j++ {
				if overlap(i, j) {
					pairs = append(pairs, geom.Pair{A: i, B: j})
				}
			}
		}
		return pairs
	}
}

// stubStructure is the structure of an unmodified project stub.
type stubStructure struct{}

func (stubStructure) Put(int, geom.AABB)   {}
func (stubStructure) Remove(int)           {}
func (stubStructure) Pairs(func(a, b int)) {}

func newStubStructure(geom.AABB) project.Structure { return stubStructure{} }

func TestGameIsIdenticalForCorrectEngines(t *testing.T) {
	expected, counts := runGame(t, asteroids.Game(asteroids.Overlap(geom.Overlap)), 60, 100)
	assert.Equal(t, "Every collision comes from your Overlap.", expected.Caption)
	assert.Positive(t, counts["rocks shot"])
	assert.Positive(t, counts["crashes"])
	assert.Equal(t, counts["all pairs"], counts["tests this frame"])
	for _, name := range algorithms.Names() {
		actual, counts := runGame(t, asteroids.Game(asteroids.Project(newStubStructure, name)), 60, 100)
		assert.True(t, expected.SVG == actual.SVG, name)
		assert.Zero(t, counts["pairs missed"]+counts["wrong pairs"], name)
		assert.Contains(t, actual.Caption, "the reference's "+name+" stands in, because your project finds no pair yet")
	}
}

func TestGameUsesIncorrectPairsUncorrected(t *testing.T) {
	onlyX := func(a, b geom.AABB) bool { return a.Min[0] <= b.Max[0] && b.Min[0] <= a.Max[0] }
	for name, test := range map[string]struct {
		engine                         asteroids.Engine
		positiveCounters, zeroCounters []string
		expectedCaption                string
	}{
		"the ship is omitted": {asteroids.AllPairs(newPairLoop(1), geom.Overlap), []string{"pairs missed", "rocks shot"}, []string{"crashes", "wrong pairs"}, "your AllPairs."},
		"only x is tested":    {asteroids.Overlap(onlyX), []string{"wrong pairs", "crashes"}, []string{"pairs missed"}, "your Overlap."},
		"a stub":              {asteroids.Overlap(func(_, _ geom.AABB) bool { return false }), []string{"crashes"}, []string{"pairs missed"}, "stands in"},
		"a panic":             {asteroids.AllPairs(newPairLoop(-1), geom.Overlap), []string{"crashes"}, []string{"pairs missed"}, "fails with an error (runtime error: index out of range [-1]"},
		"an id too large": {asteroids.AllPairs(func(n int, _ func(i, j int) bool) []geom.Pair { return []geom.Pair{{A: 0, B: n}} }, geom.Overlap),
			[]string{"crashes"}, []string{"pairs missed"}, "the ids go from 0 to 60"},
	} {
		t.Run(name, func(t *testing.T) {
			f, counts := runGame(t, asteroids.Game(test.engine), 60, 100)
			assert.Contains(t, f.Caption, test.expectedCaption)
			for _, counter := range test.positiveCounters {
				assert.Positive(t, counts[counter], counter)
			}
			for _, counter := range test.zeroCounters {
				assert.Zero(t, counts[counter], counter)
			}
		})
	}
}

// containsMinCorner is a partly correct Overlap: it tests only whether b.Min lies in a.
func containsMinCorner(a, b geom.AABB) bool {
	return geom.Overlap(a, geom.AABB{Min: b.Min, Max: b.Min})
}

func TestGameCaptionAttributesErrorsToIncorrectFunction(t *testing.T) {
	const overlapRuns, allPairsRuns = "Every collision comes from your Overlap.", "Every collision comes from your AllPairs."
	stub := func(_, _ geom.AABB) bool { return false }
	for name, test := range map[string]struct {
		engine    asteroids.Engine
		expected  string
		hasErrors bool
	}{
		"only b.Min is tested": {asteroids.Overlap(containsMinCorner), overlapRuns, true},
		"only containment":     {asteroids.Overlap(func(a, b geom.AABB) bool { return a.Union(b) == a }), overlapRuns, true},
		"only equality":        {asteroids.Overlap(func(a, b geom.AABB) bool { return a == b }), overlapRuns, true},
		"inverted":             {asteroids.Overlap(func(a, b geom.AABB) bool { return !geom.Overlap(a, b) }), overlapRuns, true},
		"wrong loop":           {asteroids.AllPairs(newPairLoop(1), geom.Overlap), allPairsRuns, true},
		"correct loop, wrong Overlap": {asteroids.AllPairs(newPairLoop(0), containsMinCorner),
			allPairsRuns + " Every error so far comes from your Overlap, which your AllPairs calls.", true},
		"both wrong": {asteroids.AllPairs(newPairLoop(20), containsMinCorner),
			allPairsRuns + " Some errors so far come from your AllPairs, and some from your Overlap, which it calls.", true},
		"correct loop, stub Overlap": {asteroids.AllPairs(newPairLoop(0), stub),
			allPairsRuns + " For now it calls the reference's Overlap, because your Overlap finds no pair yet.", false},
		"correct loop, panicking Overlap": {asteroids.AllPairs(newPairLoop(0), func(_, _ geom.AABB) bool { panic("mine") }),
			allPairsRuns + " For now it calls the reference's Overlap, because your Overlap fails with an error (mine).", false},
		"stub loop, wrong Overlap": {asteroids.AllPairs(newPairLoop(1000), containsMinCorner),
			"For now the reference's brute stands in, because your AllPairs finds no pair yet. Work on it, then run its cell.", false},
	} {
		t.Run(name, func(t *testing.T) {
			frame, counts := runGame(t, asteroids.Game(test.engine), 60, 40)
			assert.Equal(t, test.expected, frame.Caption)
			assert.Equal(t, test.hasErrors, counts["pairs missed"]+counts["wrong pairs"] > 0)
		})
	}
}

// panickingStructure is a project structure that tests every pair, and panics in Remove.
type panickingStructure struct{ boxCount int }

func (p *panickingStructure) Put(id int, _ geom.AABB) { p.boxCount = max(p.boxCount, id+1) }
func (p *panickingStructure) Remove(int)              { panic("in Remove") }
func (p *panickingStructure) Pairs(test func(a, b int)) {
	for a := range p.boxCount {
		for b := range a {
			test(a, b)
		}
	}
}

func recoverPanic(draw func()) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("%v", r)
		}
	}()
	draw()
	return nil
}

func sendEvents(game *figures.Live, events ...figures.Event) figures.Frame {
	return game.Next(figures.Input{Events: events, Seconds: 0.1}, recoverPanic)
}

func TestGameShowsPanicUntilEngineRestarts(t *testing.T) {
	for name, restart := range map[string]func(game *figures.Live){
		"reset": func(game *figures.Live) { sendEvents(game, figures.Event{Kind: figures.ResetEvent}) },
		"another engine": func(game *figures.Live) {
			sendEvents(game, figures.Event{Kind: figures.SetEvent, ID: "collisions from", Value: 1})
		},
		"a saved answer": (*figures.Live).Invalidate,
	} {
		game := asteroids.Game(asteroids.Project(func(geom.AABB) project.Structure { return &panickingStructure{} }, "grid"))
		require.Empty(t, sendEvents(game).Error)
		for _, rockCount := range []float64{20, 15, 40} {
			assert.Equal(t, "in Remove", sendEvents(game, figures.Event{Kind: figures.SetEvent, ID: "rocks", Value: rockCount}).Error)
			assert.Equal(t, "in Remove", sendEvents(game).Error)
		}
		restart(game)
		frame := sendEvents(game)
		assert.Empty(t, frame.Error, name)
		assert.Contains(t, frame.Caption, "Every collision comes from", name)
	}
}

func TestGameNumbersDuplicateEngineNames(t *testing.T) {
	game := asteroids.Game(asteroids.Project(newStubStructure, "grid"), asteroids.Project(newStubStructure, "sectors"))
	game.Next(figures.Input{}, nil)
	frame := game.Next(figures.Input{Events: []figures.Event{{Kind: figures.SetEvent, ID: "collisions from", Value: 1}}}, nil)
	assert.Contains(t, frame.Caption, "the reference's sectors stands in, because your project (2)")
}

func TestGameLabelsUnavailableTestCount(t *testing.T) {
	game := asteroids.Game(asteroids.Phase("mine", func() broad.Phase { return project.Func(brute.Pairs) }, "fast"))
	assert.Equal(t, figures.Show("tests this frame", "not counted"), game.Next(figures.Input{}, nil).Counters[0])
}

func TestGameListsEachReferenceOnce(t *testing.T) {
	game := asteroids.Game(asteroids.Overlap(geom.Overlap), asteroids.Reference("brute").Called("all"), asteroids.Project(newStubStructure, "grid"))
	controls := game.Next(figures.Input{}, nil).Controls
	assert.Equal(t, []string{"your Overlap", "all", "your project", "the reference's grid"}, controls[len(controls)-2].Options)
}

func TestGameDrawsWhenAllPairsAreReported(t *testing.T) {
	_, counts := runGame(t, asteroids.Game(asteroids.Overlap(func(_, _ geom.AABB) bool { return true })), 400, 3)
	assert.Greater(t, counts["wrong pairs"], 400*399/2)
}

func TestGameResetRestoresInitialFrame(t *testing.T) {
	game := asteroids.Game(asteroids.Overlap(geom.Overlap))
	start := game.Next(figures.Input{}, nil)
	runGame(t, game, 100, 20)
	assert.Equal(t, start, game.Next(figures.Input{Events: []figures.Event{{Kind: figures.ResetEvent}}}, nil))
}

func BenchmarkFrame(b *testing.B) {
	for _, rockCount := range []int{25, 400} {
		b.Run(strconv.Itoa(rockCount), func(b *testing.B) {
			runGame(b, asteroids.Game(asteroids.Project(newStubStructure, "grid")), rockCount, b.N)
		})
	}
}
