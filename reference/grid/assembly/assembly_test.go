package assembly_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/grid/assembly"
	"example.com/broadphase/reference/scene"
)

func TestLE9_MeasureFindsSameContactsWithEveryMethod(t *testing.T) {
	for _, part := range assembly.Parts() {
		s := assembly.Drag(part, 3, 2)
		assert.Empty(t, brute.Pairs(s.Frames[1]), "%s before insertion", part.Name)
		expected := assembly.Measure(assembly.BruteForce(), s)
		assert.Positive(t, expected.Contacts, "%s after insertion", part.Name)

		serial := assembly.Measure(assembly.SerialGrid(), s)
		one := assembly.Measure(assembly.ParallelGrid(1), s)
		two := assembly.Measure(assembly.ParallelGrid(2), s)
		leGrand := assembly.Measure(assembly.LeGrandGrid(2), s)
		for _, actual := range []assembly.Result{serial, one, two, leGrand} {
			assert.Equal(t, expected.Contacts, actual.Contacts)
			assert.Less(t, actual.Checks, expected.Checks)
		}
		assert.Equal(t, one.Checks, two.Checks)
		assert.Less(t, serial.Checks, two.Checks)
		assert.Less(t, two.Checks, leGrand.Checks, "the paper's method does not enlarge the boxes")
	}
}

func TestLE13_ParallelGridMakesFewestChecksOnMixedSizes(t *testing.T) {
	s := scene.Still("mixed", scene.Boxes(scene.Mixed, 1000, 1))
	paper := assembly.Measure(assembly.ParallelGrid(1), s)
	for _, method := range []assembly.Method{assembly.BruteForce(), assembly.SerialGrid(), assembly.LeGrandGrid(1)} {
		assert.Less(t, paper.Checks, assembly.Measure(method, s).Checks)
	}
}

func TestDragPanicsBelowMinPieceSize(t *testing.T) {
	assert.PanicsWithValue(t, "assembly.Pieces: size must be >= 0.25 cm, got 0", func() { assembly.Drag(assembly.Parts()[0], 0, 1) })
}

func Example() {
	drag := assembly.Drag(assembly.Parts()[0], 2, 4)
	fmt.Println(drag.Name, len(drag.Frames), assembly.Measure(assembly.ParallelGrid(2), drag).Contacts > 0)
	// Output: memory 5 true
}
