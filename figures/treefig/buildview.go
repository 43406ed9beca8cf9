package treefig

import (
	"fmt"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/geom"
)

// BuildView returns a view for [figures.StepThrough] that draws the top-down construction of s: its index
// array, a top view and the partial tree. The variables of [aabbtree.Partition] label the array's elements, and
// the top view shows its split plane.
func BuildView(s *aabbtree.Static) figures.View {
	return figures.NewView(func(scope *figures.Scope) figures.Figure {
		if len(s.Nodes) == 0 {
			return figures.NewTree().Alt("The tree is empty.")
		}
		cells, topView, diagram := drawPartialBuild(s)
		alt := fmt.Sprintf("The index array is %s.", formatObjectNames(s.Indices))
		var indexLabels []figures.Label
		if n, ok := scope.Int("buildHierarchy:n"); ok {
			alt += fmt.Sprintf(" n is node #%d.", n)
			if axis, ok := scope.Int("Partition:axis"); ok {
				drawSplitPlane(topView, s.Nodes[n].Box, s.Nodes[aabbtree.Root].Box, axis)
				alt += fmt.Sprintf(" The split plane is %s = %g.", geom.AxisName(axis), s.Nodes[n].Box.Centre()[axis])
			}
			for _, label := range scope.Labels("Partition:firstCount", "Partition:i") {
				label.Index += int(s.Nodes[n].Start) // Partition indexes only the range of node n
				indexLabels = append(indexLabels, label)
			}
		}
		diagram.Variables(scope.Labels("buildHierarchy:n"))
		return figures.Stack(cells.Variables(indexLabels), figures.Beside(fixedSizeView{topView}, diagram)).Alt(alt)
	}, &s.Nodes, &s.Indices)
}
