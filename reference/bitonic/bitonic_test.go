package bitonic_test

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/broadphase/internal/testkit/conformance"
	"example.com/broadphase/reference/bitonic"
)

func generateKeys(n int) []uint64 {
	rng := rand.New(rand.NewPCG(1, uint64(n)))
	keys := make([]uint64, n)
	for i := range keys {
		keys[i] = rng.Uint64()
	}
	return keys
}

func sortKeysCopy(keys []uint64) []uint64 { return slices.Sorted(slices.Values(keys)) }

// forEachSequence calls visit with every sequence of n keys that are less than base.
func forEachSequence(n, base int, visit func([]uint64)) {
	keys := make([]uint64, n)
	for {
		visit(slices.Clone(keys))
		i := 0
		for ; i < n && keys[i] == uint64(base-1); i++ {
			keys[i] = 0
		}
		if i == n {
			return
		}
		keys[i]++
	}
}

func TestLE11_IsBitonicMatchesDefinition(t *testing.T) {
	isBitonicByDefinition := func(keys []uint64) bool {
		for r := range keys {
			rotated := slices.Concat(keys[r:], keys[:r])
			peak := slices.Index(rotated, slices.Max(rotated))
			slices.Reverse(rotated[peak:])
			if slices.IsSorted(rotated[:peak]) && slices.IsSorted(rotated[peak:]) {
				return true
			}
		}
		return len(keys) == 0
	}
	for n := range 7 {
		forEachSequence(n, 4, func(keys []uint64) {
			require.Equal(t, isBitonicByDefinition(keys), bitonic.IsBitonic(keys), "%v", keys)
		})
	}
}

func TestLC5_SplitSatisfiesBatchersTheorem(t *testing.T) {
	for _, n := range []int{2, 4, 6, 8} {
		forEachSequence(n, 4, func(keys []uint64) {
			if !bitonic.IsBitonic(keys) {
				return
			}
			expected := sortKeysCopy(keys)
			low, high := bitonic.Split(slices.Clone(keys))
			require.Len(t, low, n/2, "the halves end at n/2 − 1, not n − 1")
			require.True(t, bitonic.IsBitonic(low) && bitonic.IsBitonic(high), "%v", keys)
			require.Equal(t, expected, slices.Concat(sortKeysCopy(low), sortKeysCopy(high)))
			if n != 6 {
				bitonic.Merge(keys)
				require.Equal(t, expected, keys)
			}
		})
	}
}

// By the zero-one principle, a network that sorts all sequences of 0s and 1s sorts all sequences.
func TestNetworkSortsAllZeroOneSequences(t *testing.T) {
	maxLength := 18
	if testing.Short() {
		maxLength = 11
	}
	for n := range maxLength + 1 {
		net := bitonic.NewNetwork(n)
		forEachSequence(n, 2, func(keys []uint64) {
			for _, s := range net.Stages {
				s.Apply(keys)
			}
			if !slices.IsSorted(keys) {
				t.Fatalf("network of %d wires produced unsorted output %v", n, keys)
			}
		})
	}
}

func TestParallelSortHandlesAnyLengthAndWorkerCount(t *testing.T) {
	lengths := []int{4095, 4096, 4097, 8193, 12288, 20001}
	for n := range 270 {
		lengths = append(lengths, n)
	}
	for _, n := range lengths {
		expected := sortKeysCopy(generateKeys(n))
		for _, workerCount := range []int{0, 2, 7} {
			keys := generateKeys(n)
			bitonic.ParallelSort(keys, workerCount)
			require.True(t, slices.Equal(expected, keys), "%d keys, %d workers", n, workerCount)
		}
	}
}

func TestComparatorsMatchApplyAndSort(t *testing.T) {
	conformance.Check(t, func(t *rapid.T) {
		keys := rapid.SliceOfN(rapid.Uint64Range(0, 20), 0, 70).Draw(t, "keys")
		net := bitonic.NewNetwork(len(keys))
		stagedKeys := slices.Clone(keys)
		permutations := net.TracePermutations(keys)
		for i, s := range net.Stages {
			var wires []int
			for _, c := range s.Comparators() {
				wires = append(wires, c.Low, c.High)
			}
			slices.Sort(wires)
			require.Len(t, slices.Compact(wires), 2*s.Len(), "a wire is used twice")
			s.Apply(stagedKeys)
			for wire, from := range permutations[i+1] {
				require.Equal(t, stagedKeys[wire], keys[from])
			}
		}
		bitonic.Sort(keys)
		require.Equal(t, stagedKeys, keys)
		require.True(t, slices.IsSorted(keys))
	})
}

