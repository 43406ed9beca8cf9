package racefig

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/grid"
	"example.com/broadphase/reference/project"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/trace"
)

// Gallery draws a small scene for each of kinds.
func Gallery(kinds ...scene.Kind) *figures.Panels {
	var panels []figures.Figure
	for _, kind := range kinds {
		panels = append(panels, drawSceneSample(kind).Names().NoAxes().Size(170, 170).Title(string(kind)))
	}
	return arrangeFiguresInGrid(panels, 4).Alt(fmt.Sprint("Small examples of these scenes: ", kinds))
}

func arrangeFiguresInGrid(panels []figures.Figure, columnCount int) *figures.Panels {
	var rows []figures.Figure
	for row := range slices.Chunk(panels, columnCount) {
		rows = append(rows, figures.Beside(row...))
	}
	return figures.Stack(rows...)
}

// drawSceneSample draws a sample scene for kind, with a box count and a projection chosen for
// legibility.
func drawSceneSample(kind scene.Kind) *figures.Sketch {
	switch kind {
	case scene.Tower:
		return figures.Solid(scene.Boxes(kind, 40, 1))
	case scene.Heap:
		return figures.Solid(scene.Boxes(kind, 55, 1))
	case scene.Rods:
		return figures.Solid(scene.Boxes(kind, 45, 1))
	case scene.Clustered:
		return figures.Above(sampleEveryNthBox(scene.Boxes(kind, 3000, 1), 12))
	case scene.Mesh:
		return figures.Above(scene.Boxes(kind, 400, 1))
	case scene.Islands: // the boxes are too small to see at this scale
		s := figures.NewSketch()
		for _, b := range scene.Boxes(kind, 8, 1) {
			s.Dot(b.Centre(), figures.Plain)
		}
		return s
	case scene.Sleepy:
		s := scene.Generate(kind, 70, 1, 1)
		return figures.Solid(s.Frames[0]).Mark(figures.Focus, s.Moved(1)...)
	default:
		return figures.Solid(scene.Boxes(kind, 70, 1))
	}
}

func sampleEveryNthBox(boxes []geom.AABB, n int) (sample []geom.AABB) {
	for i := 0; i < len(boxes); i += n {
		sample = append(sample, boxes[i])
	}
	return sample
}

// Triangles draws a pair matrix of the overlap tests that each named algorithm reports. The boxes are
// sorted by x, so nearby pairs lie along the diagonal. If an algorithm's pairs differ from the
// oracle's, the differences are highlighted and its operation count is omitted.
func Triangles(boxes []geom.AABB, names ...string) *figures.Panels {
	boxes = slices.Clone(boxes)
	slices.SortStableFunc(boxes, func(a, b geom.AABB) int { return cmp.Compare(a.Min[geom.X], b.Min[geom.X]) })
	var panels []figures.Figure
	var remarks []string
	for _, name := range names {
		p, recorder := newPhaseByName(name), new(trace.Recorder)
		panicOnError(broad.Load(p, boxes))
		p.Observe(recorder.Record)
		diff := figures.CheckPairs(p.Pairs(nil), boxes)
		title := fmt.Sprintf("%s: work %s", name, figures.Commas(p.Work().Total()))
		if !diff.IsEmpty() {
			title = name + ": wrong pairs"
			remarks = append(remarks, fmt.Sprintf("The work of %s is not shown, because it disagrees with the oracle. %s", name, diff.Describe(figures.ListBoxNames(len(boxes))...)))
		} else if p.Work().Total() == 0 && figures.IsRunner(name) {
			title = name + ": work not counted"
		}
		panels = append(panels, figures.PairMatrix(len(boxes)).Trace(recorder.Steps).MarkDiff(diff).Title(title))
	}
	figure := arrangeFiguresInGrid(panels, 3).Legend(figures.Tested, "tested, and apart").Legend(figures.Found, "overlapping")
	for _, remark := range remarks {
		figure.Legend(figures.Missed, "missed, or reported wrongly").AddRemark(remark)
	}
	return figure
}

