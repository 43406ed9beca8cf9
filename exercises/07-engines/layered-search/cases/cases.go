// Package cases defines the test cases of the exercise layered-search.
package cases

import (
	"fmt"
	"math"
	"slices"

	"example.com/broadphase/exercises/07-engines/layered-search/given"
	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/aliascase"
	"example.com/broadphase/internal/harness/nodecase"
	"example.com/broadphase/reference/engines"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// rows are the fixed cases. In a tree, a letter is a leaf and (A B) is an inner node with the children
// A and B. leaves lists A, B, C and so on, whose ids are 0, 1, 2. A leaf or a query is
// {box, Layers, Mask}. The expected ids may be in any order.
var rows = []struct {
	name     string
	tree     string
	leaves   []filteredBox
	query    filteredBox
	expected []int
}{
	{"each must be in the other's mask", "(A B)", twoLayers, filteredBox{region, 0b01, 0b10}, []int{1}},
	{"each must be in the other's mask", "(A B)", twoLayers, filteredBox{region, 0b10, 0b10}, nil},
	{"each must be in the other's mask", "(A B)", twoLayers, filteredBox{region, 0b01, 0b01}, []int{0}},
	{"one shared bit is enough, and the boxes must touch", "((A D) (B C))", severalBits, filteredBox{region, 0b1100, 0b0010}, []int{0, 1}},
	{"one shared bit is enough, and the boxes must touch", "((A D) (B C))", severalBits, filteredBox{geom.Box(-1e30, 1, 1, 9, 1, 1), 0b1100, 0b0010}, []int{0, 1}},
	{"the top layer, and filters with no bits", "((A B) C)", extremeBits, filteredBox{region, allBits, allBits}, []int{0}},
	{"the top layer, and filters with no bits", "((A B) C)", extremeBits, filteredBox{region, 0, allBits}, nil},
	{"the top layer, and filters with no bits", "((A B) C)", extremeBits, filteredBox{region, allBits, 0}, nil},
	{"a node may accept a search that none of its leaves does", "((A B) C)", crossedBits, filteredBox{region, 0b01, 0b01}, []int{2}},
	{"random filters, far from the origin", "A", twoLayers[:1], filteredBox{region, 0b01, 0b01}, []int{0}},
	{"random filters, far from the origin", "A", twoLayers[:1], filteredBox{region, 0b10, 0b01}, nil},
}

const allBits = math.MaxUint32

var (
	region = geom.Box(0, 0, 0, 9, 1, 1)

	twoLayers   = []filteredBox{{newCube(0), 0b01, 0b01}, {newCube(2), 0b10, 0b01}}
	severalBits = []filteredBox{{newCube(0), 0b0011, 0b0110}, {newCube(9), 0b0110, 0b0101}, {newCube(11), 0b0110, 0b0101}, {newCube(4), 0b1000, 0b0100}}
	extremeBits = []filteredBox{{newCube(0), 1 << 31, 1 << 31}, {newCube(2), 0, allBits}, {newCube(4), allBits, 0}}
	crossedBits = []filteredBox{{newCube(0), 0b01, 0b10}, {newCube(1), 0b10, 0b01}, {newCube(7), 0b01, 0b01}}
)

// newCube returns the unit cube whose Min is (x, 0, 0).
func newCube(x float32) geom.AABB { return geom.Box(x, 0, 0, x+1, 1, 1) }

// A filteredBox is a leaf or a query.
type filteredBox struct {
	box          geom.AABB
	layers, mask uint32
}

func (o filteredBox) getFilter() given.Filter { return given.Filter{Layers: o.layers, Mask: o.mask} }

func (o filteredBox) String() string {
	return fmt.Sprintf("%v, layers %#b, mask %#b", o.box, o.layers, o.mask)
}

// A filteredBoxList formats one object per line.
type filteredBoxList []filteredBox

func (objects filteredBoxList) String() string {
	return harness.FormatBoxList(len(objects), func(id int) string { return fmt.Sprintf("%d (%s): %v", id, scene.Letter(id), objects[id]) })
}

// An answerFuncs stores the functions under test.
type answerFuncs struct {
	summarise func(n *given.Node)
	search    func(n *given.Node, box geom.AABB, filter given.Filter) []int
}

// Table returns the fixed cases, then the random case and the budget cases. Each case
// has a search with a non-empty result.
func Table(summarise func(n *given.Node), search func(n *given.Node, box geom.AABB, filter given.Filter) []int) []harness.Case {
	a := answerFuncs{summarise, search}
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			root := convertTree(nodecase.Parse(row.tree, listBoxes(row.leaves)), given.Filter{})
			a.checkSummarise(t, root, row.leaves)
			a.checkSearch(t, root, row.leaves, row.query, row.expected)
		})
	}
	cases = harness.AppendRow(cases, "random filters, far from the origin", func(t *harness.T) {
		a.checkRandomTrees(t)
		a.checkDeepTrees(t)
	})
	const cpuLimit = 2 * harness.DefaultCPU
	return append(cases,
		harness.Case{Name: "a small search in a crowd is cheap", CPU: cpuLimit, Run: func(t *harness.T) {
			leaves := generateLargeScene()
			a.checkBudget(t, leaves, filteredBox{leaves[3000].box, allBits, allBits})
		}},
		harness.Case{Name: "a search for a rare layer is cheap", CPU: cpuLimit, Run: func(t *harness.T) {
			leaves := generateLargeScene()
			a.checkBudget(t, leaves, filteredBox{geom.Bounds(listBoxes(leaves)), allBits, 0b10})
		}},
		harness.Case{Name: "a search that few objects accept is cheap", CPU: cpuLimit, Run: func(t *harness.T) {
			leaves := generateLargeScene()
			a.checkBudget(t, leaves, filteredBox{geom.Bounds(listBoxes(leaves)), 0b10, allBits})
		}})
}

