package engines_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/broadphase/internal/testkit/conformance"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/engines"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/trace"
)

var phaseConstructors = map[string]func() broad.Phase{
	"fat tree":    func() broad.Phase { return engines.NewFatTree(0.2) },
	"hash":        func() broad.Phase { return engines.NewHash(2) },
	"Morton tree": func() broad.Phase { return engines.NewMortonTree(10) },
}

func TestPhasesConformToContract(t *testing.T) {
	for name, newPhase := range phaseConstructors {
		t.Run(name, func(t *testing.T) { conformance.Run(t, newPhase) })
	}
}

func TestPairsAreIndependentOfParameters(t *testing.T) {
	conformance.Check(t, func(t *rapid.T) {
		frame := rapid.SliceOfN(conformance.AnyBox(), 20, 20)
		s := scene.Scene{Frames: rapid.SliceOfN(frame, 2, 2).Draw(t, "frames")}
		for _, p := range []broad.Phase{
			engines.NewFatTree(rapid.SampledFrom([]float32{0, 1e-30, 3, float32(math.Inf(1))}).Draw(t, "margin")),
			engines.NewHash(rapid.SampledFrom([]float64{1e-320, 0.3, 1e30, math.Inf(1)}).Draw(t, "cellSize")),
			engines.NewMortonTree(rapid.IntRange(1, engines.MaxBits).Draw(t, "bits")),
		} {
			pairs, err := s.Play(p, 1)
			require.NoError(t, err)
			require.ElementsMatch(t, brute.Pairs(s.Frames[1]), pairs)
			require.NoError(t, p.Validate())
		}
	})
}

func TestConstructorsPanicOnInvalidParameters(t *testing.T) {
	for name, call := range map[string]func(){
		"negative margin": func() { engines.NewFatTree(-1) },
		"NaN margin":      func() { engines.NewFatTree(float32(math.NaN())) },
		"zero cell size":  func() { engines.NewHash(0) },
		"NaN cell size":   func() { engines.NewHash(math.NaN()) },
		"zero bits":       func() { engines.NewMortonTree(0) },
		"too many bits":   func() { engines.NewLattice(geom.AABB{}, engines.MaxBits+1) },
	} {
		assert.Panics(t, call, name)
	}
}

func TestPhasesDoNotAllocateInSteadyState(t *testing.T) {
	s := scene.Generate(scene.Uniform, 200, 1, 1)
	moved := s.Moved(1)
	for name, newPhase := range phaseConstructors {
		p := newPhase()
		pairs, err := s.Play(p, 1)
		require.NoError(t, err)
		frames := func() {
			for f := range 4 {
				err = broad.Move(p, s.Frames[f%2], moved)
				pairs = p.Pairs(pairs[:0])
			}
		}
		frames()
		assert.Zero(t, conformance.CountAllocations(frames), name)
		require.NoError(t, err)
	}
}

func newBoxRow(n int, size geom.Vec3) []geom.AABB {
	boxes := make([]geom.AABB, n)
	for i := range boxes {
		boxes[i] = geom.AABB{Max: size}.Translate(geom.V(2*float32(i), 0, 0))
	}
	return boxes
}

func TestGrowProducesExpectedDepthOnSortedBoxes(t *testing.T) {
	for _, c := range []struct {
		name       string
		size       geom.Vec3
		noRotation bool
		depth      int
	}{
		{"solid", geom.V(1, 1, 1), false, 10},
		{"flat", geom.V(1, 0, 1), false, 10},
		{"without rotation", geom.V(1, 1, 1), true, 500},
		{"a line has no area", geom.V(1, 0, 0), false, 999},
	} {
		tree := (&engines.Tree{NoRotation: c.noRotation}).Grow(newBoxRow(1000, c.size))
		assert.Equal(t, c.depth, tree.Depth(), c.name)
		assert.NoError(t, tree.Validate(), c.name)
	}
}

func TestRotateNeverIncreasesCost(t *testing.T) {
	tree := (&engines.Tree{NoRotation: true}).Grow(scene.Boxes(scene.Mixed, 200, 1))
	var nodes []*engines.Node
	tree.Walk(func(n *engines.Node, _ int) { nodes = append(nodes, n) })
	first := tree.Cost()
	for _, n := range nodes {
		before := tree.Cost()
		tree.Rotate(n)
		require.LessOrEqual(t, tree.Cost(), before)
		require.NoError(t, tree.Validate())
	}
	assert.Less(t, tree.Cost(), first)
}

func TestValidateDetectsCorruptTree(t *testing.T) {
	for name, corrupt := range map[string]func(root *engines.Node){
		"loose box":         func(root *engines.Node) { root.Box.Max[geom.X]++ },
		"wrong parent":      func(root *engines.Node) { root.Child[1].Parent = root.Child[0] },
		"root has a parent": func(root *engines.Node) { root.Parent = root },
	} {
		tree := new(engines.Tree).Grow(scene.Letters())
		corrupt(tree.Root)
		assert.Error(t, tree.Validate(), name)
	}
}

func TestMortonUsesAll63Bits(t *testing.T) {
	const last = 1<<engines.MaxBits - 1
	lattice := engines.NewLattice(geom.Box(-4, -4, -4, 4, 0, 0), engines.MaxBits)
	assert.Equal(t, engines.Cell{last, 1 << 20, 0}, lattice.Cell(geom.V(4, 0, -9)))
	assert.Equal(t, uint64(math.MaxInt64), engines.Cell{last, last, last}.Morton())
}

func TestFilteredPairsMatchesOracle(t *testing.T) {
	layers := rapid.SampledFrom([]broad.Layer{0, 1, broad.MaxLayer})
	masks := rapid.SampledFrom([]broad.Mask{0, 1, 2, 1 << broad.MaxLayer, math.MaxUint32})
	conformance.Check(t, func(t *rapid.T) {
		boxes := rapid.SliceOfN(conformance.AnyBox(), 0, 40).Draw(t, "boxes")
		var filters []broad.Filter
		for range boxes {
			filters = append(filters, broad.Filter{Layer: layers.Draw(t, "layer"), Ignore: masks.Draw(t, "ignore"), Static: rapid.Bool().Draw(t, "static")})
		}
		var expected []geom.Pair
		for _, p := range brute.Pairs(boxes) {
			if filters[p.A].Allows(filters[p.B]) {
				expected = append(expected, p)
			}
		}
		actual, _, err := engines.FilteredPairs(boxes, filters)
		require.NoError(t, err)
		require.ElementsMatch(t, expected, actual)
	})
}

func TestFilteredPairsSkipsExcludedPairs(t *testing.T) {
	heap := scene.Boxes(scene.Heap, 100, 1)
	_, work, err := engines.FilteredPairs(heap, slices.Repeat([]broad.Filter{{Static: true}}, len(heap)))
	require.NoError(t, err)
	assert.Zero(t, work.Tests)
	assert.NotEqual(t, trace.Work{}, work, "the build counts")
}

func TestFilteredPairsRejectsInvalidInput(t *testing.T) {
	_, _, err := engines.FilteredPairs(scene.Letters(), nil)
	require.ErrorContains(t, err, "0 filters for 6 boxes")
	_, _, err = engines.FilteredPairs([]geom.AABB{geom.Box(1, 0, 0, 0, 0, 0)}, make([]broad.Filter, 1))
	require.ErrorIs(t, err, geom.ErrBadBox)
	_, _, err = engines.FilteredPairs(make([]geom.AABB, 1), []broad.Filter{{Layer: broad.MaxLayer + 1}})
	require.ErrorIs(t, err, broad.ErrLayerRange)
}
