package brute

import (
	"slices"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/trace"
)

// AllHits appends every hit of c to dst, sorted by time of impact. Every box is on
// layer 0. It makes n tests.
func (p *Phase) AllHits(c broad.Cast, dst []broad.Hit) ([]broad.Hit, error) {
	return p.appendHits(c, nil, dst)
}

// FirstHit returns the closest hit of c, or [broad.NoHit].
func (p *Phase) FirstHit(c broad.Cast) (broad.Hit, error) { return selectFirstHit(p.AllHits(c, nil)) }

func (p *Phase) appendHits(c broad.Cast, filters map[int]broad.Filter, dst []broad.Hit) ([]broad.Hit, error) {
	if err := c.Check(); err != nil {
		return dst, err
	}
	start := len(dst)
	for slot, id := range p.IDs {
		hit := c.Hit(id, &p.Boxes[slot])
		p.Tested(id, trace.None, hit.Found())
		if hit.Found() && c.CanHit(id, filters[id].Layer) {
			dst = append(dst, hit)
		}
	}
	slices.SortFunc(dst[start:], broad.Hit.Compare)
	return dst, nil
}

func selectFirstHit(hits []broad.Hit, err error) (broad.Hit, error) {
	if len(hits) == 0 {
		return broad.NoHit(), err
	}
	return hits[0], nil
}
