package figures

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/broadphase/figures/internal/render"
	"example.com/broadphase/figures/internal/slicex"
	"example.com/broadphase/figures/internal/validate"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/trace"
)

// TestMain seeds the property tests, unless the command line does.
func TestMain(m *testing.M) {
	validate.PanicOnError(flag.Set("rapid.seed", "1"))
	m.Run()
}

func filterPrimitives(p render.Drawing, kind render.PrimitiveKind) []render.Primitive {
	return slices.DeleteFunc(slices.Clone(p.Primitives), func(m render.Primitive) bool { return m.Kind != kind })
}

func assertDisjoint(t require.TestingT, primitives []render.Primitive) {
	for i, a := range primitives {
		for _, b := range primitives[:i] {
			require.Zero(t, a.ComputeBounds().ComputeOverlapArea(b.ComputeBounds()), "%q overlaps %q", a.Text, b.Text)
		}
	}
}

func TestSketchScalesAxesEqually(t *testing.T) {
	square := NewSketch().View(0, 0, 30, 4).Rect(1, 1, 3, 3, Plain).Draw(pageWidth).drawing.Primitives[0].ComputeBounds()
	assert.InDelta(t, 36, square.Width(), 1e-9)
	assert.InDelta(t, 36, square.Height(), 1e-9)
}

func TestAboveDrawsZUpwards(t *testing.T) {
	names := filterPrimitives(Above(scene.Letters()).NoAxes().Draw(pageWidth).drawing, render.TextPrimitive)
	a, d := names[0].Points[0], names[3].Points[0]
	assert.Less(t, a.X, d.X)
	assert.Greater(t, a.Y, d.Y)
}

func TestDrawPositionsLabelsWithoutOverlap(t *testing.T) {
	for name, f := range map[string]Figure{
		"equal boxes": Above(slices.Repeat(scene.Letters()[:1], 8)),
		"equal dots":  Above(make([]geom.AABB, 8)),
		"side":        Side(scene.Letters()),
		"solid":       Solid(scene.Letters()),
		"alphabet":    Above(scene.Boxes(scene.Uniform, 26, 1)),
		"pointers":    NewCells().Row("r", "1", "2", "3").Pointer(0, "the first of all").Pointer(1, "the next one").Pointer(2, "last"),
	} {
		t.Run(name, func(t *testing.T) {
			assertDisjoint(t, filterPrimitives(f.Draw(pageWidth).drawing, render.TextPrimitive))
		})
	}
}

func TestDrawFitsFiniteBoxesInBounds(t *testing.T) {
	coordinate := rapid.OneOf(rapid.Float32Range(-9, 9), rapid.SampledFrom([]float32{0, 1e-45, 1e9, -3.4e38, 3.4e38}))
	corner := rapid.Custom(func(t *rapid.T) geom.Vec3 {
		return geom.Vec3(rapid.SliceOfN(coordinate, 3, 3).Draw(t, "corner"))
	})
	rapid.Check(t, func(t *rapid.T) {
		boxes := make([]geom.AABB, rapid.IntRange(0, 4).Draw(t, "n"))
		for i := range boxes {
			a, b := corner.Draw(t, "a"), corner.Draw(t, "b")
			boxes[i] = geom.AABB{Min: a.Min(b), Max: a.Max(b)}
		}
		for _, s := range []*Sketch{Above(boxes), Side(boxes), Solid(boxes), Intervals(boxes, geom.Z), Solid(boxes).View(0, 0, 2, 1)} {
			p := s.Pairs(brute.Pairs(boxes), Found).Grid(1, Structure).Draw(pageWidth).drawing
			require.Less(t, max(p.Width, p.Height), float64(pageWidth))
			for _, m := range p.Primitives {
				require.True(t, render.NewRect(0, 0, p.Width, p.Height).Expand(0.01).Contains(m.ComputeBounds()), "%+v", m)
			}
		}
	})
}

func TestTreeDrawsNodesWithoutOverlap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tree := NewTree()
		for id := range rapid.IntRange(1, 14).Draw(t, "n") {
			tree.Node(id, rapid.IntRange(-1, id-1).Draw(t, "parent"), strings.Repeat("x", rapid.IntRange(0, 8).Draw(t, "width")), Plain)
		}
		nodes := filterPrimitives(tree.Draw(pageWidth).drawing, render.RoundedRectPrimitive)
		require.Len(t, nodes, len(tree.nodes))
		assertDisjoint(t, nodes)
	})
}

func TestChartReservesAlgorithmColours(t *testing.T) {
	c := NewChart("", "").Line("grid", nil, nil).Line("n", nil, nil).Line("mine", nil, nil)
	assert.Equal(t, []Role{Algorithm("grid"), Plain, Group(7)}, slicex.Map(c.series, func(s series) Role { return s.role }))
}

func TestHistogramCountsEveryValue(t *testing.T) {
	assert.Equal(t, []float64{1, 2, 0, 1, 0}, Histogram("", []float64{1, 2, 2, 4}, 20).series[0].ys)
	assert.Equal(t, []float64{2, 1, 0}, Histogram("", []float64{0, 0.25, 1}, 2).series[0].ys)
	assert.Equal(t, []float64{2, 0}, Histogram("", []float64{0.5, 0.5}, 9).series[0].ys)
}

func TestBarChartDrawsProportionalBarsInOrder(t *testing.T) {
	p := NewBars("", "a", "b").Series("", []float64{8, 2}).Series("", []float64{4, 1}).Draw(pageWidth).drawing
	bars := slicex.Map(filterPrimitives(p, render.PolygonPrimitive), render.Primitive.ComputeBounds)
	require.Len(t, bars, 4)
	for i, bar := range bars[1:] {
		assert.InEpsilon(t, bars[i].Width()/2, bar.Width(), 1e-6)
		assert.Greater(t, bar.Min.Y, bars[i].Max.Y)
	}
	texts := filterPrimitives(p, render.TextPrimitive)
	assert.Equal(t, []string{"a", "b", "8", "4", "2", "1"}, slicex.Map(texts, func(m render.Primitive) string { return m.Text }))
	assertDisjoint(t, texts)
}

func TestChartWithFixedRangesPreservesTickPositions(t *testing.T) {
	drawTicks := func(ys ...float64) []render.Primitive {
		return filterPrimitives(NewChart("", "").XRange(0, 1).YRange(0, 1).Line("", ys, ys).Draw(pageWidth).drawing, render.TextPrimitive)
	}
	assert.Equal(t, drawTicks(0.4, 0.6), drawTicks(-5, 0, 1, 5))
}

func TestChartDrawsAllPointsAtMaxPoints(t *testing.T) {
	c, ones := NewChart("", ""), slices.Repeat([]float64{1}, MaxPoints)
	for range 5 {
		c.Points("", ones, ones).Colour(Group(0))
	}
	assert.Equal(t, 5*MaxPoints, len(filterPrimitives(c.Draw(pageWidth).drawing, render.CirclePrimitive)))
}

func TestMatrixTraceCountsTestsWhenAllHit(t *testing.T) {
	assert.Contains(t, PairMatrix(3).Trace([]trace.Step{{Kind: trace.Hit, A: 0, B: 1}}).SVG(), "1 of 3 pairs tested")
}

func TestFormatCompactRoundsToThreeDigits(t *testing.T) {
	for value, expected := range map[float64]string{0: "0", 0.25: "0.25", -3: "−3", 999.9: "1k", 1500: "1.5k", 999_999: "1M", 1e10: "10G", 1.7e38: "1.7e38", 1e-7: "1e−7"} {
		assert.Equal(t, expected, FormatCompact(value))
	}
}
