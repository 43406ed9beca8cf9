package notebook

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/ipynb"
	"example.com/broadphase/internal/lab/browser"
	"example.com/broadphase/internal/testkit/jupytertest"
)

var liveCells = []string{`import (
	"fmt"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
)

two := []geom.AABB{geom.Box(0, 0, 0, 2, 1, 2), geom.Box(6, 0, 0, 8, 1, 2)}
figures.NewLive("Drag A onto B", func(h *figures.Handles) figures.Figure {
	boxes := h.Boxes("boxes", two, figures.Resize, figures.AddAndRemove)
	size := h.Int("cell size", 1, 8, 4)
	switch h.Choice("mistake", "none", "panic", "loop") {
	case "panic":
		fmt.Println("printed", size)
		_ = boxes[size+5]
	case "loop":
		for {
		}
	}
	pairs := brute.Pairs(boxes)
	h.Say(fmt.Sprintf("%d boxes, %d pairs, size %d, A at %g.", len(boxes), len(pairs), size, boxes[0].Min[0]))
	return figures.Above(boxes).View(-1, -1, 9, 4).Size(500, 250).Grid(float64(size), figures.Structure).Pairs(pairs, figures.Found)
})`, `x := 0.0
figures.NewLive("Fly", func(h *figures.Handles) figures.Figure {
	_, step := h.Clock()
	if h.Key("→", "ArrowRight", "d") {
		x += step
	}
	h.Say(fmt.Sprint("flown ", x > 0.2))
	return figures.NewSketch().View(0, 0, 10, 2).Circle(1+x, 1, 0.5, figures.Focus)
})`, `figures.Replay(brute.New(), two)`, `len(two)`}

// openCells opens a notebook in JupyterLab that has one code cell for each element of sources.
func openCells(t testing.TB, useDarkTheme bool, sources ...string) (*browser.Lab, *rod.Page, course.Course) {
	sourceCourse, installation := jupytertest.SetUp(t)
	c := newScratchCourse(t, sourceCourse)
	ctx, cancel := context.WithTimeout(t.Context(), 4*time.Minute)
	t.Cleanup(cancel)
	var cells []ipynb.Cell
	for _, source := range sources {
		cells = append(cells, ipynb.Cell{Type: ipynb.Code, Source: ipynb.Text(source)})
	}
	require.NoError(t, writeNotebook(ipynb.New(cells...), c.Path(course.GetNotebookPath("mine"))))
	lab, err := browser.OpenLab(ctx, installation, c, browser.LabOptions{NotebookPath: course.GetNotebookPath("mine"), UseDarkTheme: useDarkTheme})
	jupytertest.RequireAvailable(t, err, browser.ErrUnavailable)
	t.Cleanup(lab.Close)
	return lab, lab.Page.WithPanic(func(err any) { require.FailNow(t, "the browser failed", "%v", err) }), c
}

// saveScreenshot writes a screenshot of page to the directory in the SHOTS environment variable, if it is set.
func saveScreenshot(page *rod.Page, name string) {
	if dir := os.Getenv("SHOTS"); dir != "" {
		page.MustScreenshot(filepath.Join(dir, name+".png"))
	}
}

