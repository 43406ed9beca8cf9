// Package scene generates the course's test scenes: six labelled boxes for worked
// examples, and seeded random scenes of any size with moving boxes.
package scene

import (
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
)

// Scene is a recorded sequence of frames. Frames[f][id] is box id in frame f.
// There is at least one frame, and all frames have the same length.
type Scene struct {
	Name   string
	Frames [][]geom.AABB
}

// Still returns a static scene, whose only frame is boxes.
func Still(name string, boxes []geom.AABB) Scene { return Scene{name, [][]geom.AABB{boxes}} }

// Len returns the number of boxes.
func (s Scene) Len() int { return len(s.Frames[0]) }

// Moved returns the ids of the boxes that differ between frames f−1 and f.
func (s Scene) Moved(f int) []int {
	var ids []int
	for id, box := range s.Frames[f] {
		if box != s.Frames[f-1][id] {
			ids = append(ids, id)
		}
	}
	return ids
}

// Play replays frames 0 to last on the empty structure p, as a game loop would: it
// updates the boxes that moved, then calls Pairs. It returns the pairs of frame
// last.
func (s Scene) Play(p broad.Phase, last int) ([]geom.Pair, error) {
	if err := broad.Load(p, s.Frames[0]); err != nil {
		return nil, err
	}
	pairs := p.Pairs(nil)
	for f := 1; f <= last; f++ {
		if err := broad.Move(p, s.Frames[f], s.Moved(f)); err != nil {
			return nil, err
		}
		pairs = p.Pairs(pairs[:0])
	}
	return pairs, nil
}
