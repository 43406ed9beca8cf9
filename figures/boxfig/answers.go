package boxfig

import (
	"fmt"
	"slices"
	"strings"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// Watch animates the overlap tests that allPairs, an answer to the exercise all-pairs, performs, in
// call order. The last step highlights the pairs on which its result differs from the oracle's.
func Watch(boxes []geom.AABB, allPairs func(n int, overlap func(i, j int) bool) []geom.Pair) *figures.Player {
	player := figures.NewPlayer("Your AllPairs")
	var tested, found []geom.Pair
	var diff figures.PairDiff // empty until the last step
	testCount := 0
	addStep := func(caption string, focus ...int) {
		matrix := figures.PairMatrix(len(boxes)).Pairs(tested, figures.Tested).Pairs(found, figures.Found).MarkDiff(diff)
		topView := figures.Above(boxes).Size(360, 300).Pairs(found, figures.Found).Pairs(diff.ListWrongPairs(len(boxes)), figures.Missed).Mark(figures.Focus, focus...)
		player.Add(figures.Beside(topView, matrix), caption, figures.Count("tests", testCount))
	}
	pairs := allPairs(len(boxes), func(i, j int) bool {
		pair, overlaps := geom.MakePair(i, j), geom.Overlap(boxes[i], boxes[j])
		label, _ := describeOverlap(overlaps)
		caption := fmt.Sprintf("%s against %s: %s.", scene.Letter(i), scene.Letter(j), label)
		switch {
		case i == j:
			caption += " A box always meets itself."
		case slices.Contains(tested, pair):
			caption += " This pair has been tested before."
		case overlaps:
			found = append(found, pair)
			fallthrough
		default:
			tested = append(tested, pair)
		}
		testCount++
		addStep(caption, i, j)
		return overlaps
	})
	if testCount == 0 && len(pairs) == 0 {
		addStep("It asks for no test yet. Solve the exercise, then run this cell again.")
		return player
	}
	diff = figures.CheckPairs(pairs, boxes)
	addStep(strings.TrimSpace(fmt.Sprintf("It returns %v. %s", scene.Spell(pairs), diff.Describe(figures.ListBoxNames(len(boxes))...))))
	return player
}