// Rods draws the oversized bounds that sweep and prune, a uniform grid and a BVH use for long, thin
// boxes.
func Rods() *figures.Panels {
	rods := []geom.AABB{geom.Box(0, 0, 2, 10, 1, 2.3), geom.Box(7, 0, 3.5, 7.3, 1, 11), geom.Box(1, 0, 6, 1.3, 1, 10)}
	newPanel := func(title string) *figures.Sketch {
		return figures.Above(rods).NoAxes().View(-6, -9, 16, 13).Size(210, 210).Title(title)
	}
	cube := grid.Cube(rods[0], 2)
	x, z, half := cube.Centre[geom.X], cube.Centre[geom.Z], cube.Half[geom.X]
	return figures.Beside(
		newPanel("sweep: A's shadow on x").Rect(0, -8.6, 10, 12.6, figures.Structure).Behind(),
		newPanel("grid: A's doubled cube").Rect(x-half, z-half, x+half, z+half, figures.Structure).Behind(),
		newPanel("tree: a node for A and B").Box(rods[0].Union(rods[1]), figures.Structure).Behind(),
	).Legend(figures.Structure, "what the method takes for near").
		Alt("Three thin rods that do not meet. A rod's shadow, its doubled cube and its node in a tree each cover far more than the rod.")
}

// Queries charts the operation count of updating one box and then running one small overlap query, for
// each of names on a scene of n boxes. A structure with an incorrect result is shown as a remark instead
// of a bar.
func Queries(kind scene.Kind, n int, names ...string) *figures.BarChart {
	s := scene.Generate(kind, n, 1, 1)
	var works []float64
	var remarks []string
	for _, name := range names {
		work, err := measureQueries(newPhaseByName(name), s)
		if err != nil {
			remarks = append(remarks, fmt.Sprintf("No bar for %s: %v", name, err))
		}
		works = append(works, work)
	}
	bars := figures.Bars("counted work", names, works).Log().
		Title(fmt.Sprintf("Move one box of %s, then ask what is near it", figures.Commas(n)))
	for _, remark := range remarks {
		bars.AddRemark(remark)
	}
	return bars
}

// measureQueries returns the mean operation count of one update and one query on p. It returns NaN and
// an error if p has no query implementation, or a result differs from the oracle's.
func measureQueries(p broad.Phase, s scene.Scene) (float64, error) {
	const queryCount = 50
	if !project.RunsOwnQueries(p) {
		return math.NaN(), errors.New("the structure only finds pairs, and has no query of its own")
	}
	oracle := brute.New()
	panicOnError(broad.Load(p, s.Frames[0]))
	panicOnError(broad.Load(oracle, s.Frames[0]))
	_, err := p.Query(s.Frames[0][0], nil) // some structures are built by the first query
	panicOnError(err)
	before := p.Work()
	for i := range queryCount {
		id := i * s.Len() / queryCount
		if diff := figures.ComparePairs(moveAndQueryBox(p, s, id), moveAndQueryBox(oracle, s, id)); !diff.IsEmpty() {
			return math.NaN(), fmt.Errorf("its query with box %d disagrees with the oracle. %s", id, diff.Describe())
		}
	}
	return math.Round(float64(p.Work().Since(before).Total()) / queryCount), nil
}

// moveAndQueryBox moves box id to frame 1 of s, queries its box of frame 0, and pairs id with each result.
func moveAndQueryBox(p broad.Phase, s scene.Scene, id int) (pairs []geom.Pair) {
	panicOnError(p.Update(id, s.Frames[1][id]))
	hits, err := p.Query(s.Frames[0][id], nil)
	panicOnError(err)
	for _, hit := range hits {
		pairs = append(pairs, geom.Pair{A: id, B: hit})
	}
	return pairs
}
