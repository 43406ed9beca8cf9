package containertree_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/broadphase/internal/testkit/conformance"
	"example.com/broadphase/reference/broad"
	ct "example.com/broadphase/reference/containertree"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

func TestBE12_ToggleActiveUpdatesContainersAndCounts(t *testing.T) {
	for box, dumps := range map[geom.AABB][2]string{
		newFlatBox(1, 2, 1, 2):   {"node 85: A[1,2]\nactive list:", "node 85: A[1,2]*\nactive list:"},
		newFlatBox(15, 17, 1, 2): {"node 21: A[15,17]\nnode 85: A'[15,17]\nnode 86: A'[15,17]\nactive list:", "node 21: A[15,17]*\nactive list: A[15,17]*"},
	} {
		e := ct.NewEntity(0, box, false)
		tree := newTestTree(t, ct.DefaultConfig(), e)
		for toggles := range 3 {
			assert.Equal(t, dumps[toggles%2], tree.Dump())
			assert.Equal(t, toggles%2, tree.Node(e.Node()).GetNumActives())
			require.NoError(t, tree.Debug())
			require.NoError(t, tree.ToggleActive(e))
		}
	}
}

func TestBE6_OverlapIncludesContactOnLeafBorder(t *testing.T) {
	for end, pairs := range map[float32]int{16: 1, 15.9999: 0} {
		boxes := []geom.AABB{newFlatBox(15, end, 1, 2), newFlatBox(16, 17, 1, 2)}
		tree := newTestTree(t, ct.DefaultConfig(), ct.Entities(boxes, true)...)
		assert.Len(t, collectPairs(tree.GetOverlappingBoundingBoxes), pairs)
		assert.Equal(t, pairs == 1, ct.OverlappingBoundingBoxes(boxes[0], boxes[1]))
	}
}

func TestBE9_GetOverlappingBoundingBoxesSkipsInactivePairs(t *testing.T) {
	entities := ct.Entities([]geom.AABB{newFlatBox(1, 3, 1, 2), newFlatBox(2, 4, 1, 2), newFlatBox(4, 17, 1, 2)}, false)
	tree := newTestTree(t, ct.DefaultConfig(), entities...)
	assert.Empty(t, collectPairs(tree.GetOverlappingBoundingBoxes))
	require.NoError(t, tree.ToggleActive(entities[2]))
	assert.Equal(t, []geom.Pair{{A: 1, B: 2}}, collectPairs(tree.GetOverlappingBoundingBoxes), "case 3 includes leaves without active entities")
	require.NoError(t, tree.InsertEntity(ct.NewEntity(3, newFlatBox(9, 10, 9, 10), true)))
	assert.Empty(t, collectPairs(tree.CaseOne), "the sweep skips pairs of inactive entities")
}

func TestBC8_CaseThreeCostIsBoundedAndBelowCaseOne(t *testing.T) {
	tree := newTestTree(t, ct.DefaultConfig(), ct.Level(2500, 128, 0.05, 1)...)
	measureWork := func(find func(*ct.PairSet)) trace.Work {
		before := tree.Work()
		collectPairs(find)
		return tree.Work().Since(before)
	}
	bound := 0
	for _, i := range tree.ActiveList().Intervals(geom.X) {
		for _, quad := range collectCoveredQuads(tree.Layout, i.Entity.Box()) {
			bound += tree.Quad(quad).Len()
		}
	}
	assert.Less(t, measureWork(tree.CaseThree).Tests, bound)
	assert.Greater(t, measureWork(tree.CaseOne).Total(), 10*measureWork(tree.CaseThree).Total())
}

func TestTreeMethodsRejectInvalidEntities(t *testing.T) {
	inserted := ct.NewEntity(0, newFlatBox(1, 2, 1, 2), true)
	other := ct.NewEntity(0, newFlatBox(5, 6, 1, 2), true)
	tree := newTestTree(t, ct.DefaultConfig(), inserted)
	before := tree.Dump()
	nan := geom.V(float32(math.NaN()), 0, 0)
	assert.Error(t, tree.InsertEntity(nil))
	assert.ErrorIs(t, tree.InsertEntity(inserted), ct.ErrInTree)
	assert.ErrorIs(t, inserted.Move(1), ct.ErrInTree)
	assert.ErrorIs(t, tree.InsertEntity(other), broad.ErrRepeatedID)
	assert.ErrorIs(t, tree.InsertEntity(ct.NewEntity(1, newFlatBox(2, 1, 1, 2), true)), geom.ErrBadBox)
	assert.ErrorIs(t, tree.MoveEntity(inserted, nan, geom.Vec3{}), geom.ErrBadBox)
	assert.ErrorIs(t, tree.MoveEntity(inserted, geom.Vec3{}, nan), geom.ErrBadBox)
	for _, e := range []*ct.Entity{nil, other} {
		assert.ErrorIs(t, tree.RemoveEntity(e), ct.ErrNotInTree)
		assert.ErrorIs(t, tree.ToggleActive(e), ct.ErrNotInTree)
		assert.ErrorIs(t, tree.SetBox(e, inserted.Box()), ct.ErrNotInTree)
		assert.ErrorIs(t, tree.MoveEntity(e, geom.Vec3{}, geom.Vec3{}), ct.ErrNotInTree)
	}
	assert.Equal(t, before, tree.Dump())
}

