package bitonic

import "sync"

// Share is a fork-join parallel for loop. It splits the indices 0 to n−1 into
// contiguous, non-empty ranges, one per worker, and calls work on them concurrently.
// Workers are numbered from 0 in the order of their ranges.
//
// Share returns when all workers have finished, so each call is also a barrier:
// all their writes are visible to the code that follows.
func Share(workerCount, n int, work func(worker, from, to int)) {
	if n == 0 {
		return
	}
	workerCount = min(workerCount, n)
	if workerCount <= 1 {
		work(0, 0, n)
		return
	}
	var waitGroup sync.WaitGroup
	for w := range workerCount {
		waitGroup.Go(func() { work(w, n*w/workerCount, n*(w+1)/workerCount) })
	}
	waitGroup.Wait()
}
