package fast

import "example.com/broadphase/reference/geom"

// Query is an AABB overlap query: it appends to dst the id of every box that overlaps box,
// regardless of filters. To exclude layers, call [Phase.AllHits] with a box that does not move.
func (p *Phase) Query(box geom.AABB, dst []int) ([]int, error) {
	if err := box.Check(); err != nil {
		return dst, err
	}
	start := len(dst)
	q := p.beginQuery(readyForBoxQueries)
	q.queryNode[0].setBox(0, &box)
	for _, t := range p.trees {
		if t.proxyCount == 0 {
			continue
		}
		q.traverse(t.getVirtualRoot().getChildLevel(), zeroIndices[:1], 0, func(leaves []boxIndex) {
			for _, leaf := range leaves {
				dst = append(dst, int(t.proxies[leaf].id))
			}
		})
	}
	q.endQuery(1, len(dst)-start)
	for _, id := range dst[start:] {
		p.reportHit(id)
	}
	return dst, nil
}

// A boxQuery is the state of the traversal of a tree with one AABB.
type boxQuery struct {
	queryNode [1]node          // the query AABB is box 0 of this one-node level
	stack     []*overlapBuffer // the traversal buffers, indexed by level height
	testCount int              // the number of node tests
}

// zeroIndices is a read-only batch in which every index is box 0.
var zeroIndices [batchSize]boxIndex

// traverse tests the query AABB against the children of parents, which are on level l, and
// recurses down to targetHeight. It calls visitHits with each batch of overlapping boxes at that height.
func (q *boxQuery) traverse(l levelRef, parents []boxIndex, targetHeight int, visitHits func([]boxIndex)) {
	out := q.getBuffer(l.height)
	for len(parents) > 0 {
		n := min(len(parents), batchSize)
		count := findOverlaps(q.queryNode[:], l.getNodes(), zeroIndices[:n], parents[:n], allLanes, out)
		q.testCount += n
		parents = parents[n:]
		if l.height > targetHeight {
			q.traverse(l.getChildLevel(), out.indicesB[:count], targetHeight, visitHits)
		} else {
			visitHits(out.indicesB[:count])
		}
	}
}

// getBuffer returns the overlap buffer for the level at height, and allocates it on first use.
func (q *boxQuery) getBuffer(height int) *overlapBuffer {
	for len(q.stack) <= height {
		q.stack = append(q.stack, new(overlapBuffer))
	}
	return q.stack[height]
}
