package harness_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/harness"
)

func TestAppendRowGroupsRowsByName(t *testing.T) {
	var cases []harness.Case
	for _, row := range []struct {
		name            string
		input, expected int
	}{
		{"positive", 1, 1},
		{"negative", -1, -1},
		{"positive", 2, 2},
		{"negative", -2, 2},
		{"negative", -3, 3},
	} {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { harness.Equal(t, row.input, row.expected) })
	}
	require.Len(t, cases, 2)
	assert.Nil(t, harness.RunInProcess(cases[0], harness.NewT(1)))
	failure := harness.RunInProcess(cases[1], harness.NewT(1))
	assert.Equal(t, &harness.Failure{Message: "= -2, expected 2", RowIndex: 1}, failure)
}
