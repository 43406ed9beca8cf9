// Right: a worker pool with unbuffered channels for the comparators and the results.

package parallelstage

func RunStage(n, workers int, exchange func(c int) bool) int {
	comparators, results := make(chan int), make(chan bool)
	go func() {
		for c := range n {
			comparators <- c
		}
		close(comparators)
	}()
	for range workers {
		go func() {
			for c := range comparators {
				results <- exchange(c)
			}
		}()
	}
	swapCount := 0
	for range n {
		if <-results {
			swapCount++
		}
	}
	return swapCount
}
