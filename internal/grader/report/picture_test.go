package report

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/geom"
)

func TestRenderPictureShowsErrorInLargeInput(t *testing.T) {
	pile := slices.Repeat([]geom.AABB{geom.Box(0, 0, 0, 1, 1, 1)}, harness.Crowd)
	long := harness.RowOf("got", make([]int, harness.Crowd))
	long.Cells[200], long.Wrong = "the culprit", []int{200}
	for _, test := range []struct {
		name     string
		picture  harness.Picture
		expected string
	}{
		{"missing", harness.Picture{Boxes: pile, Missing: []geom.Pair{{A: 3, B: 257}}}, "missing: (3,257), without the other 268 boxes"},
		{"extra", harness.Picture{Boxes: pile, Extra: []geom.Pair{{A: 0, B: 999}, {A: 1, B: 2}}}, "extra: (1,2)"},
		{"a long arrow", harness.Picture{Boxes: pile[:1], Arrows: []harness.Arrow{{To: geom.V(1e8, 0, 0)}}}, "cut short"},
		{"late in a row", harness.Picture{Rows: []harness.Row{long, harness.RowOf("expected", []int{1})}}, "the culprit"},
	} {
		t.Run(test.name, func(t *testing.T) {
			assert.Contains(t, string(renderPicture(test.picture, failureAltText)), test.expected)
		})
	}
}
