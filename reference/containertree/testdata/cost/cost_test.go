// Package cost_test creates one tree and calls one method, so that a parent test
// can count the executed statements.
package cost_test

import (
	"flag"
	"testing"

	"example.com/broadphase/reference/containertree"
)

var (
	treeDepth  = flag.Int("depth", 0, "the depth of the tree")
	methodName = flag.String("call", "", "the method to call, if any, on its worst input")
)

func TestCallMethodWithWorstCaseInput(t *testing.T) {
	tree, err := containertree.NewContainerTree(containertree.Config{ContainerLength: 1, TreeDepth: *treeDepth})
	if err != nil {
		t.Fatal(err)
	}
	switch *methodName {
	case "GetNodeNumber": // the lowest common ancestor of opposite corners is the root
		tree.GetNodeNumber(containertree.QuadRange{Last: 1<<(2**treeDepth) - 1})
	case "GetNodeBoundingBox": // a leaf has the longest path
		tree.GetNodeBoundingBox(tree.NumNodes() - 1)
	}
}
