package gridfig

import (
	"fmt"
	"slices"
	"strings"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/bitonic"
)

// drawKeyBars draws keys as a bar chart of width by height pixels.
func drawKeyBars(keys []uint64, width, height float64, getRole func(i int) figures.Role) *figures.Sketch {
	if len(keys) == 0 || len(keys) > 128 {
		panic(fmt.Errorf("gridfig: len(keys) must be 1 to 128 for a bar chart, got %d", len(keys)))
	}
	s := figures.NewSketch().NoAxes().View(0, 0, width, height).Size(width, height)
	step, unit := width/float64(len(keys)), (height-24)/float64(max(slices.Max(keys), 1))
	for i, key := range keys {
		x, top := step*float64(i), 3+unit*float64(key)
		s.Rect(x+0.12*step, 1, x+0.88*step, top, getRole(i))
		if step >= 16 {
			s.Text(x+step/2, top+9, fmt.Sprint(key), figures.Plain).Small()
		}
	}
	return s.Alt(fmt.Sprint("Columns of heights ", keys))
}

// Shapes draws sequences as bar charts side by side, each with a title that states whether the sequence is bitonic.
func Shapes(sequences ...[]uint64) figures.Figure {
	var panels []figures.Figure
	for _, keys := range sequences {
		title, role := "Bitonic", figures.Plain
		if !bitonic.IsBitonic(keys) {
			title, role = "Not bitonic", figures.Missed
		}
		panels = append(panels, drawKeyBars(keys, 150, 110, func(int) figures.Role { return role }).Title(title))
	}
	return figures.Beside(panels...)
}

// Split draws keys before and after Batcher's bitonic split, coloured by their initial half.
func Split(keys []uint64) figures.Figure {
	after, half := slices.Clone(keys), len(keys)/2
	low, high := bitonic.Split(after)
	getHalfRole := func(second bool) figures.Role {
		return map[bool]figures.Role{false: figures.Group(2), true: figures.Group(3)}[second]
	}
	return figures.Beside(
		drawKeyBars(keys, 300, 160, func(i int) figures.Role { return getHalfRole(i >= half) }).Title("Before").Cursor(150, figures.Structure).Dashed(),
		drawKeyBars(after, 300, 160, func(i int) figures.Role { return getHalfRole((i >= half) == (after[i] == keys[i])) }).Title("After").Cursor(150, figures.Structure).Dashed(),
	).Legend(getHalfRole(false), "began on the left").Legend(getHalfRole(true), "began on the right").
		Alt(fmt.Sprintf("%v splits into %v and %v", keys, low, high))
}

// Skyline animates bitonic sort as a bar chart of keys, coloured by the sort direction of their run.
func Skyline(keys []uint64) *figures.Player {
	keys = slices.Clone(keys)
	player := figures.NewPlayer(fmt.Sprintf("Bitonic sort of %d keys", len(keys))).Speed(2)
	player.Add(drawKeyBars(keys, 620, 170, func(int) figures.Role { return figures.Plain }), "The keys, as they come.", figures.Count("stages", 0))
	stages := bitonic.NewNetwork(len(keys)).Stages
	bitonicStepIndex := 0
	for i, stage := range stages {
		stage.Apply(keys)
		if stage.Size < len(keys) {
			bitonicStepIndex = i + 1
		}
		s := drawKeyBars(keys, 620, 170, func(i int) figures.Role { return getDirectionRole(stage.IsDescending(i)) })
		player.Add(s.Legend(getDirectionRole(false), "being sorted upwards").Legend(getDirectionRole(true), "downwards"), describeStage(stage, keys), figures.Count("stages", i+1))
	}
	return player.Stills(0, bitonicStepIndex, len(stages))
}

// SixSteps animates [bitonic.BlockSort], with keys arranged as a matrix.
func SixSteps(keys []uint64, block int) *figures.Player {
	player := figures.NewPlayer(fmt.Sprintf("%d keys in blocks of %d", len(keys), block))
	before := bitonic.Step{Keys: keys, Width: min(block, len(keys))}
	addStep := func(step bitonic.Step) {
		caption := strings.ToUpper(step.Name[:1]) + step.Name[1:] + "."
		player.Add(figures.Beside(drawKeyMatrix(before, before).Title("Before"), drawKeyMatrix(step, before).Title("After")).Legend(figures.Focus, "moved by a comparison"), caption)
		before = step
	}
	panicOnError(bitonic.BlockSort(slices.Clone(keys), block, 1, addStep))
	return player
}

// drawKeyMatrix draws the keys of step, and highlights those that a compare-exchange has moved since
// before.
func drawKeyMatrix(step, before bitonic.Step) *figures.Cells {
	cells := figures.NewCells()
	transposed := strings.HasPrefix(step.Name, "transpose")
	for start := 0; start < len(step.Keys); start += step.Width {
		cells.Row("", strings.Fields(strings.Trim(fmt.Sprint(step.Keys[start:start+step.Width]), "[]"))...)
		for i := range step.Width {
			if !transposed && step.Keys[start+i] != before.Keys[start+i] {
				cells.Mark(figures.Focus, i)
			}
		}
	}
	return cells
}

func panicOnError(err error) {
	if err != nil {
		panic(err)
	}
}
