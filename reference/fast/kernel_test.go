package fast

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/broadphase/internal/testkit/conformance"
	"example.com/broadphase/reference/geom"
)

func drawLevel(t *rapid.T) level {
	l := make(level, rapid.IntRange(1, 10).Draw(t, "nodes"))
	box := rapid.OneOf(conformance.AnyBox(), conformance.AnyBox(), rapid.Just(emptyAABB))
	for i, b := range rapid.SliceOfN(box, len(l)*lanes, len(l)*lanes).Draw(t, "boxes") {
		l[i/lanes].setBox(i%lanes, &b)
	}
	return l
}

// generateBoxIndex returns a generator of indices in [0, count).
func generateBoxIndex(count int) *rapid.Generator[boxIndex] {
	return rapid.Map(rapid.IntRange(0, count-1), func(i int) boxIndex { return boxIndex(i) })
}

// findOverlaps and refitNodes use the SIMD kernels if the CPU supports them.
func TestOverlapAndRefitKernelsMatchGeom(t *testing.T) {
	conformance.Check(t, func(t *rapid.T) {
		l := drawLevel(t)
		n := rapid.IntRange(0, batchSize).Draw(t, "tests")
		indicesA := rapid.SliceOfN(generateBoxIndex(len(l)*lanes), n, n).Draw(t, "indicesA")
		parentsB := rapid.SliceOfN(generateBoxIndex(len(l)), n, n).Draw(t, "parentsB")
		for _, mask := range []laneMask{allLanes, higherLanes} {
			expectedA, expectedB := []boxIndex{}, []boxIndex{}
			for i, a := range indicesA {
				for lane := range boxIndex(lanes) {
					if (mask == allLanes || lane > a%lanes) && geom.Overlap(l[a/lanes].getBox(int(a%lanes)), l[parentsB[i]].getBox(int(lane))) {
						expectedA = append(expectedA, a)
						expectedB = append(expectedB, parentsB[i]*lanes+lane)
					}
				}
			}
			for _, kernel := range []func(level, level, []boxIndex, []boxIndex, laneMask, *overlapBuffer) int{findOverlaps, findOverlapsScalar} {
				var out overlapBuffer
				count := kernel(l, l, indicesA, parentsB, mask, &out)
				require.Equal(t, expectedA, out.indicesA[:count])
				require.Equal(t, expectedB, out.indicesB[:count])
			}
		}

		begin := rapid.IntRange(0, len(l)).Draw(t, "begin")
		expected := level{emptyNode, emptyNode}
		simdResult, scalarResult := slices.Clone(expected), slices.Clone(expected)
		for i := begin; i < len(l); i++ {
			union := emptyAABB
			for lane := range lanes {
				union = union.Union(l[i].getBox(lane))
			}
			expected[i/lanes].setBox(i%lanes, &union)
		}
		refitNodes(simdResult, l, nodeIndex(begin), nodeIndex(len(l)))
		refitNodesScalar(scalarResult, l, nodeIndex(begin), nodeIndex(len(l)))
		require.Equal(t, expected, simdResult)
		require.Equal(t, expected, scalarResult)
	})
}

func TestRayKernelsMatchAndAreConservative(t *testing.T) {
	conformance.Check(t, func(t *rapid.T) {
		var trees []*tree
		for range rapid.IntRange(0, 3).Draw(t, "trees") {
			trees = append(trees, newTestTree(drawLevel(t)))
		}
		var view rayTraversalView
		view.setTrees(trees)
		c := conformance.AnyCast().Draw(t, "cast")
		r := ray{tMax: float32(c.Reach)}
		r.initPlanes(&c)
		size := rapid.SampledFrom([]int{30, initialQueueSize, initialQueueSize}).Draw(t, "queue size")
		var entryTimesByKernel [2]map[nodeRef]float32
		for i, kernel := range []func(*ray, *rayTraversalView, *traversalQueue) (int, int){traverseRay, traverseRayScalar} {
			queue := newTraversalQueue(size)
			if begin, end := kernel(&r, &view, &queue); end >= 0 {
				entryTimesByKernel[i] = map[nodeRef]float32{}
				for k := begin; k < end; k++ {
					entryTimesByKernel[i][queue.refs[k]] = queue.entryTimes[k]
				}
			}
		}
		require.Equal(t, entryTimesByKernel[1], entryTimesByKernel[0])
		for i, tree := range trees {
			for leaf := range tree.proxies {
				box := tree.levels[0][leaf/lanes].getBox(leaf % lanes)
				ref := newNodeRef(treeIndex(i), nodeIndex(leaf))
				if hit := c.Hit(0, &box); entryTimesByKernel[0] != nil && box != emptyAABB && hit.Found() {
					require.Contains(t, entryTimesByKernel[0], ref)
					require.LessOrEqual(t, entryTimesByKernel[0][ref], float32(hit.Time))
				}
			}
		}
	})
}

