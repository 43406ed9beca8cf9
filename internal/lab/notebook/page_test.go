package notebook

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/lab/browser"
)

const pageImports = `import (
	"fmt"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/scene"
)

boxes := scene.Letters()`

// endlessOutputScript runs a cell until its output is truncated, interrupts it, and returns the
// longest stall of the page's event loop in milliseconds.
const endlessOutputScript = `async index => {
	const notebook = jupyterapp.shell.currentWidget, cell = notebook.content.widgets[index];
	await notebook.sessionContext.ready;
	notebook.content.activeCellIndex = index;
	const ran = jupyterapp.commands.execute('notebook:run-cell'), isTruncated = () => /is not shown/.test(JSON.stringify(cell.model.outputs.get(cell.model.outputs.length - 1)?.toJSON()));
	let longest = 0;
	for (let stablePolls = 0; index && stablePolls < 10; stablePolls += isTruncated()) {
		const start = performance.now();
		await new Promise(resolve => setTimeout(resolve, 50));
		longest = Math.max(longest, performance.now() - start - 50);
	}
	if (index) await jupyterapp.commands.execute('notebook:interrupt-kernel');
	await ran;
	return longest;
}`

func TestCompletionWorksAfterEndlessOutputInJupyterLab(t *testing.T) {
	endlessCells := []string{
		"for i := 0; ; i++ { fmt.Println(i) }",
		"for i := 0; ; i++ { fmt.Print(i, boxes) }",
		"for { Display(figures.Above(boxes)) }",
	}
	_, page, _ := openCells(t, false, append([]string{pageImports}, append(endlessCells, "")...)...)
	page.MustEval(endlessOutputScript, 0)
	for i, code := range endlessCells {
		t.Logf("%s: the longest pause was %.0f ms", code, page.MustEval(endlessOutputScript, i+1).Num())
	}

	cell := page.MustElementByJS(`() => jupyterapp.shell.currentWidget.content.widgets.at(-1).node`)
	cell.MustElement(".cm-content").MustClick()
	page.MustInsertText("// é🚀\nboxes[0].Cen")
	page.Keyboard.MustType(input.Tab)
	page.MustElementR(".jp-Completer-item", "Centre")
	page.Keyboard.MustType(input.Enter)
	cell.MustWait(`() => this.querySelector('.cm-content').innerText.endsWith('boxes[0].Centre')`)
	page.MustInsertText("(")
	page.KeyActions().Press(input.ShiftLeft).Type(input.Tab).MustDo()
	assert.Contains(t, page.MustElementR(".jp-Tooltip", "Centre").MustText(), "func (b AABB) Centre() Vec3")
	saveScreenshot(page, "tooltip")
	page.MustInsertText(")")
	page.KeyActions().Press(input.ShiftLeft).Type(input.Enter).MustDo()
	cell.MustWait(`() => !!this.querySelector('.jp-OutputArea-output')?.innerText`) // an element's MustElement does not wait
	assert.Regexp(t, `^\(.*, .*, .*\)`, cell.MustElement(".jp-OutputArea-output").MustText())
}

// BenchmarkLiveFigures reports JupyterLab's frame rate and CPU time per frame, while a box is
// dragged and while an animation runs.
func BenchmarkLiveFigures(b *testing.B) {
	lab, page, _ := openCells(b, false, pageImports, `figures.NewLive("", func(h *figures.Handles) figures.Figure {
	boxes := h.Boxes("boxes", scene.Letters())
	pairs := brute.Pairs(boxes)
	return figures.Beside(h.On(figures.Above(boxes)).Pairs(pairs, figures.Found), h.On(figures.Side(boxes)).Pairs(pairs, figures.Found))
})`, `rocks, frame := scene.Generate(scene.Uniform, 200, 60, 1), 0
figures.NewLive("", func(h *figures.Handles) figures.Figure {
	h.Clock()
	frame++
	boxes := rocks.Frames[frame%60]
	return figures.Above(boxes).Pairs(brute.Pairs(boxes), figures.Found)
})`)
	cellErrors, err := lab.RunAll()
	require.NoError(b, err)
	require.Empty(b, cellErrors)
	require.NoError(b, proto.PerformanceEnable{}.Call(page))
	measureFrameRate := func(name string, f browser.LiveFigure, onTick func(seconds float64)) {
		start, before, startCPUTime := time.Now(), f.GetFrameCount(), getCPUSeconds(b, page)
		for tick := time.Tick(time.Second / 60); time.Since(start) < 4*time.Second; <-tick {
			onTick(time.Since(start).Seconds())
		}
		frames := float64(f.GetFrameCount() - before)
		b.ReportMetric(frames/time.Since(start).Seconds(), name+"-frames/s")
		b.ReportMetric(1000*(getCPUSeconds(b, page)-startCPUTime)/frames, name+"-page-ms/frame")
	}
	for b.Loop() {
		letters := browser.WaitForFigure(page, 0)
		at := browser.GetCentre(letters.FindHandle("boxes C"))
		page.Mouse.MustMoveTo(at.X, at.Y).MustDown(proto.InputMouseButtonLeft)
		measureFrameRate("dragged", letters, func(s float64) { page.Mouse.MustMoveTo(at.X+60*math.Sin(6*s), at.Y+30*math.Cos(6*s)) })
		page.Mouse.MustUp(proto.InputMouseButtonLeft)

		rocks := browser.WaitForFigure(page, 1)
		rocks.FindButton("Play").MustClick()
		measureFrameRate("played", rocks, func(float64) {})
		rocks.FindButton("Pause").MustClick()
	}
}

// getCPUSeconds returns the CPU time that the page's process has used.
func getCPUSeconds(b *testing.B, page *rod.Page) float64 {
	all, err := proto.PerformanceGetMetrics{}.Call(page)
	require.NoError(b, err)
	return all.Metrics[slices.IndexFunc(all.Metrics, func(m *proto.PerformanceMetric) bool { return m.Name == "ProcessTime" })].Value
}
