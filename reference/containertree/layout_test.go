package containertree_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/broadphase/internal/testkit/conformance"
	ct "example.com/broadphase/reference/containertree"
	"example.com/broadphase/reference/geom"
)

func newDefaultLayout(t require.TestingT) *ct.Layout {
	l, err := ct.NewLayout(ct.DefaultConfig())
	require.NoError(t, err)
	return l
}

func collectCoveredQuads(l *ct.Layout, box geom.AABB) (quads []int) {
	l.EachQuad(l.GetQuadNumbers(box), func(quad int) { quads = append(quads, quad) })
	return quads
}

func TestBC1_DefaultLayoutHas341Nodes(t *testing.T) {
	l := newDefaultLayout(t)
	assert.Equal(t, 16, l.NumEdgeNodes())
	assert.Equal(t, 341, l.NumNodes())
	assert.Equal(t, geom.Box(0, -math.MaxFloat32, 0, 256, math.MaxFloat32, 256), l.GetNodeBoundingBox(0))
}

func TestBC2_GetQuadNumbersIsRowMajor(t *testing.T) {
	l := newDefaultLayout(t)
	for i := 1; i <= 16; i++ {
		for j := 1; j <= 16; j++ {
			x := float32(16*j - 8)
			z := float32(16*i - 8)
			assert.Equal(t, []int{(i-1)*16 + j - 1}, collectCoveredQuads(l, newFlatBox(x, x, z, z)))
		}
	}
}

func TestBE4_GetNodeNumberUsesMortonOrder(t *testing.T) {
	l := newDefaultLayout(t)
	for depth, expected := range []int{0, 1, 5, 21, 85} {
		assert.Equal(t, expected, l.NodeOffset(depth))
	}
	for current, expected := range map[[4]int]int{
		{0, 0, 0, 0}: 85, {0, 1, 0, 1}: 86, {1, 0, 1, 0}: 87, {1, 1, 1, 1}: 88, {0, 2, 0, 2}: 89,
		{2, 5, 2, 5}: 110, {7, 7, 7, 7}: 148, {8, 8, 8, 8}: 277, {15, 15, 15, 15}: 340,
		{0, 0, 1, 1}: 21, {0, 1, 0, 2}: 5, {0, 3, 0, 4}: 1, {7, 7, 8, 8}: 0,
	} {
		assert.Equal(t, expected, l.GetNodeNumber(ct.QuadRange{First: l.QuadNumber(current[0], current[1]), Last: l.QuadNumber(current[2], current[3])}), "%v", current)
	}
	for node := 1; node < l.NumNodes(); node++ {
		box := l.GetNodeBoundingBox(node)
		assert.True(t, l.GetNodeBoundingBox((node-1)/4).Contains(box), "parent of %d", node)
		inside := newFlatBox(box.Min[geom.X], box.Max[geom.X]-1, box.Min[geom.Z], box.Max[geom.Z]-1)
		assert.Equal(t, node, l.GetNodeNumber(l.GetQuadNumbers(inside)))
	}
}

func TestBC4_LeafSizedBoxOverlapsAtMostFourQuads(t *testing.T) {
	l := newDefaultLayout(t)
	for from := float32(-20); from < 280; from += 0.25 {
		assert.LessOrEqual(t, len(collectCoveredQuads(l, newFlatBox(from, from+16, from, from+16))), 4)
	}
}

func TestBC5_StraddlingFractionGrowsWithBoxWidth(t *testing.T) {
	l := newDefaultLayout(t)
	for width, percent := range map[float32]float64{1: 12, 2: 23, 4: 44, 8: 75} {
		straddlingCount := 0.0
		for x := float32(32.5); x < 48; x++ {
			for z := float32(32.5); z < 48; z++ {
				if !l.GetQuadNumbers(newFlatBox(x, x+width, z, z+width)).Single() {
					straddlingCount++
				}
			}
		}
		assert.InDelta(t, percent, 100*straddlingCount/256, 0.5, "width %g", width)
	}
}

func TestBE15_EachQuadVisitsRectangle(t *testing.T) {
	assert.Equal(t, []int{0, 1, 16, 17}, collectCoveredQuads(newDefaultLayout(t), newFlatBox(15, 17, 15, 17)))
}

func TestBE8_GetQuadNumbersClampsOutOfBoundsBox(t *testing.T) {
	l := newDefaultLayout(t)
	for box, expected := range map[geom.AABB][]int{
		newFlatBox(250, 260, 1, 2):           {15},
		newFlatBox(20, 21, -40, -1):          {1},
		newFlatBox(3e38, 3e38, -3e38, -3e38): {15},
		newFlatBox(-5, 16, 300, 301):         {240, 241},
	} {
		assert.Equal(t, expected, collectCoveredQuads(l, box), "%v", box)
	}
}

func TestCalculateNodeNumbersReturnsOverlappedLeavesAndAncestors(t *testing.T) {
	l := newDefaultLayout(t)
	conformance.Check(t, func(t *rapid.T) {
		box := conformance.AnyBox().Draw(t, "box")
		expected := map[int]bool{0: true}
		for _, quad := range collectCoveredQuads(l, box) {
			for node := l.LeafNode(quad); node > 0; node = (node - 1) / 4 {
				expected[node] = true
			}
		}
		actual := l.CalculateNodeNumbers(box, nil)
		require.Len(t, actual, len(expected))
		for _, node := range actual {
			require.True(t, expected[node])
			delete(expected, node)
		}
	})
}

func TestNewContainerTreeRejectsInvalidConfig(t *testing.T) {
	nan := float32(math.NaN())
	for _, config := range []ct.Config{
		{}, {ContainerLength: -1}, {ContainerLength: nan}, {ContainerLength: float32(math.Inf(1))},
		{ContainerLength: 1, TreeDepth: -1}, {ContainerLength: 1, TreeDepth: ct.MaxTreeDepth + 1},
		{ContainerLength: 1, Origin: geom.V(nan, 0, 0)},
	} {
		_, err := ct.NewContainerTree(config)
		assert.ErrorIs(t, err, ct.ErrBadConfig, "%v", config)
	}
}
