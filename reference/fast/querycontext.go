package fast

import (
	"sync"
	"sync/atomic"
)

// sharedQueryState synchronizes concurrent queries and casts with a readers-writer lock.
// Refitting is lazy: the first query after a mutation does it, under the write lock.
type sharedQueryState struct {
	// Every query writes these three fields, so they are adjacent, to share a cache line.
	mutex           sync.RWMutex
	testCount       atomic.Int64 // the node test count of box queries and casts
	excessTestCount atomic.Int64 // the node tests above expectedTestsPerQuery, since resetExcessTests

	testCountAtReset int64
	readiness        queryReadiness
	rayView          rayTraversalView
}

func (s *sharedQueryState) resetExcessTests() {
	s.excessTestCount.Store(0)
	s.testCountAtReset = s.testCount.Load()
}

// A queryReadiness specifies which kinds of query can run without an update of the trees.
type queryReadiness uint8

const (
	notReady           queryReadiness = iota
	readyForBoxQueries                // the trees are refitted
	readyForCasts                     // rayView is also up to date
)

// A queryContext is the scratch memory of one box query or one batch of casts.
type queryContext struct {
	*Phase
	boxQuery
	ray   ray
	queue traversalQueue
}

var queryContextPool = sync.Pool{New: func() any { return &queryContext{queue: newTraversalQueue(initialQueueSize)} }}

// beginQuery brings the trees to the required readiness, and acquires the read lock,
// which endQuery releases.
func (p *Phase) beginQuery(required queryReadiness) *queryContext {
	p.queryState.mutex.RLock()
	for p.queryState.readiness < required {
		p.queryState.mutex.RUnlock()
		p.prepareQueries(required)
		p.queryState.mutex.RLock()
	}
	q := queryContextPool.Get().(*queryContext)
	q.Phase = p
	q.testCount = 0
	return q
}

// endQuery records the tests of queryCount queries with hitCount hits in total, and
// releases q and the read lock. It then rebuilds the awake trees if the excess tests
// exceed the rebuild cost.
func (q *queryContext) endQuery(queryCount, hitCount int) {
	p := q.Phase
	p.queryState.testCount.Add(int64(q.testCount))
	if excessTestCount := q.testCount - expectedTestsPerQuery*queryCount - hitCount; excessTestCount > 0 {
		p.queryState.excessTestCount.Add(int64(excessTestCount))
	}
	shouldRebuild := p.shouldRebuildForQueries()
	q.Phase = nil
	queryContextPool.Put(q)
	p.queryState.mutex.RUnlock()
	if shouldRebuild {
		p.prepareQueries(readyForBoxQueries)
	}
}

// prepareQueries brings the trees to the required readiness under the write lock.
// The refit costs O(log n) for each changed proxy.
func (p *Phase) prepareQueries(required queryReadiness) {
	s := &p.queryState
	s.mutex.Lock()
	defer s.mutex.Unlock()
	// Check again, because another goroutine may have acquired the write lock first.
	if shouldRebuild := p.shouldRebuildForQueries(); shouldRebuild || s.readiness < readyForBoxQueries {
		p.applyChanges(shouldRebuild)
		p.refitTrees()
		s.readiness = readyForBoxQueries
	}
	if s.readiness < required {
		s.rayView.setTrees(p.trees)
		s.readiness = readyForCasts
	}
}
