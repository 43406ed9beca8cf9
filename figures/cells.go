package figures

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/broadphase/figures/internal/render"
	"example.com/broadphase/figures/internal/slicex"
	"example.com/broadphase/figures/internal/textfmt"
	"example.com/broadphase/figures/internal/validate"
)

// The limits of [Cells].
const (
	MaxCells = 64 // the maximum number of cells in a row
	MaxRows  = 40
)

// Cells is an array diagram: rows of labelled squares, for arrays, lists or the bits of a word. [Cells.Row]
// adds a row, and the other methods modify the last row.
type Cells struct {
	Card
	rows []*cellRow
}

type cellRow struct {
	name          string
	texts         []string
	roles         []Role
	isIndexed     bool
	pointers      map[int][]string
	links         []link // the arrows between cells of this row
	incomingLinks []link // the arrows from the previous row
	spans         []link
	variables     []Label
	hasVariables  bool // the row reserves space for the labels of variables
}

// NewCells returns a figure with no rows yet.
func NewCells() *Cells {
	c := &Cells{}
	c.drawBody = c.draw
	return c
}

// Title sets the heading to text.
func (c *Cells) Title(text string) *Cells { c.title = text; return c }

// Alt replaces the generated alt text, which screen readers use.
func (c *Cells) Alt(text string) *Cells { c.alt = text; return c }

// Legend adds a legend entry that explains role with text.
func (c *Cells) Legend(role Role, text string) *Cells { c.addLegendEntry(role, text); return c }

// Row adds a row labelled name, with one cell for each of texts. A text may have several lines.
func (c *Cells) Row(name string, texts ...string) *Cells {
	validate.CheckLimit("cells in a row", len(texts), MaxCells)
	validate.CheckLimit("rows of cells", len(c.rows)+1, MaxRows)
	c.rows = append(c.rows, &cellRow{name: name, texts: slices.Clone(texts), roles: make([]Role, len(texts)), pointers: map[int][]string{}})
	return c
}

// Ints adds a row labelled name, with one cell for each of values.
func (c *Cells) Ints(name string, values []int) *Cells {
	return c.Row(name, slicex.Map(values, strconv.Itoa)...)
}

// Bits adds a row with the lowest n bits of word, most significant first.
func (c *Cells) Bits(name string, word uint64, n int) *Cells {
	if n < 0 || n > 64 {
		validate.Panicf("Bits: n must be from 0 to 64, got %d", n)
	}
	texts := make([]string, n)
	for i := range texts {
		texts[i] = strconv.FormatUint(word>>(n-1-i)&1, 2)
	}
	return c.Row(name, texts...)
}

// getLastRow returns the last row. It panics if there is none, or if an index in cells is out of range.
func (c *Cells) getLastRow(cells ...int) *cellRow {
	if len(c.rows) == 0 {
		validate.Panicf("there is no row to change yet: call Row, Ints or Bits first")
	}
	r := c.rows[len(c.rows)-1]
	for _, i := range cells {
		validate.CheckIndex("cell", i, len(r.texts))
	}
	return r
}

// Indexed numbers the cells from 0.
func (c *Cells) Indexed() *Cells { c.getLastRow().isIndexed = true; return c }

// Mark colours the cells whose indices are in cells.
func (c *Cells) Mark(role Role, cells ...int) *Cells {
	r := c.getLastRow(cells...)
	for _, i := range cells {
		r.roles[i] = role
	}
	return c
}

// Span colours the cells from first to last, inclusive. Unless name is empty, it adds a bracket labelled name.
func (c *Cells) Span(first, last int, name string, role Role) *Cells {
	r := c.getLastRow(first, last)
	for i := first; i <= last; i++ {
		r.roles[i] = role
	}
	if name != "" {
		r.spans = append(r.spans, link{first, last, role, name})
	}
	return c
}

// Pointer draws an arrow labelled name below the index cell, which may equal the length of the row.
func (c *Cells) Pointer(cell int, name string) *Cells {
	r := c.getLastRow()
	validate.CheckIndex("pointer", cell, len(r.texts)+1)
	r.pointers[cell] = append(r.pointers[cell], name)
	return c
}

// Variables labels the cells of the last row with the variables that index them, as [Scope.Labels] returns
// them. An index may equal the row's length, and any other label that is out of range is ignored. The row
// reserves the space for two lines of labels, so the cells stay in position from one step to the next.
func (c *Cells) Variables(labels []Label) *Cells {
	r := c.getLastRow()
	r.hasVariables = true
	r.variables = slices.DeleteFunc(slices.Clone(labels), func(label Label) bool { return label.Index < 0 || label.Index > len(r.texts) })
	return c
}

