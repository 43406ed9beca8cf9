package figures_test

import (
	"encoding/xml"
	"errors"
	"flag"
	"io"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	f "example.com/broadphase/figures"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/trace"
)

var galleryDir = flag.String("gallery", "", "the directory in which to save one figure of each kind, for inspection")

func recordBruteForceSteps(boxes []geom.AABB) []trace.Step {
	var r trace.Recorder
	p := brute.New()
	p.Observe(r.Record)
	if _, err := scene.Still("", boxes).Play(p, 0); err != nil {
		panic(err)
	}
	return r.Steps
}

// buildGallery returns one figure of each kind.
func buildGallery() map[string]f.Figure {
	sixBoxes, denseScene := scene.Letters(), scene.Boxes(scene.Level, 200, 1)
	pairs := brute.Pairs(sixBoxes)
	customPlot := plot.New()
	customPlot.Title.Text, customPlot.X.Label.Text, customPlot.Y.Label.Text = "One's own", "x", "sin x"
	customPlot.Add(plotter.NewFunction(math.Sin))
	customPlot.X.Min, customPlot.X.Max, customPlot.Y.Min, customPlot.Y.Max = 0, 7, -1, 1
	groups := f.NewCells().Ints("groups", []int{0, 1, 2, 3, 4, 5, 6, 7, 8})
	for i := range 9 {
		groups.Mark(f.Group(i), i)
	}
	largeTree := f.NewTree().Node(0, -1, "root", f.Plain)
	for id := 1; id < 255; id++ {
		largeTree.Node(id, (id-1)/2, "node", f.Group(id%2))
	}
	return map[string]f.Figure{
		"above":     f.Above(sixBoxes).Pairs(pairs, f.Found).Pair(4, 5, f.Missed).Title("Six boxes").Legend(f.Found, "overlapping").Legend(f.Missed, "wrong"),
		"beside":    f.Beside(f.Above(sixBoxes).Trace(recordBruteForceSteps(sixBoxes)).Title("Tests"), f.PairMatrix(6).Trace(recordBruteForceSteps(sixBoxes)[:12]).Pair(3, 4, f.Missed).Title("Pairs")),
		"solid":     f.Solid(sixBoxes).Pairs(pairs, f.Found),
		"side":      f.Stack(f.Side(sixBoxes).Mark(f.Focus, 5).Mark(f.Muted, 0), f.Intervals(sixBoxes, geom.X).Pair(0, 1, f.Found).Cursor(8, f.Focus).Label("sweep")),
		"crowd":     f.Beside(f.Above(denseScene).Pairs(brute.Pairs(denseScene), f.Found).Grid(4, f.Structure), f.PairMatrix(200).Pairs(brute.Pairs(denseScene), f.Found)),
		"crowd3d":   f.Solid(denseScene).Pairs(brute.Pairs(denseScene), f.Found),
		"extremes":  f.Above(append(sixBoxes[:2:2], geom.Box(-1.7e38, 0, 2, 1.7e38, 0, 2), geom.Box(2, 0, 5, 2, 0, 5), geom.Box(2, 0, 5, 2, 0, 5))).Pair(0, 2, f.Found),
		"sketch":    f.NewSketch().View(0, 0, 10, 6).Rect(0.5, 0.5, 5, 5, f.Structure).Outline().Dashed().Label("cell 3").Circle(2, 2, 1, f.Plain).Label("rock").Circle(9.5, 5, 1.5, f.Group(2)).Point(7, 1, f.Focus).Label("camera").Arrow(3, 2.5, 8, 4.5, f.Focus).Bend(0.2).Label("next").Arrow(7, 1, 7, 3, f.Plain).Label("v").Polygon(f.Missed, 8, 0.5, 9.5, 0.5, 9, 2).Filled().Label("!").Text(5, 5.6, "words", f.Plain),
		"cells":     f.Stack(f.NewCells().Ints("keys", []int{5, 3, 8, 1, 9, 2}).Mark(f.Focus, 1, 2).Link(0, 3, f.Plain).Link(3, 4, f.Plain).Link(5, 5, f.Missed).Row("sorted", "1", "2", "3", "5").Drop(3, 0, f.Found).Indexed().Pointer(0, "head").Pointer(1, "a long cursor").Pointer(4, "end").Bits("hash", 0xbeef, 16).Span(0, 7, "x cell", f.Group(0)).Span(8, 15, "z cell", f.Group(1)), groups),
		"tree":      f.NewTree().Node(0, -1, "root", f.Structure).Node(1, 0, "", f.Group(0)).Node(2, 0, "E F", f.Group(1)).Node(3, 1, "A B\n12 m³", f.Group(0)).Node(4, 1, "C D", f.Focus).Note(1, "larger").Note(2, "smaller").Link(4, 2, f.Focus),
		"bigtree":   largeTree,
		"work":      f.WorkAgainstN(scene.Uniform, []int{10, 100, 1000}, "brute").Line("grid", []float64{10, 100, 1000}, []float64{80, 900, 9500}).Curve("n", 10, 1000, math.Abs).Colour(f.Muted).Dashed(),
		"histogram": f.Histogram("depth", []float64{1, 2, 2, 3, 3, 3, 4, 4, 7}, 20).Cursor("mean", 3.2),
		"bars":      f.Beside(f.Bars("tests", []string{"brute", "sweep", "grid", "mine"}, []float64{499500, 41000, 3200, math.NaN()}), f.NewBars("ms", "uniform", "level").Series("aabbtree", []float64{3, 2}).Series("fast", []float64{0.4, 0.25})),
		"heat":      f.HeatMap([]string{"brute", "grid"}, []string{"uniform", "level", "mixed"}, [][]float64{{5e5, 5e5, 5e5}, {3e3, 200, math.NaN()}}).Log().Axes("scene", "method"),
		"plot":      f.Plot(customPlot),
		"table":     f.Table([]string{"method", "tests"}, [][]string{{"brute", "499,500"}, {"grid", "3,200"}}).Title("Work"),
		"replay":    f.Replay(brute.New(), sixBoxes),
	}
}

// extractSVGText returns the text nodes of svg, and fails the test unless svg is well-formed XML.
func extractSVGText(t require.TestingT, svg string) (texts []string) {
	for d := xml.NewDecoder(strings.NewReader(svg)); ; {
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			return texts
		}
		require.NoError(t, err)
		if text, ok := token.(xml.CharData); ok {
			texts = append(texts, string(text))
		}
	}
}

func TestSimpleRenderIsDeterministicForEveryFigureKind(t *testing.T) {
	secondGallery := buildGallery()
	for name, figure := range buildGallery() {
		t.Run(name, func(t *testing.T) {
			bundle := figure.SimpleRender()
			assert.Equal(t, secondGallery[name].SimpleRender(), bundle)
			assert.Equal(t, figure.HTML(), bundle["text/html"])
			assert.Equal(t, figure.SVG(), bundle["image/svg+xml"])
			assert.NotEmpty(t, bundle["text/plain"])
			assert.NotEmpty(t, extractSVGText(t, figure.SVG()))
			assert.NotRegexp(t, "NaN|Inf", figure.SVG())
			assert.Less(t, len(figure.HTML()), 150_000)
			if *galleryDir != "" {
				t.Logf("%d bytes of HTML, %d of SVG", len(figure.HTML()), len(figure.SVG()))
				require.NoError(t, figure.Save(filepath.Join(*galleryDir, name+".svg")))
				require.NoError(t, figure.Save(filepath.Join(*galleryDir, name+".png")))
			}
		})
	}
}
