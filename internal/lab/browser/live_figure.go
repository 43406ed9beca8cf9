package browser

import (
	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"
)

// RunAll executes every cell of the notebook, and returns the cells' concatenated error messages.
func (l *Lab) RunAll() (cellErrors string, err error) {
	result, err := l.Page.Eval(`async () => {
		const notebook = jupyterapp.shell.currentWidget;
		await notebook.sessionContext.ready;
		await jupyterapp.commands.execute('notebook:run-all-cells');
		return notebook.model.toJSON().cells.flatMap(cell => cell.outputs ?? []).map(output => output.evalue ?? '').join('');
	}`)
	if err != nil {
		return "", err
	}
	return result.Value.Str(), nil
}

// WaitForLiveFigures blocks until every live figure on the page has rendered a frame.
func (l *Lab) WaitForLiveFigures() error {
	return l.Page.Wait(rod.Eval(`() => !document.querySelector('bp-live-figure:not([data-frames])')`))
}

// A LiveFigure is a page object that simulates user input on one live figure. Its methods panic on
// failure, like the Must methods of [rod.Page].
type LiveFigure struct{ *rod.Element }

// WaitForFigure blocks until the live figure at zero-based index n has rendered a frame, and
// scrolls it into view.
func WaitForFigure(page *rod.Page, n int) LiveFigure {
	figure := page.MustElementByJS(`n => {
		const figure = document.querySelectorAll('bp-live-figure')[n];
		return figure?.dataset.frames ? figure : null;
	}`, n)
	figure.MustEval(`() => this.scrollIntoView({block: 'center'})`)
	return LiveFigure{figure}
}

// FindElement waits for the element that matches a CSS selector in the figure's shadow DOM.
func (f LiveFigure) FindElement(selector string) *rod.Element {
	return f.Page().MustElementByJS(`(figure, selector) => figure.shadowRoot.querySelector(selector)`, f.Object, selector)
}

// FindHandle returns the drag handle identified by id: "boxes B", "boxes B corner", "ray tip", or
// a handle's name.
func (f LiveFigure) FindHandle(id string) *rod.Element {
	return f.FindElement(`[data-grip="` + id + `"]`)
}

// FindButton returns the button, choice option or on-screen key whose label is text.
func (f LiveFigure) FindButton(text string) *rod.Element {
	return f.Page().MustElementByJS(`(figure, text) =>
		[...figure.shadowRoot.querySelectorAll('button')].find(b => b.textContent == text || b.ariaLabel == text) ?? null`, f.Object, text)
}

// GetCentre returns the centre of element in viewport coordinates, after scrolling has finished.
func GetCentre(element *rod.Element) proto.Point {
	box := element.MustScrollIntoView().MustShape().Box()
	return proto.Point{X: box.X + box.Width/2, Y: box.Y + box.Height/2}
}

// DragHandle drags the handle id with the mouse, deltaX pixels right and deltaY pixels down.
func (f LiveFigure) DragHandle(id string, deltaX, deltaY float64) {
	const stepCount = 5
	from, mouse := GetCentre(f.FindHandle(id)), f.Page().Mouse
	mouse.MustMoveTo(from.X, from.Y).MustDown(proto.InputMouseButtonLeft)
	for i := 1.0; i <= stepCount; i++ {
		mouse.MustMoveTo(from.X+deltaX*i/stepCount, from.Y+deltaY*i/stepCount)
	}
	mouse.MustUp(proto.InputMouseButtonLeft)
}

// WaitForText blocks until the figure's text matches pattern, a JavaScript regular expression. The
// text includes the image's labels, the caption, the counters and the error.
func (f LiveFigure) WaitForText(pattern string) {
	f.MustEval(`async pattern => {
		const getText = () => this.shadowRoot.querySelector('.bp-live')?.innerText;
		for (const start = Date.now(); !new RegExp(pattern).test(getText()); await new Promise(resolve => setTimeout(resolve, 20))) {
			if (Date.now() - start > 40000) throw new Error('the figure text does not match ' + pattern + ': ' + getText());
		}
	}`, pattern)
}

// GetFrameCount returns the number of frames that the figure has rendered.
func (f LiveFigure) GetFrameCount() int { return f.MustEval(`() => +this.dataset.frames`).Int() }
