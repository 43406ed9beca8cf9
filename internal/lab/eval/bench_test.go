package eval_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// BenchmarkRunAfterManyCells times a cell after 200 others, which declare 1,400 lines of
// types, methods and functions.
func BenchmarkRunAfterManyCells(b *testing.B) {
	n := newTestSession(b)
	n.mustRunCells(`import ("fmt"; "slices"; "example.com/broadphase/figures"; "example.com/broadphase/reference/geom"; "example.com/broadphase/reference/scene")`)
	for i := range 100 {
		n.mustRunCells(fmt.Sprintf(`type World%d struct{ boxes []geom.AABB }
			func (w *World%[1]d) Pairs() (pairs []geom.Pair) {
				for j := range w.boxes {
					for i := range j {
						if geom.Overlap(w.boxes[i], w.boxes[j]) {
							pairs = append(pairs, geom.MakePair(i, j))
						}
					}
				}
				return pairs
			}
			func describe%[1]d(w *World%[1]d) string {
				return fmt.Sprint(len(w.Pairs()), slices.Contains(w.boxes, geom.AABB{}))
			}`, i), fmt.Sprintf("w%d := &World%[1]d{scene.Letters()}; describe%[1]d(w%[1]d)", i))
	}
	for name, code := range map[string]string{
		"statements":    "boxes := scene.Letters(); _ = figures.Above(boxes); describe7(w7)",
		"redeclaration": "func describe7(w *World7) string { return `updated` }",
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				n.mustRunCells(code)
			}
		})
	}
}

// BenchmarkCallOverlapLoop times the 4,950 overlap tests of 100 boxes.
func BenchmarkCallOverlapLoop(b *testing.B) {
	n := newTestSession(b)
	n.mustRunCells(`import ("example.com/broadphase/reference/geom"; "example.com/broadphase/solutions/01-boxes/overlap")`)
	var boxes []geom.AABB
	for len(boxes) < 100 {
		boxes = append(boxes, scene.Letters()...)
	}
	boxes = boxes[:100]
	b.Run("compiled", func(b *testing.B) {
		for b.Loop() {
			for j := range boxes {
				for i := range j {
					geom.Overlap(boxes[i], boxes[j])
				}
			}
		}
	})
	for _, test := range []string{"geom.Overlap", "overlap.Overlap"} {
		values, err := n.Run(context.Background(), fmt.Sprintf(`func(boxes []geom.AABB) (n int) {
			for j := range boxes { for i := range j { if %s(boxes[i], boxes[j]) { n++ } } }
			return n
		}`, test))
		require.NoError(b, err)
		b.Run(test, func(b *testing.B) {
			for b.Loop() {
				require.NoError(b, n.Call(context.Background(), func() { values[0].(func([]geom.AABB) int)(boxes) }))
			}
		})
	}
}
