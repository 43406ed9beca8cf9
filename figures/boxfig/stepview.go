package boxfig

import (
	"slices"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// PairLoopView returns a view for [figures.StepThrough] of [brute.Phase.Pairs] on p. It labels the slots i
// and j, and fills the pair matrix with the pairs that the loops have visited.
func PairLoopView(p *brute.Phase) figures.View {
	var visited, found []geom.Pair
	return figures.NewView(func(scope *figures.Scope) figures.Figure {
		var names []string
		for _, id := range p.IDs {
			names = append(names, scene.Letter(id))
		}
		slots := figures.NewCells().Row("slots", names...).Indexed().Variables(scope.Labels("i", "j"))
		if dst, ok := scope.Value("dst").([]geom.Pair); ok {
			found = dst
		}
		matrix := figures.PairMatrix(len(p.Boxes)).Pairs(visited, figures.Tested)
		i, _ := scope.Int("i")
		if j, ok := scope.Int("j"); ok && j < len(p.Boxes) {
			visited = append(visited, geom.MakePair(i, j))
			matrix.Pair(i, j, figures.Focus)
		}
		return figures.Stack(slots, matrix.Pairs(convertToSlots(p, found), figures.Found).
			Legend(figures.Focus, "i and j").Legend(figures.Tested, "apart").Legend(figures.Found, "in dst"))
	})
}

// convertToSlots replaces the ids in pairs with their slots in p, and omits pairs with an unknown id.
func convertToSlots(p *brute.Phase, pairs []geom.Pair) (slotPairs []geom.Pair) {
	for _, pair := range pairs {
		if a, b := slices.Index(p.IDs, pair.A), slices.Index(p.IDs, pair.B); a >= 0 && b >= 0 {
			slotPairs = append(slotPairs, geom.MakePair(a, b))
		}
	}
	return slotPairs
}
