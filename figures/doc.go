// Package figures draws the course's diagrams, charts and animations.
//
// A notebook displays a figure that is the value of a cell:
//
//	boxes := scene.Letters()
//	figures.Above(boxes).Pairs(brute.Pairs(boxes), figures.Found).Title("Three pairs")
//
// Geometry is drawn in a [Sketch], created by [NewSketch], [Above], [Side], [Solid] or
// [Intervals]. Data structures are drawn by [PairMatrix], [NewCells] and [NewTree],
// and numbers by [NewChart], [Bars], [Histogram], [HeatMap] and [Table].
// [Beside] and [Stack] combine figures, a [Player] animates them, a [Live]
// figure is interactive, [Source] shows the reference code, and [StepThrough]
// steps through it.
// Colours are semantic: see [Role].
//
// Methods modify their figure and return it, so that calls can be chained.
// An invalid argument causes a panic with an error, which the kernel shows
// below the cell. Output is deterministic: the same calls give the same bytes.
package figures
