package bitonic

import "slices"

// A Network is a sorting network: a fixed sequence of stages of comparators.
type Network struct {
	Wires  int
	Stages []Stage
}

// NewNetwork returns the bitonic sorting network for n keys (§2.3). The network merges
// runs of 1 key into runs of 2 keys, those into runs of 4, and so on until one run
// remains.
func NewNetwork(n int) Network {
	net := Network{Wires: n}
	for size := 2; size/2 < n; size *= 2 {
		for stride := size / 2; stride > 0; stride /= 2 {
			net.Stages = append(net.Stages, Stage{Wires: n, Size: size, Stride: stride})
		}
	}
	return net
}

// Comparisons returns the number of comparators, which is the cost for every input.
func (net Network) Comparisons() int {
	total := 0
	for _, s := range net.Stages {
		total += s.Len()
	}
	return total
}

// TracePermutations simulates the network without modifying keys. After s stages,
// wire w has the key keys[permutations[s][w]]. A comparator does not swap equal
// keys. len(keys) must equal net.Wires.
func (net Network) TracePermutations(keys []uint64) (permutations [][]int) {
	keyIndices := make([]int, len(keys))
	for i := range keyIndices {
		keyIndices[i] = i
	}
	for _, s := range net.Stages {
		permutations = append(permutations, slices.Clone(keyIndices))
		for _, c := range s.Comparators() {
			if keys[keyIndices[c.Low]] > keys[keyIndices[c.High]] {
				keyIndices[c.Low], keyIndices[c.High] = keyIndices[c.High], keyIndices[c.Low]
			}
		}
	}
	return append(permutations, keyIndices)
}
