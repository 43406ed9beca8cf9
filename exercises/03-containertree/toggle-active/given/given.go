// Package given defines the types that the answer and the cases of toggle-active share.
package given

import (
	"fmt"
	"slices"
)

// An Entity is an entity without its box: only the active flag.
type Entity struct{ Active bool }

// A Container is an interval list container without the intervals.
type Container struct {
	entries      []entry
	numActives   int
	removalCount int
}

type entry struct {
	entity *Entity
	isCopy bool
}

// Insert adds e, and increments the active count if e.Active is true.
func (c *Container) Insert(e *Entity, isCopy bool) {
	c.entries = append(c.entries, entry{e, isCopy})
	if e.Active {
		c.numActives++
	}
}

// Remove deletes e if c contains it, and then decrements the active count if e.Active is true.
func (c *Container) Remove(e *Entity) {
	if i := slices.IndexFunc(c.entries, func(x entry) bool { return x.entity == e }); i >= 0 {
		c.entries, c.removalCount = slices.Delete(c.entries, i, i+1), c.removalCount+1
		if e.Active {
			c.numActives--
		}
	}
}

// ChangeNumActives increments the active count if up is true, and otherwise decrements it.
func (c *Container) ChangeNumActives(up bool) {
	c.numActives += map[bool]int{true: +1, false: -1}[up]
}

// Removals returns the number of entries that Remove has deleted.
func (c *Container) Removals() int { return c.removalCount }

// String formats the entries and the active count, as in "[entity copy], 1 active".
func (c *Container) String() string {
	var words []string
	for _, x := range c.entries {
		words = append(words, map[bool]string{true: "copy", false: "entity"}[x.isCopy])
	}
	return fmt.Sprintf("%v, %d active", words, c.numActives)
}
