package brute

import (
	"slices"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
)

// Filtered is the oracle for boxes that have a [broad.Filter]. It finds every
// overlapping pair, and then removes the pairs that the filters exclude.
type Filtered struct {
	Phase
	filters map[int]broad.Filter // the collision filters, keyed by box id
}

// NewFiltered returns an empty Filtered.
func NewFiltered() *Filtered { return &Filtered{filters: map[int]broad.Filter{}} }

// SetFilter sets the collision filter of id to f.
func (p *Filtered) SetFilter(id int, f broad.Filter) error {
	if err := p.CheckFilter(id, f); err != nil {
		return err
	}
	p.filters[id] = f
	return nil
}

// Remove deletes the box and the filter of id, and frees id for reuse.
func (p *Filtered) Remove(id int) error {
	delete(p.filters, id)
	return p.Phase.Remove(id)
}

// Pairs appends every overlapping pair that the filters allow to dst.
func (p *Filtered) Pairs(dst []geom.Pair) []geom.Pair {
	isFilteredOut := func(pair geom.Pair) bool { return !p.filters[pair.A].Allows(p.filters[pair.B]) }
	return append(dst, slices.DeleteFunc(p.Phase.Pairs(nil), isFilteredOut)...)
}

// AllHits is [Phase.AllHits] with each box on the layer of its filter.
func (p *Filtered) AllHits(c broad.Cast, dst []broad.Hit) ([]broad.Hit, error) {
	return p.appendHits(c, p.filters, dst)
}

// FirstHit returns the closest hit of c among the boxes whose layers are not in
// c.Ignore, or [broad.NoHit].
func (p *Filtered) FirstHit(c broad.Cast) (broad.Hit, error) {
	return selectFirstHit(p.AllHits(c, nil))
}
