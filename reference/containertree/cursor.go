package containertree

import (
	"errors"
	"math"
)

// Errors for search calls in the wrong state. The document logs a warning instead.
var (
	ErrSearchOpen = errors.New("a search is still open: read it to its end, or call CloseSearch")
	ErrNoSearch   = errors.New("no search is open: call InitSearch first")
)

// A searchCursor is the iterator state of a container. A container has only one.
type searchCursor struct {
	isOpen        bool
	position      *listLink // the next link to examine in the x list
	skipsInactive bool      // skip inactive entities
	skipsCopies   bool      // skip copies
	maxStart      float32   // the search ends at the first interval with a greater Start
}

// InitSearch starts an iteration over the container in O(1) (Bader §3.2.9).
// If a search is already open, it is unchanged and ErrSearchOpen is returned.
func (c *IntervalListContainer) InitSearch(onlyActive, skipCopies bool) error {
	if c.cursor.isOpen {
		return ErrSearchOpen
	}
	c.openCursor(onlyActive, skipCopies)
	return nil
}

func (c *IntervalListContainer) openCursor(onlyActive, skipCopies bool) {
	c.cursor = searchCursor{
		isOpen:        true,
		position:      c.xList().first(),
		skipsInactive: onlyActive,
		skipsCopies:   skipCopies,
		maxStart:      math.MaxFloat32,
	}
}

// GetNextEntity returns the next result of the open search, in x order (§3.2.10).
// After the last result it closes the search and returns nil. It costs O(1) for
// each entity that is skipped or returned.
func (c *IntervalListContainer) GetNextEntity() (*Entity, error) {
	if !c.cursor.isOpen {
		return nil, ErrNoSearch
	}
	return c.advanceCursor(), nil
}

func (c *IntervalListContainer) advanceCursor() *Entity {
	s := &c.cursor
	for s.isOpen && s.position != c.xList().end() && s.position.Start <= s.maxStart {
		current := s.position
		s.position = current.next
		c.Count.Visits++
		isSkipped := (s.skipsInactive && !current.Entity.isActive) || (s.skipsCopies && current.MultipleQuads)
		if !isSkipped {
			return current.Entity
		}
	}
	c.CloseSearch()
	return nil
}

// CloseSearch closes the open search, if any (§3.2.11).
func (c *IntervalListContainer) CloseSearch() { c.cursor = searchCursor{} }
