package grid

import (
	"fmt"

	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

// Serial is a single-threaded uniform grid, the course's reading of §1.2. A hash map
// stores, for each cell, a linked list of the boxes whose centres it contains. Cells
// are wider than any box, so overlapping boxes are in the same cell or in adjacent
// cells. The zero Serial is ready for use.
type Serial struct {
	trace.Meter
	Edge float64 // the cell size in the last call of Pairs; read-only

	listHeads   map[Cell]int // the index of the box most recently inserted into each cell
	nextIndices []int        // for each box, the next index in its list, or trace.None
}

// Pairs appends the overlapping pairs of boxes to dst, as indices. Each box is tested
// against its 3×3×3 neighbourhood of cells before it is inserted, so each pair is
// tested once. The cost is O(n) for uniformly distributed boxes of similar size, and
// O(n²) if one huge box enlarges the cells.
func (s *Serial) Pairs(boxes []geom.AABB, dst []geom.Pair) ([]geom.Pair, error) {
	if err := s.reset(boxes); err != nil {
		return dst, err
	}
	for i := range boxes {
		home := CellOf(computeCentre(&boxes[i]), s.Edge)
		for n := range int64(27) {
			s.Count.Visits++
			dx, dy, dz := n%3-1, n/3%3-1, n/9-1 // the base-3 digits of n, each minus 1
			neighbour := Cell{home[geom.X] + dx, home[geom.Y] + dy, home[geom.Z] + dz}
			for j := s.getListHead(neighbour); j != trace.None; j = s.nextIndices[j] {
				if s.Test(j, i, &boxes[j], &boxes[i]) {
					dst = append(dst, geom.MakePair(j, i))
				}
			}
		}
		s.nextIndices = append(s.nextIndices, s.getListHead(home))
		s.listHeads[home] = i
	}
	return dst, nil
}

// reset validates boxes, empties the lists, and sets the cell size from the widest box.
func (s *Serial) reset(boxes []geom.AABB) error {
	if err := checkBoxes(boxes); err != nil {
		return err
	}
	if s.listHeads == nil {
		s.listHeads = map[Cell]int{}
	}
	clear(s.listHeads)
	s.Edge = Widest(boxes)
	s.nextIndices = s.nextIndices[:0]
	return nil
}

func checkBoxes(boxes []geom.AABB) error {
	for i := range boxes {
		if err := boxes[i].Check(); err != nil {
			return fmt.Errorf("box %d: %w", i, err)
		}
	}
	return nil
}

func (s *Serial) getListHead(c Cell) int {
	if i, ok := s.listHeads[c]; ok {
		return i
	}
	return trace.None
}
