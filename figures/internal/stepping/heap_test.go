package stepping

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/broadphase/figures/internal/render"
	"example.com/broadphase/figures/steptrace"
)

type testNode struct{ left, right, parent *testNode }

// recordVariable returns the recording of one step whose variable root is at address.
func recordVariable(address any) Recording {
	return DrawHeapGraphs(steptrace.Record(func() { steptrace.Enter("f", "f.go", 1, 1, "root", address) }, steptrace.Options{}))
}

func TestDrawHeapGraphsDrawsEveryNodeAndPointerWithoutOverlap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		nodes := make([]*testNode, rapid.IntRange(1, maxHeapNodes).Draw(t, "nodeCount"))
		for index := range nodes {
			nodes[index] = &testNode{}
		}
		nodes[0].left = nodes[len(nodes)-1]
		expectedArrowCount := 0
		for _, node := range nodes {
			for _, field := range []**testNode{&node.left, &node.right, &node.parent} {
				if target := rapid.IntRange(-len(nodes), len(nodes)-1).Draw(t, "target"); target >= 0 {
					*field = nodes[target]
				}
				if *field != nil {
					expectedArrowCount++
				}
			}
		}
		var boxes []render.Rect
		arrowCount := 0
		drawing := recordVariable(&nodes).Pictures.drawings[0]
		for _, primitive := range drawing.Primitives {
			if primitive.Kind == render.PolygonPrimitive {
				arrowCount++
			} else if primitive.Kind == render.RoundedRectPrimitive && primitive.Stroke.A > 0 {
				for _, other := range boxes {
					require.Zero(t, other.ComputeOverlapArea(primitive.ComputeBounds()))
				}
				boxes = append(boxes, primitive.ComputeBounds())
			}
		}
		require.Len(t, boxes, len(nodes))
		require.Equal(t, expectedArrowCount, arrowCount)
		require.NotContains(t, drawing.EncodeSVG(), "NaN")
	})
}

func TestDrawHeapGraphsOmitsNodesBeyondLimit(t *testing.T) {
	var head *testNode
	for range maxHeapNodes + 6 {
		head = &testNode{left: head}
	}
	assert.Contains(t, recordVariable(&head).Pictures.drawings[0].Alt, "Objects that are not drawn: at least 6.")
}

func TestDrawHeapGraphsOmitsNilPointersFirst(t *testing.T) {
	table := &struct{ heads, tails [maxPointerRows]*testNode }{}
	table.heads[5] = &testNode{}
	table.tails[5] = table.heads[5]
	assert.Contains(t, recordVariable(&table).Pictures.drawings[0].Alt, "(14 nil pointers not shown), heads[5]: testNode@2, tails[5]: testNode@2.")
}

func TestDrawHeapGraphsHasNoPictureWithoutLinks(t *testing.T) {
	node := &testNode{}
	assert.Equal(t, []int{0}, recordVariable(&node).PictureIDs)
}