func TestLE6_LC6_ComparisonCountIsNLogSquaredN(t *testing.T) {
	for _, row := range []struct{ n, stageCount, comparisonCount int }{{8, 6, 24}, {1024, 55, 28160}, {65536, 136, 4456448}} {
		net := bitonic.NewNetwork(row.n)
		k := bits.Len(uint(row.n)) - 1
		assert.Len(t, net.Stages, row.stageCount)
		assert.Equal(t, k*(k+1)/2, row.stageCount)
		assert.Equal(t, row.comparisonCount, net.Comparisons())
	}
}

// The network is data-oblivious: sorted input passes through every stage, and is
// unsorted at intermediate stages.
func TestLC7_NetworkRunsAllStagesOnSortedInput(t *testing.T) {
	keys := []uint64{0, 1, 2, 3, 4, 5, 6, 7}
	permutations := bitonic.NewNetwork(len(keys)).TracePermutations(keys)
	require.Len(t, permutations, 7)
	assert.Equal(t, []int{0, 1, 2, 3, 7, 6, 5, 4}, permutations[3])
	assert.True(t, slices.IsSorted(permutations[6]))
}

func TestLE7_LC8_SortIsNotStable(t *testing.T) {
	net := bitonic.NewNetwork(4)
	assert.Equal(t, []int{0, 3, 2, 1}, net.TracePermutations([]uint64{0, 1, 0, 0})[3], "0a 1b 0c 0d gives 0a 0d 0c 1b")
	assert.Equal(t, []int{0, 2, 3, 1}, net.TracePermutations([]uint64{0x00, 0x11, 0x02, 0x03})[3], "with the position in the key")
}

func TestLE8_BlockSortReportsSixStepsForEightKeys(t *testing.T) {
	var actual []string
	recordStep := func(s bitonic.Step) { actual = append(actual, fmt.Sprint(s.Width, s.Keys)) }
	require.NoError(t, bitonic.BlockSort([]uint64{5, 2, 7, 1, 8, 3, 6, 4}, 4, 2, recordStep))
	assert.Equal(t, []string{
		"4 [2 5 7 1 3 8 6 4]", "4 [1 2 5 7 8 6 4 3]", "2 [1 8 2 6 5 4 7 3]",
		"2 [1 8 2 6 4 5 3 7]", "4 [1 2 4 3 8 6 5 7]", "4 [1 2 3 4 5 6 7 8]",
	}, actual)
}

func TestLE8_BlockSortAcceptsAtMostBlockSizeSquaredKeys(t *testing.T) {
	for _, row := range []struct {
		n, blockSize  int
		expectedError string
	}{
		{1, 2, ""}, {2, 4, ""}, {16, 4, ""}, {64, 8, ""}, {2048, 64, ""},
		{32, 4, "does not fit"}, {12, 4, "powers of two"}, {8, 3, "powers of two"}, {0, 4, "powers of two"}, {8, 0, "powers of two"},
	} {
		keys := generateKeys(row.n)
		err := bitonic.BlockSort(keys, row.blockSize, 3, nil)
		if row.expectedError == "" {
			require.NoError(t, err)
			assert.Equal(t, sortKeysCopy(generateKeys(row.n)), keys)
		} else {
			require.ErrorContains(t, err, row.expectedError)
			assert.Equal(t, generateKeys(row.n), keys)
		}
	}
}

func TestLC9_BlockSortSortsAllPermutationsOfEightKeys(t *testing.T) {
	permutationCount := 0
	var extendPermutation func(keys []uint64)
	extendPermutation = func(keys []uint64) {
		if len(keys) == 8 {
			permutationCount++
			require.NoError(t, bitonic.BlockSort(keys, 4, 1, nil))
			require.True(t, slices.IsSorted(keys))
			return
		}
		for index := range len(keys) + 1 {
			extendPermutation(slices.Insert(slices.Clone(keys), index, uint64(len(keys))))
		}
	}
	extendPermutation(nil)
	assert.Equal(t, 40320, permutationCount)
}

func BenchmarkSort(b *testing.B) {
	input := generateKeys(400_000)
	keys := slices.Clone(input)
	for _, sorter := range []struct {
		name string
		sort func([]uint64)
	}{
		{"library", slices.Sort[[]uint64]},
		{"serial", bitonic.Sort},
		{"two workers", func(keys []uint64) { bitonic.ParallelSort(keys, 2) }},
	} {
		b.Run(sorter.name, func(b *testing.B) {
			for b.Loop() {
				copy(keys, input)
				sorter.sort(keys)
			}
		})
	}
}

func Example() {
	keys := []uint64{5, 2, 7, 1, 8, 3}
	bitonic.ParallelSort(keys, 2)
	net := bitonic.NewNetwork(len(keys))
	fmt.Println(keys, len(net.Stages), "stages,", net.Comparisons(), "comparisons")
	// Output: [1 2 3 5 7 8] 6 stages, 15 comparisons
}