// newTestTree returns a refitted tree whose level 0 is leafNodes. Its proxies are zero values.
func newTestTree(leafNodes level) *tree {
	t := &tree{proxies: make([]proxy, lanes*len(leafNodes)), levels: []level{leafNodes}, proxyCount: 1}
	t.growLevels()
	t.refitLevels(1)
	return t
}

func TestGatherKernelsMatch(t *testing.T) {
	conformance.Check(t, func(t *rapid.T) {
		boxes := rapid.SliceOfN(conformance.AnyBox(), 5, 5).Draw(t, "boxes")
		proxyGenerator := rapid.Map(rapid.Int32Range(-1, 4), func(slot int32) proxy { return proxy{tableSlot(slot), proxyID(slot)} })
		proxies := rapid.SliceOfN(proxyGenerator, 17, 100).Draw(t, "proxies")
		simdResult, scalarResult := make(level, 3), make(level, 3)
		gatherBoxes(simdResult, boxes, proxies)
		gatherBoxesScalar(scalarResult, boxes, proxies)
		require.Equal(t, scalarResult, simdResult)
	})
}

func TestDisjointPairKernelsMatch(t *testing.T) {
	conformance.Check(t, func(t *rapid.T) {
		boxes := rapid.SliceOfN(rapid.OneOf(conformance.AnyBox(), rapid.Just(emptyAABB)), 3, 3).Draw(t, "boxes")
		slotsPlusOne := []int32{3, 0, 1, 2}
		pairs := []geom.Pair{{A: 0, B: 2}, {A: 0, B: 3}, {A: 2, B: 3}}
		require.Equal(t, findDisjointPairsScalar(pairs, boxes, slotsPlusOne), findDisjointPairs(pairs, boxes, slotsPlusOne))
	})
}

func TestQuickselectPartitionsWithinBudget(t *testing.T) {
	conformance.Check(t, func(t *rapid.T) {
		entries := rapid.SliceOfDistinct(rapid.Map(rapid.Uint64(), func(u uint64) sortEntry { return sortEntry(u) }), rapid.ID).Draw(t, "entries")
		expected := slices.Sorted(slices.Values(entries))
		k := rapid.IntRange(0, len(entries)).Draw(t, "k")
		s := quickselect{end: len(entries), targetRank: k}
		for budget := rapid.IntRange(1, 100).Draw(t, "budget"); !s.isDone(); {
			require.LessOrEqual(t, s.advance(entries, budget), budget)
		}
		slices.Sort(entries[:k])
		slices.Sort(entries[k:])
		require.True(t, slices.Equal(expected, entries))
	})
}

func TestValidateDetectsCorruption(t *testing.T) {
	for expected, corrupt := range map[string]func(*Phase){
		"is stale":            func(p *Phase) { p.table.Boxes[3].Max[0]++ },
		"does not contain":    func(p *Phase) { p.groups[0].sleepingTree.front.levels[1][0].max[0][0]-- },
		"not at its location": func(p *Phase) { p.locations[3].leaf++ },
		"does not overlap":    func(p *Phase) { p.pairCache.pairs[0] = geom.Pair{A: 0, B: 19} },
	} {
		p := New(1)
		for i := range 20 {
			require.NoError(t, p.Insert(i, geom.Box(float32(i), 0, 0, float32(i+1), 1, 1)))
		}
		p.Pairs(nil)
		require.NoError(t, p.Validate())
		corrupt(p)
		require.ErrorContains(t, p.Validate(), expected)
	}
}
