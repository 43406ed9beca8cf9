package sectorfig_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/broadphase/figures"
	"example.com/broadphase/figures/sectorfig"
	"example.com/broadphase/figures/steptrace"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/variants"
)

func TestStepViewsLabelCursors(t *testing.T) {
	boxes, camera := scene.Letters(), geom.V(12.5, 3, 7)
	method := variants.NewSectorsByCentre(boxes, camera)
	method.Build()
	k := 5 // its list is C, D, E
	head, tail := method.Grid.Head[k], method.Grid.Tail[k]
	listView := sectorfig.ListView(method.Grid, boxes, camera)
	for _, test := range []struct {
		view      figures.View
		names     string
		addresses []any
		expected  []string
	}{
		{sectorfig.PointersView(method), "o k", []any{&tail, &k}, []string{">o<", ">k<"}},
		{listView, "k first second", []any{&k, &head, &head}, []string{">first, second<", "list 5"}},
		{listView, "k first second", []any{&k, &tail, &tail.Next}, []string{">first<", ">second<"}},
	} {
		svg := figures.StepThrough("", func() {
			defer steptrace.Enter("visitList", "pairs.go", 1, 1, test.names, test.addresses...).Exit("")
		}, test.view).SVG()
		for _, expected := range test.expected {
			assert.Contains(t, svg, expected, test.names)
		}
	}
}
