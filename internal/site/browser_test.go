package site_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/input"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/assignment"
	"example.com/broadphase/internal/course/ipynb"
	"example.com/broadphase/internal/lab/browser"
	"example.com/broadphase/internal/site"
	"example.com/broadphase/internal/testkit/coursetest"
	"example.com/broadphase/internal/testkit/jupytertest"
)

const editedCellSource = `import ("fmt"; "example.com/broadphase/figures"; "example.com/broadphase/reference/scene"; "example.com/broadphase/exercises/01-boxes/overlap")
figures.NewLive("Mine", func(h *figures.Handles) figures.Figure {
	boxes := h.Boxes("boxes", scene.Letters())
	h.Say(fmt.Sprint("moved: ", boxes[0] != scene.Letters()[0], ", stub: ", overlap.Overlap(boxes[0], boxes[0])))
	return figures.Above(boxes)
})`

func TestSiteRunsLiveCellsSearchAndSlidesInBrowser(t *testing.T) {
	if testing.Short() {
		t.Skip("-short skips building the evaluator and opening a browser")
	}
	t.Parallel()
	c, dir := coursetest.FindCourse(t), t.TempDir()
	o := newTestOptions(t, assignment.Assignment{})
	o.BuildEvaluator = func() (site.Evaluator, error) { return site.BuildEvaluator(t.Context(), c) }
	summary, err := site.Write(c, dir, o)
	require.NoError(t, err)
	dependencies, err := c.RunGoWithEnv(t.Context(), []string{"GOOS=js", "GOARCH=wasm"}, "list", "-deps", "./.cache/site/main")
	require.NoError(t, err)
	assert.NotRegexp(t, course.ModulePath+`/(exercises|solutions)`, dependencies)

	server := httptest.NewServer(http.StripPrefix("/any/directory", http.FileServer(http.Dir(dir))))
	defer server.Close()
	ctx, cancel := context.WithTimeout(t.Context(), 4*time.Minute)
	defer cancel()
	page, closeBrowser, err := browser.Open(ctx, 1280, 900)
	jupytertest.RequireAvailable(t, err, browser.ErrUnavailable)
	defer closeBrowser()
	page = page.WithPanic(func(err any) { require.FailNow(t, "the browser failed", "%v", err) })
	page.MustNavigate(server.URL + "/any/directory/").MustWaitLoad()
	game := browser.WaitForFigure(page, 0)
	game.FindButton("fire").MustClick()
	page.MustWait(`() => document.querySelector('bp-live-figure').dataset.frames > 10`)
	game.FindButton("Pause").MustClick()
	page.Keyboard.MustType(input.Slash)
	assert.False(t, page.MustElement("#search").MustProperty("open").Bool(), "a focused figure consumes every key event")
	page.Keyboard.MustType(input.Escape, input.Slash)
	assert.True(t, page.MustElement("#search").MustProperty("open").Bool(), "Escape releases the keyboard")
	page.Keyboard.MustType(input.Escape)

	page.MustElement(".editor summary").MustClick()
	page.MustElement(".edit").MustClick()
	runCode := func(code string) {
		page.MustElement("textarea").MustSelectAllText().MustInput(code)
		page.MustElement(".run").MustClick()
	}
	runCode("misspelt")
	page.MustElementR(".error", "undefined: misspelt")
	runCode(`import "os"`)
	page.MustElementR(".error", "not built for the browser")
	runCode("for {}")
	page.MustElement(".stop").MustClick()
	page.MustElementR(".cell-status", "Stopped")
	runCode(editedCellSource)
	figure := browser.WaitForFigure(page, 0)
	figure.WaitForText("moved: false, stub: false")
	figure.DragHandle("boxes A", 40, 0)
	figure.WaitForText("moved: true")

	cells := []string{}
	for _, name := range summary.NotebookNames {
		f, err := ipynb.Read(c.Path(course.GetNotebookPath(name)))
		require.NoError(t, err)
		for _, cell := range f.Cells {
			if cell.HasTag("live") {
				cells = append(cells, string(cell.Source))
			}
		}
	}
	assert.Empty(t, page.MustEval(`async cells => {
		const {Evaluator} = await import('./assets/evaluator.js'), errors = [], evaluator = new Evaluator(reason => errors.push(reason));
		for (const code of cells) {
			const reply = await evaluator.sendRequest({cell: 'any', code});
			if (reply?.error) errors.push(code + '\n' + reply.error);
		}
		return errors.join('\n\n');
	}`, cells).Str(), "every live cell of the course runs in a browser")

	page.MustElement("#open-search").MustClick()
	page.MustElement("#search input").MustInput("slowest right answ")
	page.MustElement(`#search a[href^="01-boxes"]`).MustClick()
	page.MustElement(".bp-player .bp-play").MustClick()
	page.MustElementR(".bp-place", `^[3-9] /`)

	page.MustNavigate(server.URL + "/any/directory/slides-week1.html").MustWaitLoad()
	page.Keyboard.MustType(input.ArrowRight)
	page.MustElementR("#slide-number", `^2 /`)
	slideNumber := page.MustEval(`() => location.hash = 1 + [...document.querySelectorAll('.slide')].findIndex(slide => slide.querySelector('.bp-player .bp-live'))`).Int()
	page.MustElementR("#slide-number", fmt.Sprintf(`^%d /`, slideNumber))
	page.Keyboard.MustType(input.Enter, input.Home, input.KeyN)
	assert.False(t, page.MustEval(`() => document.body.matches('.with-notes')`).Bool(), "a focused player consumes every key event")
	page.Keyboard.MustType(input.PageUp)
	page.MustElementR("#slide-number", fmt.Sprintf(`^%d /`, slideNumber-1))

	page.MustNavigate(server.URL + "/any/directory/").MustWaitLoad()
	assert.Equal(t, editedCellSource, page.MustElement("textarea").MustText(), "an edit persists across navigation")
}
