package figures_test

import (
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	f "example.com/broadphase/figures"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// recoverError returns the error with which call panics, or nil.
func recoverError(call func()) (err error) {
	defer func() { err, _ = recover().(error) }()
	call()
	return nil
}

func TestInvalidArgumentsPanicWithAdvice(t *testing.T) {
	sixBoxes := scene.Letters()
	for expected, call := range map[string]func(){
		"box 0: bad box: inverted":               func() { f.Above([]geom.AABB{geom.Box(1, 0, 0, 0, 0, 0)}) },
		"box index must be >= 0 and < 6, got 6":  func() { f.Above(sixBoxes).Pair(0, 6, f.Found) },
		"no shape to change yet":                 func() { f.NewSketch().Dashed() },
		"cannot draw the number":                 func() { f.NewSketch().Point(math.NaN(), 0, f.Plain) },
		"99 is not a role":                       func() { f.NewSketch().Point(0, 0, 99) },
		"give the lower left":                    func() { f.NewSketch().View(1, 1, 0, 0) },
		"cell index must be >= 0 and < 2, got 2": func() { f.NewCells().Row("", "a", "b").Mark(f.Focus, 2) },
		"no node 7":                              func() { f.NewTree().Node(0, 7, "", f.Plain) },
		"1 x values and 0 y":                     func() { f.NewChart("", "").Line("a", []float64{1}, nil) },
		"choose from brute":                      func() { f.WorkAgainstN(scene.Level, []int{5}, "magic") },
		"has 2 cells":                            func() { f.Table([]string{"a"}, nil).Row("1", "2") },
		"has no steps":                           func() { f.NewPlayer("").HTML() },
		"nearest names are geom.Ov":              func() { f.Source("geom.overlaps") },
		"the limit is 400": func() {
			for p := f.NewPlayer(""); ; {
				p.Add(f.NewSketch(), "")
			}
		},
	} {
		assert.ErrorContains(t, recoverError(call), expected)
	}
}

func TestSVGIsValidForEmptyAndDegenerateFigures(t *testing.T) {
	one, zero := []float64{1}, []float64{0}
	for i, figure := range []f.Figure{
		f.NewSketch(), f.Above(nil), f.Solid(nil), f.Intervals(nil, 0), f.PairMatrix(0), f.PairMatrix(1), f.NewCells(), f.NewTree(),
		f.NewChart("", ""), f.NewChart("", "").LogX().LogY().Line("a", zero, zero), f.NewChart("", "").Points("a", one, zero),
		f.Histogram("", []float64{1, 1, 9}, 9).LogY(), f.Bars("", nil, nil), f.NewBars("", "a"), f.Bars("", []string{"a\nb\nc"}, one),
		f.Bars("", []string{"a"}, zero).Log(),
		f.HeatMap(nil, nil, [][]float64{zero}), f.Table(nil, nil), f.Replay(brute.New(), nil),
	} {
		assert.NotRegexp(t, "NaN|Inf", figure.SVG(), "figure %d", i)
		extractSVGText(t, figure.SVG())
	}
}

func TestHTMLEscapesUserText(t *testing.T) {
	const text = `</script><b>&'"{x}`
	sketch := f.NewSketch().Text(0, 0, text, f.Plain).Text(1, 1, "\x00\xff", f.Plain).Title(text)
	assert.Contains(t, extractSVGText(t, sketch.SVG()), text)
	player := f.NewPlayer(text).Add(sketch, text, f.Show(text, text))
	assert.Equal(t, 2, strings.Count(player.HTML(), "</script>"))
	for _, figure := range []f.Figure{sketch, player, f.Table([]string{text}, [][]string{{text}}).Title(text)} {
		assert.NotContains(t, figure.HTML(), "<b>")
	}
}

func TestSketchSamplingRetainsMarkedBoxes(t *testing.T) {
	boxes := scene.Boxes(scene.Uniform, 100_000, 1)
	for expected, s := range map[string]*f.Sketch{"1,000": f.Above(boxes), "400": f.Solid(boxes)} {
		svg := s.Mark(f.Missed, 77_777).SVG()
		assert.Contains(t, extractSVGText(t, svg), "Showing "+expected+" of 100,000 boxes.")
		assert.Contains(t, svg, f.Missed.Hex())
		assert.Less(t, len(svg), 80_000)
	}
}

func TestPlayerAddSnapshotsFigure(t *testing.T) {
	sketch := f.Above(scene.Letters())
	player := f.NewPlayer("").Add(sketch, "")
	sketch.Mark(f.Focus, 0)
	assert.NotContains(t, player.HTML(), f.Focus.Hex())
	assert.Contains(t, player.Add(sketch, "").HTML(), f.Focus.Hex())
}

func TestReplayEndsWithReportedPairs(t *testing.T) {
	phase := brute.New()
	player := f.Replay(phase, scene.Letters())
	assert.Equal(t, 17, player.Len())
	assert.Contains(t, player.String(), "Done: 3 pairs from 15 tests.")
	assert.Contains(t, player.HTML(), "Test E against F: apart on y")
	assert.False(t, phase.Observed())
}

func TestSimpleRenderOfTypicalNotebookIsUnder600KB(t *testing.T) {
	boxes, size := scene.Boxes(scene.Level, 60, 1), 0
	addOutputSize := func(figure f.Figure) {
		for _, form := range figure.SimpleRender() {
			size += len(strconv.Quote(form.(string)))
		}
	}
	for range 10 {
		addOutputSize(f.Above(boxes).Pairs(brute.Pairs(boxes), f.Found))
	}
	for range 3 {
		player := f.NewPlayer("")
		for i := range 40 {
			player.Add(f.Beside(f.Above(boxes).Pair(i, i+1, f.Focus), f.PairMatrix(20).Trace(recordBruteForceSteps(boxes[:20])[:4*i])), "A caption.")
		}
		addOutputSize(player)
	}
	t.Log(size, "bytes")
	assert.Less(t, size, 600_000)
}

func TestSaveChoosesFormatByExtension(t *testing.T) {
	dir, figure := t.TempDir(), f.NewSketch().Rect(0, 0, 1, 1, f.Found).Filled()
	assert.ErrorContains(t, figure.Save(filepath.Join(dir, "a.gif")), ".svg or .png")
	require.NoError(t, figure.Save(filepath.Join(dir, "a.PNG")))
	file, err := os.Open(filepath.Join(dir, "a.PNG"))
	require.NoError(t, err)
	defer file.Close()
	img, err := png.Decode(file)
	require.NoError(t, err)
	r, g, b, _ := img.At(img.Bounds().Dx()/2, img.Bounds().Dy()/2).RGBA()
	assert.Equal(t, [3]uint32{0, 0x9e, 0x73}, [3]uint32{r >> 8, g >> 8, b >> 8})
}

func TestSourceFindsGoAndAssemblyDeclarations(t *testing.T) {
	root := t.TempDir()
	t.Setenv("BROADPHASE_ROOT", root)
	for name, text := range map[string]string{
		"../exercises/01-a/b/cases/cases.go": "package cases\n\nvar rows = 1\n",
		"geom/a.go":                          "package geom\r\n\r\n// T is a type.\r\ntype T[E any] int\r\n\r\n// M tells a<b.\r\nfunc (t *T[E]) M() {}\r\n\r\nconst (\r\n\tX = 1\r\n\tY = 2\r\n)\r\n",
		"literal/geom/b.s":                   "#include \"textflag.h\"\n\n// one is first.\nTEXT ·one(SB), NOSPLIT, $0\n\tRET\n\n// two is next.\nTEXT ·two(SB), $0\n\tRET\n",
	} {
		path := filepath.Join(root, "reference", name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	}
	for names, expected := range map[string]string{
		"geom.T geom.T.M":             "// reference/geom/a.go\n\n// T is a type.\ntype T[E any] int\n\n// M tells a<b.\nfunc (t *T[E]) M() {}",
		"exercises/01-a/b/cases.rows": "// exercises/01-a/b/cases/cases.go\n\nvar rows = 1",
		"geom.Y":                      "// reference/geom/a.go\n\nconst (\n\tX = 1\n\tY = 2\n)",
		"literal/geom.one.s":          "// reference/literal/geom/b.s\n\n// one is first.\nTEXT ·one(SB), NOSPLIT, $0\n\tRET",
	} {
		assert.Equal(t, expected, f.Source(strings.Fields(names)...).String())
	}
	assert.Regexp(t, `a&lt;b(?s:.*)<span style="color:#\w+">func</span>`, f.Source("geom.T.M").HTML())
}

func TestWorkAgainstNOmitsSizesOverBudget(t *testing.T) {
	assert.Contains(t, f.WorkAgainstN(scene.Uniform, []int{10, 50_000}, "brute").String(), "brute would take too long on 50,000 boxes.")
}
