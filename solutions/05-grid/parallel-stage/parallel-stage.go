package parallelstage

import "sync"

// RunStage calls exchange(0) to exchange(n-1) on several goroutines at once,
// and returns how many of the calls said true.
func RunStage(n, workers int, exchange func(c int) bool) int {
	swapCounts := make([]int, workers)
	var group sync.WaitGroup
	for w := range workers {
		group.Go(func() {
			for c := n * w / workers; c < n*(w+1)/workers; c++ {
				if exchange(c) {
					swapCounts[w]++
				}
			}
		})
	}
	group.Wait()
	total := 0
	for _, count := range swapCounts {
		total += count
	}
	return total
}
