// Wrong: it tries only the rotations of the ascending and the descending sequence.

package breakanetwork

import "slices"

func Break(n int, network [][2]int) []int {
	for _, step := range []int{1, n - 1} {
		for start := range n {
			input := make([]int, n)
			for i := range input {
				input[i] = (start + i*step) % n
			}
			keys := slices.Clone(input)
			for _, c := range network {
				keys[c[0]], keys[c[1]] = min(keys[c[0]], keys[c[1]]), max(keys[c[0]], keys[c[1]])
			}
			if !slices.IsSorted(keys) {
				return input
			}
		}
	}
	return nil
}
