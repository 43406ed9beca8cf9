package figures

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/broadphase/figures/internal/render"
	"example.com/broadphase/figures/internal/validate"
)

// A Picture is an immutable display list: a figure laid out in pixels, with y pointing down.
// Later changes to the figure do not affect it.
type Picture struct{ drawing render.Drawing }

// A Figure can be displayed, saved, combined with others by [Beside] and [Stack], or added to a [Player].
type Figure interface {
	// Draw lays out the figure. A resizable figure is at most maxWidth pixels wide.
	Draw(maxWidth float64) Picture
	SVG() string
	HTML() string
	Save(path string) error
	SimpleRender() map[string]any
}

// pageWidth is the width of a notebook's output area, in pixels.
const pageWidth = 800

// Card is the container that every figure embeds: a title, a legend and alt text, on a light background that
// is legible in any theme.
type Card struct {
	title, alt string
	legend     []legendEntry
	remarks    []string
	drawBody   func(maxWidth float64) render.Drawing
}

// Draw lays out the figure. A resizable figure is at most maxWidth pixels wide.
func (c *Card) Draw(maxWidth float64) Picture {
	if c.drawBody == nil {
		validate.Panicf("the figure is a zero value: create it with a constructor such as NewSketch or NewChart")
	}
	body := c.drawBody(maxWidth).FitToContent()
	width := max(body.Width, min(maxWidth, 320))
	d := render.DrawParagraph(render.NewTextStyle(render.TextColour, render.TitleFontSize).WithBold(), c.title, width)
	d.AppendBelow(body, 10)
	d.AppendBelow(drawLegend(c.legend, width), 10)
	switch d.Alt = c.alt; {
	case c.alt != "":
	case c.title != "":
		d.Alt = strings.TrimSuffix(c.title, ".") + ". " + body.Alt
	default:
		d.Alt = body.Alt
	}
	alt := strings.Join(append([]string{d.Alt}, c.remarks...), " ")
	for _, line := range c.remarks {
		d.AppendBelow(render.DrawParagraph(render.NewTextStyle(render.TextColour, 12), line, width), 4)
	}
	d.Alt = alt
	return Picture{d}
}

// AddRemark adds a footnote below the figure. Only the first eight lines of text are shown.
func (c *Card) AddRemark(text string) {
	lines := strings.Split(text, "\n")
	c.remarks = append(c.remarks, lines[:min(len(lines), 8)]...)
}

func (c *Card) addLegendEntry(role Role, text string) {
	if entry := (legendEntry{text: text, style: role.getTileStyle()}); !slices.Contains(c.legend, entry) {
		c.legend = append(c.legend, entry)
	}
}

// SVG returns the figure as an SVG document.
func (c *Card) SVG() string { return c.Draw(pageWidth).drawing.EncodeSVG() }

// HTML returns the figure as a self-contained img element.
func (c *Card) HTML() string { return c.Draw(pageWidth).drawing.EncodeImgElement() }

// String returns the figure's alt text.
func (c *Card) String() string { return c.Draw(pageWidth).drawing.Alt }

// SimpleRender returns the MIME bundle that the kernel displays.
func (c *Card) SimpleRender() map[string]any {
	p := c.Draw(pageWidth).drawing
	return newMIMEBundle(p.EncodeImgElement(), p.EncodeSVG(), p.Alt)
}

func newMIMEBundle(html, svg, text string) map[string]any {
	return map[string]any{"text/html": html, "image/svg+xml": svg, "text/plain": text}
}

// Save writes the figure to path, whose extension must be .svg or .png.
func (c *Card) Save(path string) (err error) {
	var data []byte
	switch strings.ToLower(filepath.Ext(path)) {
	case ".svg":
		data = []byte(c.SVG() + "\n")
	case ".png":
		data, err = c.Draw(pageWidth).drawing.EncodePNG()
	default:
		err = fmt.Errorf("figures: Save: path must end in .svg or .png, got %q", path)
	}
	if err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}

func checkSize(width, height float64) render.Point {
	if !(min(width, height) >= 20 && max(width, height) <= 4000) {
		validate.Panicf("Size: width and height must be from 20 to 4,000 pixels, got %g and %g", width, height)
	}
	return render.NewPoint(width, height)
}

// MaxPoints is the maximum number of points in one series of a [Chart], or in one path of a [Sketch].
const MaxPoints = 5000