// checkRandomTrees summarises each tree twice: with random filters, and after the last leaf's filter
// has changed.
func (a answerFuncs) checkRandomTrees(t *harness.T) {
	rng := t.Rand()
	generateBits := func() uint32 { return rng.Uint32() & rng.Uint32() & 0x80010103 }
	var leaves []filteredBox
	for _, box := range nodecase.Boxes(rng, 300, geom.V(-5000.1, 70.7, 9000.3)) {
		leaves = append(leaves, filteredBox{box, generateBits(), generateBits()})
	}
	for range 20 {
		query := filteredBox{engines.Fatten(leaves[rng.IntN(len(leaves))].box, 5.3), ^generateBits(), ^generateBits()}
		harness.Shrink(t, leaves, func(leaves []filteredBox) {
			if len(leaves) == 0 {
				return
			}
			root := convertTree(new(engines.Tree).Grow(listBoxes(leaves)).Root, given.Filter{})
			a.checkSummarise(t, root, leaves)
			a.checkSearch(t, root, leaves, query, findMatches(leaves, query))

			const unusedLayer = 1 << 20
			lastID := len(leaves) - 1
			changed := filteredBox{leaves[lastID].box, unusedLayer, unusedLayer}
			leaves = append(slices.Clone(leaves[:lastID]), changed)
			a.checkSummarise(t, root, leaves)
			a.checkSearch(t, root, leaves, changed, []int{lastID})
		})
	}
}

// checkDeepTrees searches degenerate trees for all their leaves.
func (a answerFuncs) checkDeepTrees(t *harness.T) {
	leaves := slices.Repeat([]filteredBox{{newCube(0), 1, 1}}, harness.Crowd)
	for leafSide := range 2 {
		harness.Shorten(t, leaves, func(leaves []filteredBox) {
			root := convertTree(nodecase.BuildChain(listBoxes(leaves), leafSide), given.Filter{})
			a.checkSummarise(t, root, leaves)
			a.checkSearch(t, root, leaves, leaves[0], findMatches(leaves, leaves[0]))
		})
	}
}

