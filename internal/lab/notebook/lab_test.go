package notebook

import (
	"bytes"
	"context"
	"image/png"
	"os"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/lab/browser"
	"example.com/broadphase/internal/testkit/jupytertest"
)

const overlapCell = `%%exercise overlap
package overlap

import "example.com/broadphase/reference/geom"

func Overlap(a, b geom.AABB) bool {
	for axis := range 3 {
		if a.Max[axis] < b.Min[axis] || b.Max[axis] < a.Min[axis] {
			return false
		}
	}
	return true
}`

// TestFirstLessonRunsInJupyterLab simulates a student's first session: run all cells, seek in a
// player, expand an answer, solve an exercise, and play the game.
func TestFirstLessonRunsInJupyterLab(t *testing.T) {
	const name = "01-boxes"
	sourceCourse, installation := jupytertest.SetUp(t)
	c := newScratchCourse(t, sourceCourse)
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	f, err := convertText(ctx, installation, c, name)
	require.NoError(t, err)
	require.NoError(t, writeNotebook(f, c.Path(course.GetNotebookPath(name))))
	lab, err := browser.OpenLab(ctx, installation, c, browser.LabOptions{NotebookPath: course.GetNotebookPath(name)})
	jupytertest.RequireAvailable(t, err, browser.ErrUnavailable)
	defer lab.Close()
	page := lab.Page.WithPanic(func(err any) { require.FailNow(t, "the browser failed", "%v", err) })

	assert.Equal(t, "127.0.0.1", page.MustEval(`() => location.hostname`).Str())
	assert.Equal(t, 403, page.MustEval(`async () => (await fetch('/api/contents', {credentials: 'omit'})).status`).Int(), "the token is required")

	cellErrors, err := lab.RunAll()
	require.NoError(t, err)
	require.Empty(t, cellErrors)

	player := page.MustElement(".bp-player")
	caption := player.MustElement(".bp-caption").MustText()
	player.MustElement("input[type=range]").MustType(input.End)
	player.MustWait(`before => this.querySelector('.bp-caption').innerText !== before`, caption)

	for summary, inside := range map[string]string{"Show the result": "img", "Answer": "p"} {
		summaryElement := page.MustElementR("summary", "^"+summary+"$")
		answer := summaryElement.MustParent().MustElement(inside)
		assert.False(t, answer.MustEval(`() => this.checkVisibility()`).Bool(), summary)
		summaryElement.MustClick()
		answer.MustWait(`() => this.checkVisibility()`)
	}

	findGame(page).WaitForText("stands in, because your Overlap finds no pair yet")

	cell := page.MustElementByJS(`() => jupyterapp.shell.currentWidget.content.widgets
		.find(cell => cell.model.type === 'code' && cell.model.getMetadata('exercise') === 'overlap').node`)
	assert.Equal(t, "false", getPassedAttribute(cell))
	cell.MustElement(".cm-content").MustClick()
	page.KeyActions().Press(getShortcutModifier()).Type(input.KeyA).MustDo()
	page.MustInsertText(overlapCell)
	page.KeyActions().Press(input.ShiftLeft).Type(input.Enter).MustDo()
	cell.MustWait(`() => !!this.querySelector('.bp-result[data-passed=true]')`)

	set, err := exercise.Load(c)
	require.NoError(t, err)
	e, err := set.Find("overlap")
	require.NoError(t, err)
	saved, err := os.ReadFile(c.Path(e.File()))
	require.NoError(t, err)
	assert.Contains(t, string(saved), "for axis := range 3")

	sendGameInput(t, page)

	screenshots, err := lab.CaptureScreenshots()
	require.NoError(t, err)
	require.Greater(t, len(screenshots), 1)
	size, err := png.DecodeConfig(bytes.NewReader(screenshots[0]))
	require.NoError(t, err)
	assert.InDelta(t, browser.ViewportHeight, size.Height, 200)
}

// findGame returns the last live figure of the notebook in page.
func findGame(page *rod.Page) browser.LiveFigure {
	return browser.WaitForFigure(page, page.MustEval(`() => document.querySelectorAll('bp-live-figure').length`).Int()-1)
}

// sendGameInput sends keyboard input to the game, which must use the solved exercise without a rerun of its cell.
func sendGameInput(t *testing.T, page *rod.Page) {
	game := findGame(page)
	game.WaitForText("Every collision comes from your Overlap")
	game.FindElement(".bp-scene").MustClick()
	for _, key := range []input.Key{input.ArrowLeft, input.Space} {
		require.NoError(t, page.Keyboard.Press(key))
	}
	game.WaitForText(`pairs missed 0\s+wrong pairs 0\s+rocks shot [3-9]`)
	saveScreenshot(page, "game")
	for _, key := range []input.Key{input.ArrowLeft, input.Space} {
		require.NoError(t, page.Keyboard.Release(key))
	}
	game.FindButton("Pause").MustClick()
}

func getPassedAttribute(cell *rod.Element) string {
	return *cell.MustElement(".bp-result").MustAttribute("data-passed")
}

func getShortcutModifier() input.Key {
	if input.IsMac {
		return input.MetaLeft
	}
	return input.ControlLeft
}
