package figures

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"

	"example.com/broadphase/figures/internal/render"
	"example.com/broadphase/figures/internal/slicex"
	"example.com/broadphase/figures/internal/textfmt"
	"example.com/broadphase/figures/internal/validate"
)

// MaxTableRows is the maximum number of rows in a [Tabular].
const MaxTableRows = 200

// Tabular is a table of text, with numeric columns right-aligned. Alone it is an HTML table in the page's
// theme. In a panel or a player it is rendered as SVG.
type Tabular struct {
	Card
	rows [][]string // the header first
}

// Table returns a table. The rows may be nil, and added by [Tabular.Row].
func Table(header []string, rows [][]string) *Tabular {
	t := &Tabular{rows: [][]string{slices.Clone(header)}}
	t.drawBody = t.draw
	for _, r := range rows {
		t.Row(r...)
	}
	return t
}

// Title sets the heading to text.
func (t *Tabular) Title(text string) *Tabular { t.title = text; return t }

// Row appends a row that contains cells.
func (t *Tabular) Row(cells ...string) *Tabular {
	validate.CheckLimit("rows in a table", len(t.rows), MaxTableRows)
	if len(cells) != len(t.rows[0]) {
		validate.Panicf("the row %q has %d cells, but the header has %d", cells, len(cells), len(t.rows[0]))
	}
	t.rows = append(t.rows, slices.Clone(cells))
	return t
}

var numericCellPattern = regexp.MustCompile(`^([-−+≈<>~]? ?[\d.,]*\d(e[-−+]?\d+)? ?\S{0,3}|[-–—]?)$`)

func (t *Tabular) isNumericColumn(column int) bool {
	return !slices.ContainsFunc(t.rows[1:], func(r []string) bool { return !numericCellPattern.MatchString(r[column]) })
}

// HTML returns the table as HTML, which inherits its colours from the page.
func (t *Tabular) HTML() string {
	var b strings.Builder
	b.WriteString(`<table class="bp-table ` + textfmt.NoMathJaxClasses + `" style="margin-left:0;border-collapse:collapse;font-size:13px">`)
	if t.title != "" {
		b.WriteString(`<caption style="caption-side:top;text-align:left;font-weight:bold;padding:4px 0">` + textfmt.EscapeMarkup(t.title) + "</caption>")
	}
	aligns := make([]string, len(t.rows[0]))
	for j := range aligns {
		if aligns[j] = "left"; t.isNumericColumn(j) {
			aligns[j] = "right"
		}
	}
	writeRow := func(tag string, cells []string) {
		b.WriteString("<tr>")
		for j, cell := range cells {
			fmt.Fprintf(&b, `<%s style="text-align:%s;padding:5px 10px">%s</%[1]s>`, tag, aligns[j], textfmt.EscapeMarkup(cell))
		}
		b.WriteString("</tr>")
	}
	b.WriteString("<thead>")
	writeRow("th", t.rows[0])
	b.WriteString("</thead><tbody>")
	for _, cells := range t.rows[1:] {
		writeRow("td", cells)
	}
	return b.String() + "</tbody></table>"
}

// String returns the table as aligned text.
func (t *Tabular) String() string {
	var b strings.Builder
	w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	for _, r := range t.rows {
		fmt.Fprintln(w, strings.Join(slicex.Map(r, func(s string) string { return strings.Join(strings.Fields(s), " ") }), "\t"))
	}
	w.Flush()
	return strings.Trim(t.title+"\n"+b.String(), "\n")
}

// SimpleRender returns the MIME bundle that the kernel displays.
func (t *Tabular) SimpleRender() map[string]any { return newMIMEBundle(t.HTML(), t.SVG(), t.String()) }

func (t *Tabular) draw(float64) (d render.Drawing) {
	const height = 24
	for j := range t.rows[0] {
		style, texts := render.NewTextStyle(render.TextColour, render.NormalFontSize).WithAnchor(render.AnchorStart), slicex.Map(t.rows, func(r []string) string { return strings.ReplaceAll(r[j], "\n", " ") })
		width, x := math.Ceil(style.WithBold().MeasureMaxWidth(texts...)), d.Width+8
		if t.isNumericColumn(j) {
			style, x = style.WithAnchor(render.AnchorEnd), x+width
		}
		for i, text := range texts {
			style.IsBold = i == 0
			d.AddText(style, render.NewPoint(x, (float64(i)+0.5)*height), text)
		}
		d.Width += width + 20
	}
	colour := render.SecondaryTextColour // under the header
	for range t.rows {
		d.Height += height
		d.AddLine(render.NewStrokeStyle(colour, 1), render.NewPoint(0, d.Height), render.NewPoint(d.Width, d.Height))
		colour = render.BorderColour
	}
	d.Alt = textfmt.FormatList("A table of "+textfmt.FormatQuantity(len(t.rows)-1, "row", "rows")+", with the columns ", t.rows[0])
	return d
}
