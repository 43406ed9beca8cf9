package aliascase

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/harness"
)

func TestTrackDetectsOverwrittenResult(t *testing.T) {
	buffer, table := []int{0}, [][]int{{0}, {1}, {2}}
	for _, row := range []struct {
		name            string
		answer          func(n int) []int
		expectedMessage string
	}{
		{"new slice", func(n int) []int { return []int{n} }, ""},
		{"constant lookup table", func(n int) []int { return table[n] }, ""},
		{"reused buffer", func(n int) []int { return append(buffer[:0], n) }, "[0] became [1]"},
	} {
		t.Run(row.name, func(t *testing.T) {
			failure := harness.RunInProcess(harness.Case{Run: func(t *harness.T) {
				for n := range 3 {
					Track(t, "ids", row.answer(n))[0] = -1 // the case may modify its copy
				}
			}}, harness.NewT(1))
			if row.expectedMessage == "" {
				assert.Nil(t, failure)
				return
			}
			require.NotNil(t, failure)
			assert.Contains(t, failure.Message, row.expectedMessage)
		})
	}
}
