package render

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"gonum.org/v1/plot"

	"example.com/broadphase/figures/internal/slicex"
)

func TestComputeTicksChoosesRoundValues(t *testing.T) {
	getLabel := func(tick plot.Tick) string { return tick.Label }
	assert.Equal(t, []string{"0", "0.1", "0.2", "0.3"}, slicex.Map(ComputeLinearTicks(0, 0.3, 4), getLabel))
	assert.Equal(t, []string{"1k", "10k", "100k", "1M"}, slicex.Map(ComputeLogTicks(900, 2e6, 8), getLabel))
}
