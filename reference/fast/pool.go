package fast

import (
	"sync/atomic"
	"time"
)

// A job is a unit of work for any thread: a function and its arguments.
type job struct {
	run            func(*worker, *job)
	levelA, levelB levelRef
	begin, end     int // a half-open range, whose kind of index depends on run
	builder        *bvhBuilder
	moveArgs       *moveArgs
	pairTestArgs   *pairTestArgs

	buildCost  int // the cost of a finished build job, in comparisons
	moveResult moveResult
}

// cacheLinePadding prevents false sharing between the fields before and after it.
type cacheLinePadding [64]byte

// A workerPool is a fork-join job system. The calling goroutine is worker 0. It runs
// every job that no other worker has claimed, so it never waits for a thread to wake.
type workerPool struct {
	workers      []*worker
	jobs         []job
	collector    pairCollector
	pairTestArgs pairTestArgs
	isParallel   bool // the current workload is large enough for several workers
	isStarted    bool // the workers' goroutines exist

	wakeSignal      chan struct{} // wakes one worker; closed to stop all
	doneSignal      chan struct{} // sent when the last job has finished
	_               cacheLinePadding
	unclaimedRange  atomic.Int64 // the indices of the unclaimed jobs, encoded by packRange
	unfinishedCount atomic.Int64
}

func newWorkerPool(threadCount int) *workerPool {
	p := &workerPool{wakeSignal: make(chan struct{}, threadCount-1), doneSignal: make(chan struct{}, 1)}
	for range threadCount {
		p.workers = append(p.workers, &worker{collector: &p.collector})
	}
	return p
}

// setWorkload selects serial or parallel execution for the next jobs, which process
// proxyCount proxies. It starts the goroutines when they are first needed.
func (p *workerPool) setWorkload(proxyCount int) {
	p.isParallel = len(p.workers) > 1 && proxyCount >= minParallelProxies
	if p.isParallel && !p.isStarted {
		p.isStarted = true
		for _, w := range p.workers[1:] {
			go p.runWorker(w)
		}
	}
}

// stop terminates the workers' goroutines.
func (p *workerPool) stop() { close(p.wakeSignal) }

// getActiveWorkers returns the workers that may run the next jobs.
func (p *workerPool) getActiveWorkers() []*worker {
	if p.isParallel {
		return p.workers
	}
	return p.workers[:1]
}

// runWorker is the main loop of every worker except worker 0.
func (p *workerPool) runWorker(w *worker) {
	for waitForSignal(p.wakeSignal) {
		p.drainJobs(w)
	}
}

// waitForSignal receives from signal, and returns false if signal is closed. It spins
// before it blocks, because waking a thread takes as long as a job. The spin is
// limited to spinTime, because the sender may need this core.
func waitForSignal(signal chan struct{}) bool {
	start := time.Now()
	for len(signal) == 0 && time.Since(start) < spinTime {
		continue
	}
	_, isOpen := <-signal
	return isOpen
}

// addRangeJobs queues a parallel for: copies of j that cover [0, count) in ranges of grainSize.
func (p *workerPool) addRangeJobs(j job, count, grainSize int) {
	for j.begin = 0; j.begin < count; j.begin += grainSize {
		j.end = min(j.begin+grainSize, count)
		p.jobs = append(p.jobs, j)
	}
}

// runJobs runs the queued jobs to completion. The returned slice is valid until the next job is queued.
func (p *workerPool) runJobs() (finished []job) {
	if p.isParallel && len(p.jobs) > 1 {
		p.unfinishedCount.Store(int64(len(p.jobs)))
		p.unclaimedRange.Store(packRange(0, len(p.jobs)))
		for range cap(p.wakeSignal) - len(p.wakeSignal) {
			p.wakeSignal <- struct{}{}
		}
		p.drainJobs(p.workers[0])
		waitForSignal(p.doneSignal)
	} else {
		for i := range p.jobs {
			p.jobs[i].run(p.workers[0], &p.jobs[i])
		}
	}
	finished = p.jobs
	p.jobs = p.jobs[:0]
	return finished
}

// drainJobs claims and runs jobs on w until none is unclaimed. A worker reads p.jobs
// only while it has a claimed job, so a late wakeup causes no data race.
func (p *workerPool) drainJobs(w *worker) {
	for {
		i, ok := p.claimJob(w)
		if !ok {
			return
		}
		p.jobs[i].run(w, &p.jobs[i])
		if p.unfinishedCount.Add(-1) == 0 {
			p.doneSignal <- struct{}{}
		}
	}
}

// claimJob claims a job index for w with a compare-and-swap loop. Worker 0 claims from
// the front and the others from the back, for cache affinity: a core processes mostly
// the same proxies in each stage.
func (p *workerPool) claimJob(w *worker) (i int, ok bool) {
	for {
		packed := p.unclaimedRange.Load()
		begin, end := int(packed>>32), int(int32(packed))
		switch {
		case begin == end:
			return 0, false
		case w == p.workers[0] && p.unclaimedRange.CompareAndSwap(packed, packRange(begin+1, end)):
			return begin, true
		case w != p.workers[0] && p.unclaimedRange.CompareAndSwap(packed, packRange(begin, end-1)):
			return end - 1, true
		}
	}
}

// packRange encodes [begin, end) in one word, so that one atomic operation covers both bounds.
func packRange(begin, end int) int64 { return int64(begin)<<32 | int64(end) }
