package boxfig

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/figures"
	"example.com/broadphase/figures/steptrace"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

func TestPairLoopViewLabelsSlotsAndCountsPairs(t *testing.T) {
	phase := brute.New()
	require.NoError(t, broad.Load(phase, scene.Letters()))
	for _, test := range []struct {
		i, j     int
		dst      []geom.Pair
		expected []string
	}{
		{0, 2, []geom.Pair{{A: 0, B: 1}}, []string{">i<", ">j<", "1 found"}},
		{5, 6, nil, []string{">i<", ">j<", "15 pairs"}},
	} {
		svg := figures.StepThrough("", func() {
			defer steptrace.Enter("Phase.Pairs", "brute.go", 1, 1, "i j dst", &test.i, &test.j, &test.dst).Exit("")
		}, PairLoopView(phase)).SVG()
		for _, expected := range test.expected {
			assert.Contains(t, svg, expected)
		}
	}
}
