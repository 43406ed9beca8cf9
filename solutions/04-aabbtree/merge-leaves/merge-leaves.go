package mergeleaves

import "example.com/broadphase/reference/aabbtree"

// Merge adds objects to the leaf spot. If they do not fit, spot becomes the parent of two leaves.
func Merge(t *aabbtree.Tree, spot int32, objects aabbtree.Indices) {
	if spotObjects := *t.Block(spot); spotObjects.Count+objects.Count <= aabbtree.LeafSize {
		for _, i := range objects.List() {
			t.Block(spot).Add(i)
			t.LeafOf[i] = spot
		}
	} else {
		t.FreeBlock(t.Nodes[spot].Block)
		child := t.NewPair(spot)
		t.Nodes[spot].Child, t.Nodes[spot].Block = child, aabbtree.None
		t.MakeLeaf(child, spotObjects)
		t.MakeLeaf(child+1, objects)
	}
	t.Refit(spot)
}
