package enginefig

import (
	"fmt"
	"slices"

	"example.com/broadphase/figures"
	"example.com/broadphase/figures/treefig"
	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/engines"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// Trees tabulates the mean operation counts of BVH insertion by volume and by surface area (SAH), on
// scenes of n boxes. It also lists the mean cost of an overlap query in both trees and in a tree built
// top-down.
func Trees(n int) *figures.Tabular {
	table := figures.Table([]string{"scene", "insert, volume", "insert, area", "search, volume", "search, area", "search, built"}, nil)
	formatMean := func(work int) string { return fmt.Sprintf("%.0f", float64(work)/float64(n)) }
	addRow := func(name string, boxes []geom.AABB) {
		byVolume, byArea := treefig.Grow(boxes, aabbtree.ByVolume), new(engines.Tree).Grow(boxes)
		built, err := aabbtree.Build(boxes)
		panicOnError(err)
		volumeInsert, areaInsert := byVolume.Work().Total(), byArea.Work().Total()
		for _, box := range boxes {
			byArea.Search(box, func(*engines.Node) {})
		}
		table.Row(name, formatMean(volumeInsert), formatMean(areaInsert),
			formatMean(countQueryWork(byVolume, boxes)), formatMean(byArea.Work().Total()-areaInsert), formatMean(countQueryWork(built, boxes)))
	}
	addRow("uniform", scene.Boxes(scene.Uniform, n, 1))
	addRow("level", scene.Boxes(scene.Level, n, 1))
	addRow("sorted row", treefig.Row(n, 1))
	return table.Title("Counted work for each of " + figures.Commas(n) + " boxes")
}

// countQueryWork queries t with each of boxes, and returns the total operation count.
func countQueryWork(t *aabbtree.Tree, boxes []geom.AABB) int {
	before := t.Work()
	for _, box := range boxes {
		_, err := t.Query(box, nil)
		panicOnError(err)
	}
	return t.Work().Since(before).Total()
}

// Filtering charts the operation counts of two kinds of collision filtering on boxes and filters:
// filtering the pairs of one tree, and [engines.FilteredPairs]. It panics if their pairs differ.
func Filtering(boxes []geom.AABB, filters []broad.Filter) *figures.BarChart {
	early, earlyWork, err := engines.FilteredPairs(boxes, filters)
	panicOnError(err)
	singleTree := engines.NewMortonTree(engines.MaxBits)
	panicOnError(broad.Load(singleTree, boxes))
	late := slices.DeleteFunc(singleTree.Pairs(nil), func(p geom.Pair) bool { return !filters[p.A].Allows(filters[p.B]) })
	if missing, extra := geom.DiffPairs(early, late); len(missing)+len(extra) > 0 {
		panic(fmt.Errorf("enginefig.Filtering: engines.FilteredPairs has %d missing and %d extra pairs", len(missing), len(extra)))
	}
	makeSeries := func(late, early int) []float64 { return figures.Floats([]int{late, early}) }
	return figures.NewBars("counted work", "one tree, then filter", "a tree for each layer").
		Series("sorting", makeSeries(singleTree.Work().Comparisons, earlyWork.Comparisons)).Colour(figures.Muted).
		Series("visits", makeSeries(singleTree.Work().Visits, earlyWork.Visits)).Colour(figures.Structure).
		Series("tests", makeSeries(singleTree.Work().Tests, earlyWork.Tests)).Colour(figures.Tested)
}
