package notebook

import (
	"fmt"
	"os"
	"testing"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/lab/browser"
)

// overlapSource is a format string for an answer to the exercise overlap. Its argument is the function body.
const overlapSource = `package overlap

import "example.com/broadphase/reference/geom"

func Overlap(a, b geom.AABB) bool { %s }
`

var gameCells = []string{"%%exercise overlap", `import (
	"fmt"

	"example.com/broadphase/exercises/01-boxes/overlap"
	"example.com/broadphase/figures"
	"example.com/broadphase/figures/asteroids"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/scene"
)

figures.NewLive("Overlap", func(h *figures.Handles) figures.Figure {
	boxes := h.Boxes("boxes", scene.Letters()[:2])
	h.Say(fmt.Sprint("result: ", overlap.Overlap(boxes[0], boxes[1])))
	return figures.Above(boxes)
})`, `asteroids.Game(asteroids.Overlap(overlap.Overlap))`, `figures.Replay(brute.New(), scene.Letters()[:3])`,
	`figures.StepThrough("Pairs", func() { brute.Pairs(scene.Letters()) })`}

func TestGameReloadsAnswersAndCapturesKeysInJupyterLab(t *testing.T) {
	lab, page, c := openCells(t, false, gameCells...)
	cellErrors, err := lab.RunAll()
	require.NoError(t, err)
	require.Empty(t, cellErrors)
	figure, game := browser.WaitForFigure(page, 0), browser.WaitForFigure(page, 1)

	t.Log("running the exercise cell updates the figures, without input")
	figure.WaitForText("result: false")
	game.WaitForText("stands in")
	page.MustEval(`async source => {
		const notebook = jupyterapp.shell.currentWidget.content;
		notebook.activeCellIndex = 0;
		notebook.activeCell.model.sharedModel.setSource(source);
		await jupyterapp.commands.execute('notebook:run-cell');
	}`, gameCells[0]+"\n"+fmt.Sprintf(overlapSource, "return a.Min[0] <= b.Max[0] && b.Min[0] <= a.Max[0]"))
	figure.WaitForText("result: true")
	game.WaitForText("Every collision comes from your Overlap")

	t.Log("a file that an editor saved is used from the next frame")
	saveAnswer := func(body string) {
		require.NoError(t, os.WriteFile(c.Path("exercises/01-boxes/overlap/overlap.go"), fmt.Appendf(nil, overlapSource, body), 0o644))
	}
	saveAnswer("return misspelt")
	figure.DragHandle("boxes A", 5, 0)
	figure.WaitForText("does not compile[^]*undefined: misspelt")
	game.WaitForText("stands in[^]*undefined: misspelt")

	t.Log("a panic during play stays visible, with its line and its output")
	saveAnswer(`if b.Extent(0) < 0.25 { print("a shot"); panic("in Overlap") }; return a.Min[0] <= b.Max[0] && b.Min[0] <= a.Max[0]`)
	game.FindButton("Reset").MustClick()
	game.WaitForText("Every collision comes from your Overlap")
	game.FindButton("fire").MustClick()
	game.WaitForText("panic: in Overlap")
	frameCount := game.GetFrameCount()
	game.FindButton("← turn").MustClick()
	game.MustWait(`count => this.dataset.frames > count`, frameCount)
	game.WaitForText(`Press Reset[^]*panic: in Overlap[^]*overlap.go:5[^]*a shot`)
	saveScreenshot(page, "game-panic")
	saveAnswer("return a.Min[0] <= b.Max[0] && b.Min[0] <= a.Max[0]")

	t.Log("no key reaches JupyterLab until Escape")
	page.MustEval(`() => { window.executed = []; jupyterapp.commands.commandExecuted.connect((_, {id}) => executed.push(id)) }`)
	countCells := func() int { return page.MustEval(`() => jupyterapp.shell.currentWidget.model.cells.length`).Int() }
	for name, focusFigure := range map[string]func() *rod.Element{
		"the game's image":  func() *rod.Element { return game.FindElement(".bp-scene").MustClick() },
		"a slider":          func() *rod.Element { return game.FindElement("input").MustFocus() },
		"a button":          func() *rod.Element { return game.FindButton("Reset").MustClick() },
		"a handle":          func() *rod.Element { return figure.FindHandle("boxes A").MustClick() },
		"a player's image":  func() *rod.Element { return page.MustElement(".bp-player .bp-stage").MustClick() },
		"a player's button": func() *rod.Element { return page.MustElement(".bp-player .bp-next").MustClick() },
		"a stepper's line":  func() *rod.Element { return page.MustElement(".bp-stepper .bp-executed").MustClick() },
		"a stepper's frame": func() *rod.Element { return page.MustElement(".bp-stepper .bp-frame").MustClick() },
	} {
		focusFigure()
		page.Keyboard.MustType(input.ArrowDown, input.KeyD, input.KeyD, input.KeyX, input.Enter, input.KeyM, input.Digit1,
			input.ControlLeft, input.ShiftLeft, input.ArrowUp, input.KeyB, input.KeyZ, input.PageDown, input.Home, input.KeyX)
		page.KeyActions().Press(input.ShiftLeft).Type(input.ArrowDown, input.KeyM).MustDo()
		require.Equal(t, len(gameCells), countCells(), name)
		require.Empty(t, page.MustEval(`() => executed.join()`).Str(), name)
		assert.True(t, page.MustEval(`() => !!document.activeElement.closest('bp-live-figure, .bp-live')`).Bool(), name)
	}

	game.FindElement(".bp-scene").MustClick()
	saveScreenshot(page, "game-focused")
	page.Keyboard.MustType(input.Tab)
	assert.True(t, game.MustEval(`() => this.shadowRoot.activeElement.matches('button')`).Bool(), "Tab moves the focus")
	page.Keyboard.MustType(input.Escape, input.KeyB)
	page.MustWait(`() => executed.includes('notebook:insert-cell-below')`)
}
