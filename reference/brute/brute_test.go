package brute_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/testkit/conformance"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/scene"
)

func Example() {
	fmt.Println(scene.Spell(brute.Pairs(scene.Letters())))
	// Output: [AB CD DE]
}

func TestPhaseConformsToContract(t *testing.T) {
	conformance.Run(t, func() broad.Phase { return brute.New() })
}

func TestPairsTestsEachPairOnce(t *testing.T) {
	for n, tests := range map[int]int{0: 0, 1: 0, 2: 1, 16: 120, 100: 4950} {
		p := brute.New()
		require.NoError(t, broad.Load(p, scene.Boxes(scene.Uniform, n, 1)))
		p.Pairs(nil)
		assert.Equal(t, tests, p.Work().Tests, "%d boxes", n)
	}
}

// The oracle checks the other structures, so it is checked against analytic pair counts.
func TestPairsMatchesAnalyticCounts(t *testing.T) {
	expected := map[string]int{
		"identical boxes": 60 * 59 / 2,
		"a sorted row":    699,
		"flat tiles":      2*20*19 + 2*19*19, // edges, then corners
		"all of space":    3 + 6 + 1,
	}
	actual := map[string]int{}
	for _, s := range conformance.NewEdgeCaseScenes() {
		actual[s.Name] = len(brute.Pairs(s.Frames[0]))
	}
	assert.Subset(t, actual, expected)
}
