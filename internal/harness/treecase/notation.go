package treecase

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// emptyTreeNotation is the notation of a tree without a root.
const emptyTreeNotation = "an empty tree"

// MustParseTree builds the tree that notation describes, over a copy of boxes. It panics if notation
// is not a valid tree.
//
// In "#0(#2[A B] #3[C])", node 0 has the children 2 and 3, and leaf 2 stores the objects A and B, whose
// boxes are boxes[0] and boxes[1]. "an empty tree" has no root. Every node's box is the union of its
// subtree. An object that notation omits is in no leaf, and an omitted pair of nodes is in the free list.
func MustParseTree(notation string, boxes []geom.AABB) *aabbtree.Tree {
	tree, err := parseTree(notation, boxes)
	if err != nil {
		panic(fmt.Errorf("treecase: tree %q: %w", notation, err))
	}
	return tree
}

// MustParseObjects returns the index block that notation describes, such as "[A C]". It panics if
// notation is not a valid block of objects below objectCount.
func MustParseObjects(notation string, objectCount int) aabbtree.Indices {
	p := newParser(notation)
	objects, err := p.parseObjects(objectCount)
	if err == nil {
		err = p.expectToken("")
	}
	if err != nil {
		panic(fmt.Errorf("treecase: objects %q: %w", notation, err))
	}
	return objects
}

func parseTree(notation string, boxes []geom.AABB) (*aabbtree.Tree, error) {
	tree := aabbtree.NewTree()
	for i, box := range boxes {
		if err := tree.Admit(i, box); err != nil {
			return nil, err
		}
	}
	if notation == emptyTreeNotation {
		return tree, nil
	}
	p := newParser(notation)
	if err := p.parseNode(tree, aabbtree.Root, aabbtree.None); err != nil {
		return nil, err
	}
	for n := int32(2); int(n) < len(tree.Nodes); n += 2 {
		if tree.Nodes[n].Parent == aabbtree.None {
			tree.FreePair(n)
		}
	}
	return tree, errors.Join(p.expectToken(""), tree.Validate())
}

// notationParser is a recursive-descent parser. tokens is the unread input.
type notationParser struct{ tokens []string }

func newParser(notation string) *notationParser {
	for _, bracket := range []string{"(", ")", "[", "]"} {
		notation = strings.ReplaceAll(notation, bracket, " "+bracket+" ")
	}
	return &notationParser{strings.Fields(notation)}
}

// peekToken returns the next token, or "" at the end of the input.
func (p *notationParser) peekToken() string {
	if len(p.tokens) == 0 {
		return ""
	}
	return p.tokens[0]
}

// acceptToken consumes the next token if it equals token, and reports whether it did.
func (p *notationParser) acceptToken(token string) bool {
	if p.peekToken() != token {
		return false
	}
	p.tokens = p.tokens[min(1, len(p.tokens)):]
	return true
}

func (p *notationParser) expectToken(token string) error {
	if !p.acceptToken(token) {
		return fmt.Errorf("found %q, expected %q", p.peekToken(), token)
	}
	return nil
}

// parseNode parses the subtree of node n, a child of parent, into tree.
func (p *notationParser) parseNode(tree *aabbtree.Tree, n, parent int32) error {
	if err := p.expectToken(fmt.Sprint("#", n)); err != nil {
		return err
	}
	for len(tree.Nodes) <= int(n) {
		tree.NewPair(aabbtree.None)
	}
	tree.Nodes[n].Parent = parent
	if p.acceptToken("(") {
		return p.parseChildren(tree, n)
	}
	objects, err := p.parseObjects(len(tree.Boxes))
	if err == nil {
		tree.MakeLeaf(n, objects)
	}
	return err
}

// parseChildren parses the two children of node n and the closing parenthesis.
func (p *notationParser) parseChildren(tree *aabbtree.Tree, n int32) error {
	index, err := strconv.ParseUint(strings.TrimPrefix(p.peekToken(), "#"), 10, 16)
	if err != nil || index == 0 || index%2 != 0 {
		return fmt.Errorf("found %q, expected the first child of node %d, with an even index above 0", p.peekToken(), n)
	}
	child := int32(index)
	for side := range int32(2) {
		if err := p.parseNode(tree, child+side, n); err != nil {
			return err
		}
	}
	tree.Nodes[n].Child = child
	tree.Nodes[n].Box = tree.Nodes[child].Box.Union(tree.Nodes[child+1].Box)
	return p.expectToken(")")
}

// parseObjects parses 1 to LeafSize letters in square brackets, as indices below objectCount.
func (p *notationParser) parseObjects(objectCount int) (objects aabbtree.Indices, err error) {
	if err := p.expectToken("["); err != nil {
		return objects, err
	}
	for objects.Count == 0 || !p.acceptToken("]") {
		index := 0
		for index < objectCount && !p.acceptToken(scene.Letter(index)) {
			index++
		}
		if index == objectCount {
			return objects, fmt.Errorf("found %q, expected the letter of one of the %d boxes", p.peekToken(), objectCount)
		}
		if objects.Count == aabbtree.LeafSize {
			return objects, fmt.Errorf("a leaf has more than aabbtree.LeafSize = %d objects", aabbtree.LeafSize)
		}
		objects.Add(int32(index))
	}
	return objects, nil
}

// Spell returns the sorted letters of objects, such as "[A C]".
func Spell(objects []int32) string {
	letters := make([]string, len(objects))
	for i, index := range slices.Sorted(slices.Values(objects)) {
		letters[i] = scene.Letter(int(index))
	}
	return "[" + strings.Join(letters, " ") + "]"
}

// treeFormatter formats a valid tree lazily, in the notation of [MustParseTree]. It elides the nodes
// after the first 300 bytes.
type treeFormatter struct{ tree *aabbtree.Tree }

func (f treeFormatter) String() string {
	if f.tree.Empty() {
		return emptyTreeNotation
	}
	const maxLength = 300
	var s strings.Builder
	var writeNode func(n int32)
	writeNode = func(n int32) {
		switch node := f.tree.Nodes[n]; {
		case s.Len() > maxLength:
			s.WriteString("…")
		case node.IsLeaf():
			fmt.Fprintf(&s, "#%d%s", n, Spell(f.tree.Block(n).List()))
		default:
			fmt.Fprintf(&s, "#%d(", n)
			writeNode(node.Child)
			s.WriteString(" ")
			writeNode(node.Child + 1)
			s.WriteString(")")
		}
	}
	writeNode(aabbtree.Root)
	return s.String()
}
