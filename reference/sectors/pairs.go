package sectors

// VisitPairs calls visit once for each pair of nodes in the same list k (Sectors
// S7, steps 5 and 6). Lists of n₀ … n₇ nodes cause Σ nₖ(nₖ−1)/2 calls: about an
// eighth of brute force at best, and still O(n²).
func (g *CameraAlignedCollisionGrid) VisitPairs(visit func(a, b *CollisionObject, k int)) {
	for k := range NumCollisionAreas {
		if g.beginSector(k) {
			g.visitList(k, visit)
		}
	}
}

// beginSector reports whether list k has at least two nodes, and traces the result.
func (g *CameraAlignedCollisionGrid) beginSector(k int) bool {
	if g.NumObjects[k] < 2 {
		g.reportStep(SkipSector, k)
		return false
	}
	g.reportStep(EnterSector, k)
	return true
}

// visitList is the nested all-pairs loop over linked list k (Sectors S8): first is
// node i, and second is node j. As in the article, the loops end on the count, not
// on nil. The article's nil checks are omitted, since a correct count makes them redundant.
func (g *CameraAlignedCollisionGrid) visitList(k int, visit func(a, b *CollisionObject, k int)) {
	n := g.NumObjects[k]
	first := g.Head[k]
	for i := range n {
		second := first.Next
		for j := i + 1; j < n; j++ {
			visit(first, second, k)
			second = second.Next
		}
		first = first.Next
	}
}