// generateLargeScene returns 4,000 objects. Four are in the layer 0b10, and four others have that mask.
func generateLargeScene() (leaves []filteredBox) {
	for _, box := range scene.Boxes(scene.Uniform, 4000, 1) {
		leaves = append(leaves, filteredBox{box, 0b01, 0b01})
	}
	for id := 300; id < len(leaves); id += 1000 {
		leaves[id].layers = 0b10
		leaves[id+1].mask = 0b10
	}
	return leaves
}

// checkBudget starts with every bit set in the inner nodes, so Summarise must clear stale bits.
func (a answerFuncs) checkBudget(t *harness.T, leaves []filteredBox, query filteredBox) {
	root := convertTree(new(engines.Tree).Grow(listBoxes(leaves)).Root, given.Filter{Layers: allBits, Mask: allBits})
	a.checkSummarise(t, root, leaves)
	cost := t.Cost(func() { a.checkSearch(t, root, leaves, query, findMatches(leaves, query)) })
	harness.WithinBudget(t, cost, 2000, 1, "search")
}

// checkSummarise copies the filters of leaves into the tree, calls Summarise, and checks that those
// filters are unchanged.
func (a answerFuncs) checkSummarise(t *harness.T, root *given.Node, leaves []filteredBox) {
	leafNodes := appendLeaves(nil, root)
	for _, n := range leafNodes {
		n.Filter = leaves[n.ID].getFilter()
	}
	t.Call("Summarise, on a tree of (%v)", filteredBoxList(leaves))
	t.Show(harness.Picture{})
	a.summarise(root)
	for _, n := range leafNodes {
		if expected := leaves[n.ID].getFilter(); n.Filter != expected {
			t.Failf("changed leaf %d: Filter is %+v, expected %+v", n.ID, n.Filter, expected)
		}
	}
}

func (a answerFuncs) checkSearch(t *harness.T, root *given.Node, leaves []filteredBox, query filteredBox, expected []int) {
	t.Call("Search for %v, in a summarised tree of (%v)", query, filteredBoxList(leaves))
	t.Show(harness.Picture{Boxes: listBoxes(leaves[:min(len(leaves), 26)]), Regions: []geom.AABB{query.box}})
	actual := aliascase.Track(t, "ids", a.search(root, query.box, query.getFilter()))
	harness.EqualSlices(t, slices.Sorted(slices.Values(actual)), expected)
}

// findMatches returns the expected ids for query, by a linear scan.
func findMatches(leaves []filteredBox, query filteredBox) (ids []int) {
	for id, leaf := range leaves {
		if geom.Overlap(leaf.box, query.box) && leaf.layers&query.mask != 0 && leaf.mask&query.layers != 0 {
			ids = append(ids, id)
		}
	}
	return ids
}

func listBoxes(objects []filteredBox) (boxes []geom.AABB) {
	for _, o := range objects {
		boxes = append(boxes, o.box)
	}
	return boxes
}

func appendLeaves(leaves []*given.Node, n *given.Node) []*given.Node {
	if n.IsLeaf() {
		return append(leaves, n)
	}
	return appendLeaves(appendLeaves(leaves, n.Child[0]), n.Child[1])
}

// convertTree copies the subtree of n to the exercise's node type. Its inner nodes store staleFilter.
func convertTree(n *engines.Node, staleFilter given.Filter) *given.Node {
	if n.IsLeaf() {
		return &given.Node{Box: n.Box, ID: n.ID}
	}
	children := [2]*given.Node{convertTree(n.Child[0], staleFilter), convertTree(n.Child[1], staleFilter)}
	return &given.Node{Box: n.Box, Filter: staleFilter, Child: children}
}
