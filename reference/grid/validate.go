package grid

import (
	"errors"
	"fmt"
	"slices"
)

// Validate checks the invariants of a built grid:
//
//	Entries is strictly ascending;
//	each object has one home entry, and one entry for each type in its Touches;
//	Cells lists exactly the runs that can contain a candidate pair.
func (g *Grid) Validate() error { return g.validate(CollisionCell.hasPairWithHome) }

func (g *Grid) validate(isCollisionCell func(CollisionCell) bool) error {
	if err := g.validateEntries(); err != nil {
		return err
	}
	var expected [Types][]CollisionCell
	for start := 0; start < len(g.Entries); {
		c := g.scanRun(start)
		t := g.Entries[start].Hash().Type()
		if isCollisionCell(c) {
			expected[t] = append(expected[t], c)
		}
		start += len(g.Run(c))
	}
	if !slices.EqualFunc(g.Cells[:], expected[:], slices.Equal) {
		return errors.New("the collision cells in Cells do not match the runs in Entries")
	}
	return nil
}

func (g *Grid) validateEntries() error {
	seenTypes := make([]uint8, len(g.Controls))
	for i, e := range g.Entries {
		object := e.Object()
		t := e.Hash().Type()
		switch {
		case i > 0 && g.Entries[i-1] >= e:
			return fmt.Errorf("entry %d, %v, is out of order", i, e)
		case object >= len(seenTypes):
			return fmt.Errorf("entry %d, %v, has an object index out of range", i, e)
		case seenTypes[object]&(1<<t) != 0:
			return fmt.Errorf("object %d is in two cells of type %d", object, t)
		case e.Phantom() == (t == g.Controls[object].Home):
			return fmt.Errorf("entry %d, %v, is inconsistent with its object's home type", i, e)
		}
		seenTypes[object] |= 1 << t
	}
	for object, c := range g.Controls {
		if seenTypes[object] != c.Touches {
			return fmt.Errorf("object %d has entries of types %08b, but control bits %08b", object, seenTypes[object], c.Touches)
		}
	}
	return nil
}

// Validate checks the table. If the grids are not stale, it also checks that each
// level is valid and that the levels contain every box.
func (p *Phase) Validate() error {
	if err := p.Table().Validate(); err != nil || p.isStale() {
		return err
	}
	boxCount := 0
	for _, l := range p.levels {
		if err := l.Validate(); err != nil {
			return fmt.Errorf("level with cell size %g: %w", l.Edge, err)
		}
		boxCount += len(l.Controls)
	}
	if boxCount != p.Table().Len() {
		return fmt.Errorf("the levels contain %d boxes, expected %d", boxCount, p.Table().Len())
	}
	return nil
}
