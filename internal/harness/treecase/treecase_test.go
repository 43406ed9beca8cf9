package treecase

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/scene"
)

func TestParseTreeInvertsFormatting(t *testing.T) {
	for boxCount := range 30 {
		boxes := scene.Boxes(scene.Uniform, boxCount, 1)
		tree := Grown(boxes, aabbtree.ByVolume)
		for i := 0; i < boxCount; i += 3 {
			require.NoError(t, tree.Remove(i))
		}
		notation := treeFormatter{tree}.String()
		parsed := MustParseTree(notation, boxes)
		require.Equal(t, notation, treeFormatter{parsed}.String())
		require.Nil(t, findDifference(parsed, tree), notation)
	}
}

func TestParseTreeRejectsInvalidNotation(t *testing.T) {
	for notation, expected := range map[string]string{
		"":                            `found "", expected "#0"`,
		"#2[A]":                       `found "#2", expected "#0"`,
		"#0[]":                        `found "]", expected the letter`,
		"#0[A":                        `found "", expected the letter`,
		"#0[F]":                       "one of the 5 boxes",
		"#0[A B C D E]":               "more than aabbtree.LeafSize",
		"#0[A A]":                     "a second time",
		"#0[A] #2[B]":                 `found "#2", expected ""`,
		"#0(#3[A] #4[B])":             "an even index",
		"#0(#2[A] #5[B])":             `found "#5", expected "#3"`,
		"#0(#2[A] #3[B]":              `found "", expected ")"`,
		"#0(#2(#2[A] #3[B]) #3[C])":   "node 2 has Parent 2",
		"#0(#9999998[A] #9999999[B])": "an even index",
	} {
		_, err := parseTree(notation, MakeSpacedBoxRow(5, 3))
		require.ErrorContains(t, err, expected, notation)
	}
}

func TestFindDifferenceNamesNodeAndField(t *testing.T) {
	boxes := MakeSpacedBoxRow(5, 3)
	expected := MustParseTree("#0(#2[D] #3(#4[C] #5[A B]))", boxes)
	for message, corrupt := range map[string]func(*aabbtree.Tree){
		"node #4: Parent is 0, expected 3":                                      func(tree *aabbtree.Tree) { tree.Nodes[4].Parent = 0 },
		"node #0: Parent is 3, expected None":                                   func(tree *aabbtree.Tree) { tree.Nodes[0].Parent = 3 },
		"node #3: Child is None, expected the first node of a pair":             func(tree *aabbtree.Tree) { tree.Nodes[3].Child = aabbtree.None },
		"node #3: Child is 98, expected":                                        func(tree *aabbtree.Tree) { tree.Nodes[3].Child = 98 },
		"node #2: Child is 2, expected None, for the leaf [D]":                  func(tree *aabbtree.Tree) { tree.Nodes[2].Child = 2 },
		"node #2: Block is 9, expected a block that holds [D]":                  func(tree *aabbtree.Tree) { tree.Nodes[2].Block = 9 },
		"node #5: its block's Count is 7, expected 2":                           func(tree *aabbtree.Tree) { tree.Block(5).Count = 7 },
		"node #5: its block holds [A], expected [A B]":                          func(tree *aabbtree.Tree) { tree.Block(5).Count = 1 },
		"object B: t.LeafOf[1] is 77, expected 5":                               func(tree *aabbtree.Tree) { tree.LeafOf[1] = 77 },
		"object E: t.LeafOf[4] is 2, expected None":                             func(tree *aabbtree.Tree) { tree.LeafOf[4] = 2 },
		"len(t.LeafOf) is 6":                                                    func(tree *aabbtree.Tree) { tree.LeafOf = append(tree.LeafOf, 0) },
		"node #2: Box is x[9,12] y[0,2] z[0,2], expected x[9,11] y[0,2] z[0,2]": func(tree *aabbtree.Tree) { tree.Nodes[2].Box.Max[0], tree.Nodes[0].Box.Max[0] = 12, 12 },
		"t.Boxes[0] is x[3,5]":                                                  func(tree *aabbtree.Tree) { tree.Boxes[0] = tree.Boxes[1] },
		"t.Empty() is true, expected false":                                     func(tree *aabbtree.Tree) { tree.Nodes = nil },
		"the pair at node 6 has leaked":                                         func(tree *aabbtree.Tree) { tree.NewPair(0) },
	} {
		actual := expected.Copy()
		corrupt(actual)
		d := findDifference(actual, expected)
		require.NotNil(t, d, message)
		require.Contains(t, d.message, message)
	}
	require.Nil(t, findDifference(MustParseTree("#0(#8[D] #9(#2[C] #3[B A]))", boxes), expected), "pool indices and block order may differ")
}

func TestBuildChainHasMaximumDepth(t *testing.T) {
	for deepSide := range int32(2) {
		for _, boxCount := range []int{1, 2, 50} {
			tree := buildChain(MakeSpacedBoxRow(boxCount, 3), deepSide)
			require.NoError(t, tree.Validate())
			require.Equal(t, boxCount-1, tree.Stats().Depth)
		}
	}
}