func TestDebugDetectsCorruption(t *testing.T) {
	for expected, corrupt := range map[string]func(*ct.ContainerTree, *ct.Entity){
		"node 21: counts are 2 active":       func(tree *ct.ContainerTree, _ *ct.Entity) { tree.Node(21).ChangeNumActives(true) },
		"node 21: x list: A is listed twice": func(tree *ct.ContainerTree, e *ct.Entity) { tree.Node(21).InsertEntity(e, false) },
		"node 85: wrong set of entities":     func(tree *ct.ContainerTree, e *ct.Entity) { tree.Quad(0).InsertEntity(e, true) },
		"active list: wrong set of entities": func(tree *ct.ContainerTree, e *ct.Entity) { tree.ActiveList().RemoveEntity(e) },
	} {
		e := ct.NewEntity(0, newFlatBox(15, 17, 1, 2), true)
		tree := newTestTree(t, ct.DefaultConfig(), e)
		corrupt(tree, e)
		assert.ErrorContains(t, tree.Debug(), expected)
	}
}

func TestBC6_TreeMatchesBruteForceAfterRandomOperations(t *testing.T) {
	vector := rapid.Map(rapid.SliceOfN(rapid.Float32Range(-3, 3), 3, 3), func(v []float32) geom.Vec3 { return geom.Vec3(v) })
	conformance.Check(t, func(t *rapid.T) {
		tree := newTestTree(t, ct.Config{Origin: geom.V(-4, 0, -3), ContainerLength: 1.5, TreeDepth: rapid.IntRange(0, 3).Draw(t, "depth")}, ct.Level(12, 6, 0.5, 1)...)
		nextID := 12
		boxes := conformance.AnyBox()
		drawEntity := func(t *rapid.T) *ct.Entity {
			if len(tree.Entities()) == 0 {
				t.Skip()
			}
			return rapid.SampledFrom(tree.Entities()).Draw(t, "entity")
		}
		requireNilOrBadBox := func(t *rapid.T, err error) {
			if err != nil {
				require.ErrorIs(t, err, geom.ErrBadBox)
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"insert": func(t *rapid.T) {
				e := ct.NewEntity(nextID, boxes.Draw(t, "box"), rapid.Bool().Draw(t, "active"))
				e.Velocity = vector.Draw(t, "velocity")
				e.Spin = vector.Draw(t, "spin")
				nextID = nextID + 1
				require.NoError(t, tree.InsertEntity(e))
			},
			"remove":  func(t *rapid.T) { require.NoError(t, tree.RemoveEntity(drawEntity(t))) },
			"toggle":  func(t *rapid.T) { require.NoError(t, tree.ToggleActive(drawEntity(t))) },
			"set box": func(t *rapid.T) { require.NoError(t, tree.SetBox(drawEntity(t), boxes.Draw(t, "box"))) },
			"move one": func(t *rapid.T) {
				requireNilOrBadBox(t, tree.MoveEntity(drawEntity(t), vector.Draw(t, "to"), vector.Draw(t, "turn")))
			},
			"move all": func(t *rapid.T) { requireNilOrBadBox(t, tree.MoveEntities(0.25)) },
			"search": func(t *rapid.T) {
				box := boxes.Draw(t, "box")
				onlyActive := rapid.Bool().Draw(t, "only active")
				var expected []int
				for _, e := range tree.Entities() {
					if geom.Overlap(e.Box(), box) && (e.Active() || !onlyActive) {
						expected = append(expected, e.ID())
					}
				}
				require.Equal(t, expected, searchBox(t, tree, box, onlyActive))
			},
			"": func(t *rapid.T) {
				require.NoError(t, tree.Debug())
				pairsByCase := slices.Concat(collectPairs(tree.CaseOne), collectPairs(tree.CaseTwo), collectPairs(tree.CaseThree))
				require.Equal(t, findActivePairsByBruteForce(tree.Entities()), collectPairs(tree.GetOverlappingBoundingBoxes))
				require.Len(t, pairsByCase, len(findActivePairsByBruteForce(tree.Entities())), "each pair belongs to one case")
			},
		})
	})
}
