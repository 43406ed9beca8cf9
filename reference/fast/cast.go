package fast

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

// FirstHit is a closest-hit query: it returns the first box that c hits, or [broad.NoHit].
// Among boxes with the same time of impact, it returns the one with the lowest id.
func (p *Phase) FirstHit(c broad.Cast) (hit broad.Hit, err error) {
	if err := c.Check(); err != nil {
		return broad.NoHit(), err
	}
	q := p.beginQuery(readyForCasts)
	q.findClosestHit(&c).writeHit(&hit, &c)
	q.endQuery(1, 0)
	p.reportHit(hit.ID)
	return hit, nil
}

// FirstHits is a batch of closest-hit queries: it appends the [Phase.FirstHit] of each of casts to dst.
// It is faster than separate calls, because it locks once per batch and runs a long list in parallel.
func (p *Phase) FirstHits(casts []broad.Cast, dst []broad.Hit) ([]broad.Hit, error) {
	for i := range casts {
		if err := casts[i].Check(); err != nil {
			return dst, fmt.Errorf("cast %d: %w", i, err)
		}
	}
	start := len(dst)
	dst = slices.Grow(dst, len(casts))[:start+len(casts)]
	p.runCastsInParallel(casts, dst[start:], min(len(p.workerPool.workers), len(casts)/minCastsPerThread))
	p.reportHits(dst[start:])
	return dst, nil
}

// runCastsInParallel divides casts equally among threadCount goroutines. It does
// not use the worker pool, which supports only one caller at a time.
func (p *Phase) runCastsInParallel(casts []broad.Cast, hits []broad.Hit, threadCount int) {
	if threadCount < 2 {
		p.runCasts(casts, hits)
		return
	}
	chunkSize := len(casts) / threadCount
	var wg sync.WaitGroup
	wg.Go(func() { p.runCastsInParallel(casts[chunkSize:], hits[chunkSize:], threadCount-1) })
	p.runCasts(casts[:chunkSize], hits)
	wg.Wait()
}

// runCasts sets hits[i] to the closest hit of casts[i]. It releases the read
// lock after each batch, so that a rebuild can run in between.
func (p *Phase) runCasts(casts []broad.Cast, hits []broad.Hit) {
	for begin := 0; begin < len(casts); begin += batchSize {
		end := min(begin+batchSize, len(casts))
		q := p.beginQuery(readyForCasts)
		for i := begin; i < end; i++ {
			q.findClosestHit(&casts[i]).writeHit(&hits[i], &casts[i])
		}
		q.endQuery(end-begin, 0)
	}
}

// AllHits is an all-hits query: it appends every box that c hits to dst, sorted by time of impact.
func (p *Phase) AllHits(c broad.Cast, dst []broad.Hit) ([]broad.Hit, error) {
	if err := c.Check(); err != nil {
		return dst, err
	}
	start := len(dst)
	q := p.beginQuery(readyForCasts)
	q.ray.initPlanes(&c)
	q.ray.tMin = 0
	q.ray.tMax = float32(c.Reach)
	begin, end := q.collectCandidates()
	for _, ref := range q.queue.refs[begin:end] {
		if hit := q.intersectLeaf(&c, ref); hit != noHit {
			dst = append(dst, broad.Hit{})
			hit.writeHit(&dst[len(dst)-1], &c)
		}
	}
	q.endQuery(1, len(dst)-start)
	slices.SortFunc(dst[start:], broad.Hit.Compare)
	p.reportHits(dst[start:])
	return dst, nil
}

// A compactHit is a [broad.Hit] with an axis instead of the normal, so that it fits in registers.
type compactHit struct {
	time       float64
	id         proxyID
	normalAxis int
}

var noHit = compactHit{time: math.Inf(1), id: trace.None, normalAxis: -1}

// selectCloserHit returns the hit with the lower time, or the lower id if the times are equal.
func selectCloserHit(a, b compactHit) compactHit {
	if b.time < a.time || b.time == a.time && b.id < a.id {
		return b
	}
	return a
}

// writeHit expands h into *dst field by field. A struct copy would use wide loads
// that span several of these stores, which causes a store-forwarding stall.
func (h compactHit) writeHit(dst *broad.Hit, c *broad.Cast) {
	dst.ID = int(h.id)
	dst.Time = h.time
	dst.SetNormal(c, h.normalAxis)
}

// intersectLeaf applies the filter of c and the exact float64 slab test to the candidate leaf ref.
func (p *Phase) intersectLeaf(c *broad.Cast, ref nodeRef) compactHit {
	view := &p.queryState.rayView
	leafProxy := view.getProxy(ref)
	var layer broad.Layer
	if c.Ignore != 0 { // otherwise the load, a likely cache miss, is unnecessary
		layer = p.filters[leafProxy.slot].Layer
	}
	if !c.CanHit(int(leafProxy.id), layer) {
		return noHit
	}
	i := boxIndex(ref.leaf())
	n := &view.levels[0][ref.tree()][i.node()]
	lane := i.lane()
	var box geom.AABB
	box.Min[0], box.Min[1], box.Min[2] = n.min[0][lane], n.min[1][lane], n.min[2][lane]
	box.Max[0], box.Max[1], box.Max[2] = n.max[0][lane], n.max[1][lane], n.max[2][lane]
	tNear, tFar, axis := c.ComputeHitInterval(&box)
	if tNear > tFar {
		return noHit
	}
	return compactHit{time: tNear, id: leafProxy.id, normalAxis: axis}
}