// Link draws an arc above the row between the cell indices from and to, which may be equal.
func (c *Cells) Link(from, to int, role Role) *Cells {
	r := c.getLastRow(from, to)
	r.links = append(r.links, link{fromIndex: from, toIndex: to, role: role})
	return c
}

// Drop draws an arrow from cell index from in the previous row to cell index to in the last row.
func (c *Cells) Drop(from, to int, role Role) *Cells {
	r := c.getLastRow(to)
	if len(c.rows) < 2 {
		validate.Panicf("Drop needs a row above: call it after the second Row")
	}
	validate.CheckIndex("cell", from, len(c.rows[len(c.rows)-2].texts))
	r.incomingLinks = append(r.incomingLinks, link{fromIndex: from, toIndex: to, role: role})
	return c
}

func (c *Cells) draw(maxWidth float64) (d render.Drawing) {
	style, nameStyle := render.NewTextStyle(render.TextColour, render.NormalFontSize), render.NewTextStyle(render.SecondaryTextColour, render.NormalFontSize).WithAnchor(render.AnchorEnd)
	var left, textWidth, maxCellCount float64
	for _, r := range c.rows {
		left, textWidth, maxCellCount = max(left, nameStyle.MeasureMaxWidth(r.name)), max(textWidth, style.MeasureMaxWidth(r.texts...)), max(maxCellCount, float64(len(r.texts)))
	}
	if left > 0 {
		left = math.Ceil(left) + 10
	}
	width := math.Ceil(max(textWidth+10, min(36, (maxWidth-left)/max(maxCellCount, 1)-1)))
	for _, r := range c.rows {
		previousBottom := d.Height
		if d.Height > 0 {
			d.Height += 8
		}
		if len(r.incomingLinks) > 0 {
			d.Height += 30
		}
		firstCell := render.NewRect(left, d.Height+r.computeLinkHeight(width), width, r.computeHeight())
		d.AddText(nameStyle, render.NewPoint(left-10, firstCell.Centre().Y), r.name)
		for _, l := range r.incomingLinks {
			x := firstCell.Centre().X
			d.AddArrow(render.NewStrokeStyle(l.role.getColour(), 1.3), render.NewPoint(x+width*float64(l.fromIndex), previousBottom+2), render.NewPoint(x+width*float64(l.toIndex), firstCell.Min.Y-2))
		}
		d.Height = r.draw(&d, firstCell)
		d.Alt += textfmt.FormatList(" "+strings.TrimPrefix(r.name+": ", ": "), r.texts)
	}
	d.Alt = textfmt.FormatQuantity(len(c.rows), "row", "rows") + " of cells." + d.Alt
	return d
}

func (r *cellRow) computeHeight() float64 {
	lines := 1
	for _, t := range r.texts {
		lines = max(lines, 1+strings.Count(t, "\n"))
	}
	return 12 + 16*float64(lines)
}

func (l link) computeArcHeight(width float64) float64 {
	return math.Round(min(44, 8+0.12*width*math.Abs(float64(l.toIndex-l.fromIndex))))
}

func (r *cellRow) computeLinkHeight(width float64) (h float64) {
	for _, l := range r.links {
		h = max(h, 18, l.computeArcHeight(width)+3)
	}
	return h
}