func TestLiveFiguresHandleInputInJupyterLab(t *testing.T) {
	lab, page, c := openCells(t, os.Getenv("DARK") != "", liveCells...)
	cellErrors, err := lab.RunAll()
	require.NoError(t, err)
	require.Empty(t, cellErrors)
	getActiveCellIndex := func() int { return page.MustEval(`() => jupyterapp.shell.currentWidget.content.activeCellIndex`).Int() }

	t.Log("the mouse; 50 pixels are one unit")
	boxes := browser.WaitForFigure(page, 0)
	boxes.WaitForText("2 boxes, 0 pairs")
	boxes.DragHandle("boxes A", 200, 0)
	boxes.WaitForText(`1 pairs, size 4, A at 4\.`)

	t.Log("the keyboard")
	page.Keyboard.MustType(input.ArrowLeft, input.ArrowDown)
	boxes.WaitForText(`0 pairs, size 4, A at 3\.75`)
	boxes.DragHandle("boxes A corner", 50, 0)
	boxes.WaitForText("1 pairs")
	boxes.FindElement("input").MustFocus().MustType(input.ArrowUp)
	boxes.WaitForText("size 5")
	assert.Equal(t, 0, getActiveCellIndex(), "the figure's arrow keys don't move through the notebook")

	t.Log("touch input")
	at := browser.GetCentre(boxes.FindHandle("boxes A"))
	page.Touch.MustStart(&proto.InputTouchPoint{X: at.X, Y: at.Y}).MustMove(&proto.InputTouchPoint{X: at.X - 50, Y: at.Y}).
		MustMove(&proto.InputTouchPoint{X: at.X - 100, Y: at.Y}).MustEnd()
	boxes.WaitForText(`A at 1\.75`)
	boxes.FindButton("Add a box").MustClick()
	boxes.WaitForText("3 boxes")
	saveScreenshot(page, "after-input")
	boxes.FindHandle("boxes C").MustFocus().MustType(input.Delete)
	boxes.WaitForText("2 boxes")

	t.Log("errors in the figure's function")
	boxes.FindButton("panic").MustClick()
	boxes.WaitForText(`index out of range[^]*printed 5`)
	saveScreenshot(page, "panic")
	boxes.FindButton("loop").MustClick()
	boxes.WaitForText("Does a loop never end")
	boxes.FindButton("Reset").MustClick()
	boxes.WaitForText(`size 4, A at 0\.\s*$`)

	t.Log("held keys")
	game := browser.WaitForFigure(page, 1)
	game.FindElement(".bp-scene").MustClick()
	require.NoError(t, page.Keyboard.Press(input.KeyD))
	game.WaitForText("flown true")
	require.NoError(t, page.Keyboard.Release(input.KeyD))
	game.FindButton("Pause").MustClick()

	t.Log("JupyterLab's own keys")
	page.MustEval(`() => { window.ran = []; jupyterapp.commands.commandExecuted.connect((_, {id}) => ran.push(id)) }`)
	for _, inside := range []func() *rod.Element{
		func() *rod.Element { return browser.WaitForFigure(page, 0).FindHandle("boxes A") },
		func() *rod.Element { return browser.WaitForFigure(page, 1).FindButton("Reset") },
		func() *rod.Element { return page.MustElement(".bp-player .bp-live") },
	} {
		inside().MustFocus()
		page.KeyActions().Press(getShortcutModifier()).Type(input.KeyS).MustDo()
		page.MustWait(`() => ran.includes('docmanager:save')`)
		inside().MustFocus().MustType(input.Escape)
		page.MustWait(`() => document.activeElement.matches('.jp-Cell, .jp-Cell *:not(bp-live-figure, .bp-live)')`)
		inside().MustFocus()
		page.KeyActions().Press(input.ShiftLeft).Type(input.Enter).MustDo()
		page.MustWait(`() => ran.includes('notebook:run-cell-and-select-next') && ran.splice(0).length > 0`)
		page.MustWait(`() => jupyterapp.shell.currentWidget.model.toJSON().cells.every(cell => cell.execution_count)`)
	}
	page.MustElement(".bp-player .bp-live").MustFocus().MustType(input.End)
	assert.Equal(t, 2, getActiveCellIndex())

	t.Log("a reloaded page finds the figure again")
	browser.WaitForFigure(page, 0).DragHandle("boxes A", 50, 0)
	browser.WaitForFigure(page, 0).WaitForText(`A at 1\.`)
	page.MustEval(`() => jupyterapp.shell.currentWidget.context.save()`)
	saved, err := os.ReadFile(c.Path(course.GetNotebookPath("mine")))
	require.NoError(t, err)
	assert.NotContains(t, string(saved), "widget-view", "a saved widget view shows an error when reopened")
	page.MustReload()
	browser.WaitForFigure(page, 0).WaitForText(`A at 1\.`)

	t.Log("without a kernel the figure is a static image")
	page.MustEval(`async () => { await jupyterapp.shell.currentWidget.sessionContext.restartKernel() }`)
	page.MustWait(`() => !document.querySelector('bp-live-figure[data-frames]')`)
	assert.Contains(t, page.MustElement("bp-live-figure").MustText(), "run this cell")
	saveScreenshot(page, "disconnected")
}
