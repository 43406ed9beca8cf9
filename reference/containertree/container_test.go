package containertree_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/broadphase/internal/testkit/conformance"
	ct "example.com/broadphase/reference/containertree"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/trace"
)

func newPopulatedContainer(entities []*ct.Entity) *ct.IntervalListContainer {
	c := ct.NewIntervalListContainer()
	for _, e := range entities {
		c.InsertEntity(e, false)
	}
	return c
}

func TestIntervalComparisonIsLexicographic(t *testing.T) {
	for _, row := range []struct {
		a, b                 ct.Interval
		less, equal, greater bool
	}{
		{a: ct.Interval{Start: 1, End: 9}, b: ct.Interval{Start: 2, End: 3}, less: true},
		{a: ct.Interval{Start: 1, End: 4}, b: ct.Interval{Start: 1, End: 3}, greater: true},
		{a: ct.Interval{Start: 1, End: 3, Entity: new(ct.Entity)}, b: ct.Interval{Start: 1, End: 3, MultipleQuads: true}, equal: true},
	} {
		assert.Equal(t, []bool{row.less, row.equal, row.greater}, []bool{row.a.Less(row.b), row.a.Equal(row.b), row.a.Greater(row.b)}, "%v and %v", row.a, row.b)
	}
}

// newUnsortedContainer returns a container whose x list has keys as its starts, in order.
func newUnsortedContainer(t *testing.T, keys []int) *ct.IntervalListContainer {
	c := ct.NewIntervalListContainer()
	for i, key := range keys {
		e := ct.NewEntity(i, newFlatBox(float32(i), float32(i), 0, 1), true)
		c.InsertEntity(e, false)
		e.Velocity[geom.X] = float32(key - i)
		require.NoError(t, e.Move(1))
	}
	c.ActualizeLists()
	return c
}

func forEachPermutation(keys []int, from int, visit func()) {
	if from == len(keys) {
		visit()
	}
	for i := from; i < len(keys); i++ {
		keys[from], keys[i] = keys[i], keys[from]
		forEachPermutation(keys, from+1, visit)
		keys[from], keys[i] = keys[i], keys[from]
	}
}

// The document's n + t − 1 is exact only if the minimum key is first (claim B-C3).
func TestBE1_SortOneListCountsComparisonsOnEveryPermutation(t *testing.T) {
	var keys []int
	for n := 1; n <= 7; n++ {
		keys = append(keys, n)
		forEachPermutation(keys, 0, func() {
			inversions := 0
			movedToFrontCount := 0
			for i, key := range keys {
				largerCount := len(slices.DeleteFunc(slices.Clone(keys[:i]), func(k int) bool { return k < key }))
				inversions += largerCount
				if i > 0 && largerCount == i {
					movedToFrontCount++
				}
			}
			c := newUnsortedContainer(t, keys)
			require.Equal(t, n+inversions-1-movedToFrontCount, c.SortOneList(geom.X), "%v", keys)
			require.Equal(t, keys[0] == 1, movedToFrontCount == 0)
			require.NoError(t, c.Debug())
		})
	}
	assert.Zero(t, ct.NewIntervalListContainer().SortOneList(geom.X))
}

func TestActualizeListsDoesNotSort(t *testing.T) {
	assert.EqualError(t, newUnsortedContainer(t, []int{2, 1}).Debug(), "x list: not sorted: A[2,2] precedes B[1,1]")
}

func TestSweepVariantsMatchBruteForce(t *testing.T) {
	conformance.Check(t, func(t *rapid.T) {
		var entities []*ct.Entity
		for id, box := range rapid.SliceOfN(conformance.AnyBox(), 0, 30).Draw(t, "boxes") {
			entities = append(entities, ct.NewEntity(id, box, rapid.Bool().Draw(t, "active")))
		}
		c := newPopulatedContainer(entities)
		expected := findActivePairsByBruteForce(entities)
		require.NoError(t, c.Debug())
		require.Equal(t, expected, collectPairs(c.GetOverlappingBoundingBoxes))
		for axis := range 3 {
			require.Equal(t, expected, collectPairs(func(pairs *ct.PairSet) { c.SweepAndTest(axis, pairs) }))
		}
	})
}

func TestGetOverlappingBoundingBoxesSweepsXThenZThenY(t *testing.T) {
	c := newPopulatedContainer(ct.Entities(scene.Letters(), true))
	var axes []int
	c.Observe(func(s trace.Step) {
		if s.Kind == ct.Opened {
			axes = append(axes, s.Place)
		}
	})
	collectPairs(c.GetOverlappingBoundingBoxes)
	assert.Equal(t, []int{geom.X, geom.Z, geom.Y}, slices.Compact(axes))
}

// The sweep is not O(n log n) on small, uniformly distributed objects (claim B-C7).
func TestBE10_SweepCostGrowsWithSingleAxisOverlaps(t *testing.T) {
	countComparisons := func(n int, edge float32, axis int) float64 {
		c := newPopulatedContainer(ct.Level(n, edge, 1, 1))
		overlapCount := 0
		before := c.Work()
		c.Sweep(axis, func(_, _ *ct.Entity) { overlapCount++ })
		comparisonCount := c.Work().Since(before).Comparisons
		assert.True(t, overlapCount <= comparisonCount && comparisonCount < overlapCount+n)
		return float64(comparisonCount)
	}
	assert.InDelta(t, 2, math.Log2(countComparisons(800, 16, geom.X)/countComparisons(200, 16, geom.X))/2, 0.1, "exponent in one leaf")
	assert.InDelta(t, 1.5, math.Log2(countComparisons(800, 64, geom.X)/countComparisons(200, 32, geom.X))/2, 0.1, "at constant density")
	assert.EqualValues(t, 200*199/2, countComparisons(200, 256, geom.Y), "on flat ground")
}

func TestRemoveEntityKeepsCursorValid(t *testing.T) {
	// The x order is A C B D E F. After A has been returned, the cursor is on C.
	for removed, expected := range map[string]string{"": "CBDEF", "A": "CBDEF", "C": "BDEF", "CB": "DEF", "CC": "BDEF", "F": "CBDE", "FEDCBA": ""} {
		entities := ct.Entities(scene.Letters(), true)
		c := newPopulatedContainer(entities)
		require.NoError(t, c.InitSearch(false, false))
		_, err := c.GetNextEntity()
		require.NoError(t, err)
		for _, letter := range removed {
			c.RemoveEntity(entities[letter-'A'])
		}
		require.ErrorIs(t, c.InitSearch(false, false), ct.ErrSearchOpen)
		actual := ""
		for e, _ := c.GetNextEntity(); e != nil; e, _ = c.GetNextEntity() {
			actual += e.String()
		}
		assert.Equal(t, expected, actual, "without %q", removed)
		_, err = c.GetNextEntity()
		require.ErrorIs(t, err, ct.ErrNoSearch)
		require.NoError(t, c.Debug())
	}
}