// draw draws the row, whose cell 0 has the bounds firstCell, and returns the y coordinate of its bottom.
func (r *cellRow) draw(d *render.Drawing, firstCell render.Rect) float64 {
	getCentreX := func(i int) float64 { return firstCell.Centre().X + firstCell.Width()*float64(i) }
	middleY, top, y := firstCell.Centre().Y, firstCell.Min.Y-1, firstCell.Max.Y
	for i, role := range r.roles {
		d.AddRoundedRect(role.getTileStyle(), render.NewCentredRect(render.NewPoint(getCentreX(i), middleY), firstCell.Width()-3, firstCell.Height()), 3)
	}
	for i, text := range r.texts {
		d.AddText(render.NewTextStyle(r.roles[i].getTileTextColour(), render.NormalFontSize), render.NewPoint(getCentreX(i), middleY), text)
	}
	for _, l := range r.links {
		from, to := render.NewPoint(getCentreX(l.fromIndex), top), render.NewPoint(getCentreX(l.toIndex), top)
		inset, rise := to.Sub(from).Normalise().Scale(4), l.computeArcHeight(firstCell.Width())
		if l.fromIndex == l.toIndex {
			inset, rise = render.NewPoint(7, 0), 15
		}
		d.AddArrow(render.NewStrokeStyle(l.role.getColour(), 1.3), render.SampleParabola(from.Add(inset), to.Sub(inset), render.NewPoint(0, -rise))...)
	}
	if r.isIndexed {
		for i := range r.texts {
			d.AddText(render.NewTextStyle(render.SecondaryTextColour, 10), render.NewPoint(getCentreX(i), y+9), strconv.Itoa(i))
		}
		y += 15
	}
	bottom := y
	for _, s := range r.spans {
		lo, hi := getCentreX(s.fromIndex)-firstCell.Width()/2+3, getCentreX(s.toIndex)+firstCell.Width()/2-3
		style := render.NewTextStyle(s.role.getTextColour(), 12)
		name := render.DrawParagraph(style, s.text, hi-lo+4)
		d.AddLine(render.NewStrokeStyle(s.role.getColour(), 1.3), render.NewPoint(lo, y+3), render.NewPoint(lo, y+7), render.NewPoint(hi, y+7), render.NewPoint(hi, y+3))
		bottom = max(bottom, d.AddText(style, render.NewPoint((lo+hi)/2, y+10+name.Height/2), style.WrapText(s.text, hi-lo+4)).Max.Y)
	}
	if r.hasVariables {
		bottom = r.drawVariables(d, getCentreX, bottom)
	}
	return r.drawPointers(d, getCentreX, bottom)
}

// drawVariables draws the labels of [Cells.Variables] below y, moving each label down until it overlaps no
// earlier one, and returns the y coordinate of their bottom.
func (r *cellRow) drawVariables(d *render.Drawing, getCentreX func(int) float64, y float64) (bottom float64) {
	const lineHeight = 17
	style, bottom := render.NewTextStyle(render.TextColour, render.SmallFontSize).WithBold(), y+10+2*lineHeight
	var occupiedRects []render.Rect
	var badges render.Drawing
	for _, label := range r.variables {
		x, width := getCentreX(label.Index), style.MeasureMaxWidth(label.Text)+10
		bounds := render.NewRect(max(0, x-width/2), y+10, width, lineHeight)
		for slices.ContainsFunc(occupiedRects, func(other render.Rect) bool { return other.ComputeOverlapArea(bounds) > 0 }) {
			bounds = render.NewRect(bounds.Min.X, bounds.Max.Y, width, lineHeight)
		}
		d.AddArrow(render.NewStrokeStyle(Focus.getColour(), 1.2), render.NewPoint(x, bounds.Min.Y+4), render.NewPoint(x, y+2))
		badges.AddBadge(Focus.getColour(), render.NewPoint(bounds.Centre().X, bounds.Max.Y-1), render.AnchorMiddle, label.Text, width)
		occupiedRects, bottom = append(occupiedRects, bounds), max(bottom, bounds.Max.Y)
	}
	d.Paste(badges, render.Point{})
	d.Width = max(d.Width, getCentreX(len(r.texts))+16)
	return bottom
}

// drawPointers draws the pointers below y, moving each label down until it overlaps no earlier one.
func (r *cellRow) drawPointers(d *render.Drawing, getCentreX func(int) float64, y float64) (bottom float64) {
	style, bottom := render.NewTextStyle(render.TextColour, 12), y
	var occupiedRects []render.Rect
	for i := range len(r.texts) + 1 {
		if len(r.pointers[i]) == 0 {
			continue
		}
		text := strings.Join(r.pointers[i], "\n")
		w, h := style.MeasureText(text)
		bounds := render.NewRect(getCentreX(i)-w/2-2, y+18, w+4, h)
		for slices.ContainsFunc(occupiedRects, func(t render.Rect) bool { return t.ComputeOverlapArea(bounds) > 0 }) {
			bounds = render.NewRect(bounds.Min.X, bounds.Min.Y+15, bounds.Width(), h)
		}
		d.AddArrow(render.NewStrokeStyle(render.TextColour, 1), render.NewPoint(getCentreX(i), bounds.Min.Y-1), render.NewPoint(getCentreX(i), y+3))
		d.AddText(style, bounds.Centre(), text)
		occupiedRects, bottom = append(occupiedRects, bounds), max(bottom, bounds.Max.Y)
	}
	return math.Ceil(bottom)
}

// link is an arrow or a bracket between two cells or tree nodes.
type link struct {
	fromIndex, toIndex int // cell indices, or node ids in a Tree
	role               Role
	text               string
}
