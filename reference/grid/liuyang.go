package grid

import (
	"fmt"

	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

// LiuYang is the paper's sort-based parallel uniform grid, without additions. A box
// is inserted, at its actual size, into every cell that it overlaps (§3.1.2), and all
// pairs in a cell are tested (§1.3.3). Two overlapping boxes share a point, and thus
// a cell, so there are no false negatives for any shape.
//
// A pair that shares several cells is tested in each. The paper does not specify
// which cell reports the pair. Here it is [LiuYang.Owner].
//
// The arrays, Compact and Sort are those of [Grid]. The methods below replace the
// ones that apply Le Grand's rules.
type LiuYang struct {
	Grid
	boxes []geom.AABB // the argument of the last Fill, not copied
}

// CellFactor is the ratio of the cell size to the width of the widest box. The
// paper's value is missing from our copy (§1.3.2), so this is Le Grand's. Every
// factor of at least 1 finds the same pairs.
const CellFactor = 1.5

// Widest returns the minimum valid cell size: the longest edge in boxes, plus an
// epsilon for rounding error.
func Widest(boxes []geom.AABB) (cellSize float64) {
	for i := range boxes {
		cellSize = max(cellSize, 2*computePaddedRadius(&boxes[i]))
	}
	return cellSize
}

// NewLiuYang returns an empty grid with cells of edge length cellSize and up to
// workerCount workers. No box may be wider than cellSize.
func NewLiuYang(cellSize float64, workerCount int) *LiuYang {
	return &LiuYang{Grid: Grid{Edge: cellSize, MaxWorkers: workerCount}}
}

// Build runs Fill, Compact, Sort and FindCells, at the cost of [Grid.Build].
// The caller must not modify boxes until the passes have finished.
func (g *LiuYang) Build(boxes []geom.AABB) error {
	if err := g.Fill(boxes); err != nil {
		return err
	}
	g.Compact()
	g.Sort()
	g.FindCells()
	return nil
}

// Fill writes the slots of each box: its home cell, and a phantom entry for every
// other cell that it overlaps (§3.1.2). After an error the grid is empty.
func (g *LiuYang) Fill(boxes []geom.AABB) error {
	g.boxes = boxes
	if err := checkBoxes(boxes); err != nil {
		g.reset(0)
		return err
	}
	return g.fillSlotsInParallel(len(boxes), func(object int) error {
		box := &boxes[object]
		home := CellOf(computeCentre(box), g.Edge)
		first := CellOf(newPoint(box.Min), g.Edge)
		last := CellOf(newPoint(box.Max), g.Edge)
		if !isValidCellRange(home, first, last) {
			return fmt.Errorf("%w: box %d is wider than Edge (%g); use Widest", ErrCellSize, object, g.Edge)
		}
		g.writeSlots(object, home, first, last, func(Cell) bool { return true })
		return nil
	})
}

// FindCells lists the runs of at least two entries, home or phantom.
// It costs O(m) for m entries.
func (g *LiuYang) FindCells() { g.findCells(CollisionCell.hasPair) }

// Candidates calls visit for every pair of objects in c. It returns their count,
// k(k−1)/2 for k entries.
func (g *LiuYang) Candidates(c CollisionCell, visit func(a, b int)) (count int) {
	run := g.Run(c)
	for i, first := range run {
		for _, second := range run[i+1:] {
			visit(first.Object(), second.Object())
			count++
		}
	}
	return count
}

// Owner deduplicates pairs by the reference point method. It returns the cell that
// reports boxes a and b: the one that contains the minimum corner of their
// intersection. Both boxes have an entry in that cell.
func (g *LiuYang) Owner(a, b int) Cell {
	corner := g.boxes[a].Min.Max(g.boxes[b].Min)
	return CellOf(newPoint(corner), g.Edge)
}

// Pass searches all cells of type t concurrently (§1.3.3). It appends to dst the
// pairs for which test returns true and whose owner is the searched cell.
//
// As in [Grid.Pass], test may modify objects a and b without a lock. However, it is
// called once for each cell that a and b share.
func (g *LiuYang) Pass(t Type, test func(a, b int) bool, dst []geom.Pair) []geom.Pair {
	return g.runPass(t, dst, func(c CollisionCell, out *workerOutput) {
		g.Candidates(c, func(a, b int) {
			hit := test(a, b)
			if hit && g.Owner(a, b).Type() != t {
				out.testCount++
				g.Report(trace.Step{Kind: NotOwned, A: a, B: b, Place: int(t)})
				return
			}
			out.recordTest(&g.Meter, a, b, hit)
		})
	})
}

// Pairs runs [LiuYang.Pass] for each cell type, and so appends each pair to dst once.
func (g *LiuYang) Pairs(test func(a, b int) bool, dst []geom.Pair) []geom.Pair {
	for t := range Type(Types) {
		dst = g.Pass(t, test, dst)
	}
	return dst
}

// Validate is [Grid.Validate], where every run of at least two entries is a collision cell.
func (g *LiuYang) Validate() error { return g.validate(CollisionCell.hasPair) }
