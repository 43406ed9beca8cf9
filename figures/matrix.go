package figures

import (
	"fmt"
	"math"
	"strings"

	"example.com/broadphase/figures/internal/render"
	"example.com/broadphase/figures/internal/textfmt"
	"example.com/broadphase/figures/internal/validate"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/trace"
)

// maxMatrixSide is the maximum number of rows that a [Matrix] draws.
const maxMatrixSide = 64

// Matrix is a triangular matrix with one square for each pair of boxes. Brute force tests every square, so the
// empty squares are the tests that an algorithm avoids.
// With over 64 boxes, a square represents a block of pairs, and has the most important colour among them.
type Matrix struct {
	Card
	boxCount   int
	roles      map[geom.Pair]Role
	hasTrace   bool               // Trace has added tests, so the summary counts them even if all were hits
	extraPairs map[geom.Pair]bool // coloured as Missed, but reported wrongly or repeatedly
}

// PairMatrix returns the matrix of n boxes, with no pair tested.
func PairMatrix(n int) *Matrix {
	if n < 0 {
		validate.Panicf("PairMatrix: the box count n must be >= 0, got %d", n)
	}
	m := &Matrix{boxCount: n, roles: map[geom.Pair]Role{}}
	m.drawBody = m.draw
	return m
}

// Title sets the heading to text.
func (m *Matrix) Title(text string) *Matrix { m.title = text; return m }

// Alt replaces the generated alt text, which screen readers use.
func (m *Matrix) Alt(text string) *Matrix { m.alt = text; return m }

// Legend adds a legend entry that explains role with text.
func (m *Matrix) Legend(role Role, text string) *Matrix { m.addLegendEntry(role, text); return m }

// Pair colours the square of boxes a and b, unless one is [trace.None].
func (m *Matrix) Pair(a, b int, role Role) *Matrix {
	if a != trace.None && b != trace.None {
		validate.CheckIndex("box", a, m.boxCount)
		validate.CheckIndex("box", b, m.boxCount)
		if a == b {
			validate.Panicf("box %d is paired with itself: a pair is two different boxes", a)
		}
		m.roles[geom.MakePair(a, b)] = role
	}
	return m
}

// Pairs colours the square of each of pairs.
func (m *Matrix) Pairs(pairs []geom.Pair, role Role) *Matrix {
	for _, p := range pairs {
		m.Pair(p.A, p.B, role)
	}
	return m
}

// MarkDiff colours the missed and the extra pairs of diff as [Missed]. The summary counts them separately.
func (m *Matrix) MarkDiff(diff PairDiff) *Matrix {
	m.extraPairs = map[geom.Pair]bool{}
	for _, p := range diff.Extra {
		m.extraPairs[geom.MakePair(p.A, p.B)] = true
	}
	return m.Pairs(diff.ListWrongPairs(m.boxCount), Missed)
}

// Trace colours each pair tested in steps as [Tested] or [Found].
func (m *Matrix) Trace(steps []trace.Step) *Matrix {
	for _, s := range steps {
		if role, ok := roleByTestResult[s.Kind]; ok {
			m.Pair(s.A, s.B, role).hasTrace = true
		}
	}
	return m
}

var roleByTestResult = map[trace.Kind]Role{trace.Miss: Tested, trace.Hit: Found}

func (m *Matrix) draw(maxWidth float64) (d render.Drawing) {
	blockSize := max(1, (m.boxCount+maxMatrixSide-1)/maxMatrixSide)
	side := (m.boxCount + blockSize - 1) / blockSize
	cellSize := max(2, math.Floor(min(34, (min(maxWidth, 300)-20)/float64(max(side, 1)))))
	squares := m.computeBlockRoles(blockSize)
	getSquare := func(a, b int) render.Rect {
		return render.NewRect(float64(a)*cellSize, float64(b)*cellSize, cellSize, cellSize)
	}
	if m.boxCount <= maxLabelledBoxes {
		m.drawSquares(&d, getSquare)
	} else {
		drawRuns(&d, side, blockSize > 1, squares, getSquare)
	}
	d.Width, d.Height = max(170, float64(side)*cellSize), float64(side)*cellSize
	d.AppendBelow(render.DrawParagraph(render.NewTextStyle(render.SecondaryTextColour, 12), m.formatSummary(blockSize), d.Width), 6)
	d.Alt = fmt.Sprintf("The pair matrix of %s: %s.", textfmt.FormatQuantity(m.boxCount, "box", "boxes"), strings.ReplaceAll(m.formatSummary(1), "\n", " "))
	return d
}

// computeBlockRoles returns the role of highest priority in each block of blockSize by blockSize pairs.
func (m *Matrix) computeBlockRoles(blockSize int) map[geom.Pair]Role {
	squares := map[geom.Pair]Role{}
	for pair, role := range m.roles {
		square := geom.Pair{A: pair.A / blockSize, B: pair.B / blockSize}
		if old, ok := squares[square]; !ok || role.getPriority() > old.getPriority() || role.getPriority() == old.getPriority() && role > old {
			squares[square] = role
		}
	}
	return squares
}

// drawSquares draws a small matrix, with each box's letter on the diagonal.
func (m *Matrix) drawSquares(d *render.Drawing, getSquare func(a, b int) render.Rect) {
	cellSize := getSquare(0, 0).Width()
	var overlay render.Drawing
	for b := range m.boxCount {
		overlay.AddText(render.NewTextStyle(render.TextColour, min(render.NormalFontSize, cellSize)).WithBold(), getSquare(b, b).Centre(), scene.Letter(b))
		for a := range b {
			r, colour := getSquare(a, b).Expand(-min(1.5, cellSize/16)), render.SurfaceColour.Blend(render.BorderColour, 0.4)
			if role, ok := m.roles[geom.Pair{A: a, B: b}]; ok {
				colour = role.getColour()
				drawResultIcon(&overlay, role, r.Expand(-0.3*r.Width()))
			}
			d.AddRoundedRect(render.NewFillStyle(colour), r, cellSize/8)
		}
	}
	d.Paste(overlay, render.Point{})
}

// drawResultIcon draws a check mark or a cross in r, so that results differ in more than colour.
func drawResultIcon(d *render.Drawing, role Role, r render.Rect) {
	style, corners := render.NewStrokeStyle(render.BackgroundColour, min(2, r.Width()/3)), r.ListCorners()
	switch role {
	case Found:
		d.AddLine(style, render.NewPoint(r.Min.X, r.Centre().Y), render.NewPoint(r.Min.X+0.36*r.Width(), r.Max.Y-0.1*r.Height()), corners[1])
	case Missed:
		d.AddLine(style, corners[0], corners[2])
		d.AddLine(style, corners[1], corners[3])
	}
}

// drawRuns draws a large matrix with run-length encoding: one rectangle for each horizontal run of equal
// squares.
func drawRuns(d *render.Drawing, side int, hasDiagonal bool, squares map[geom.Pair]Role, getSquare func(a, b int) render.Rect) {
	var layers [firstGroupRole + 10]render.Drawing // indexed by role + 1, so that the SVG has one group for each colour
	getLayerIndex := func(a, b int) Role {
		if role, ok := squares[geom.Pair{A: a, B: b}]; ok {
			role.getColour()
			return role + 1
		}
		return 0
	}
	for b := range side {
		width := b
		if hasDiagonal {
			width++
		}
		if width > 0 {
			layers[0].AddRect(render.NewFillStyle(render.SurfaceColour.Blend(render.BorderColour, 0.4)), render.Rect{Min: getSquare(0, b).Min, Max: getSquare(width-1, b).Max})
		}
		for a, runStart := 0, 0; a < width; a++ {
			if l := getLayerIndex(a, b); a == width-1 || getLayerIndex(a+1, b) != l {
				if l > 0 {
					layers[l].AddRect(render.NewFillStyle((l - 1).getColour()), render.Rect{Min: getSquare(runStart, b).Min, Max: getSquare(a, b).Max})
				}
				runStart = a + 1
			}
		}
	}
	for _, l := range layers {
		d.Paste(l, render.Point{})
	}
}

func (m *Matrix) formatSummary(blockSize int) string {
	count, extraCount := map[Role]int{}, 0
	for pair, role := range m.roles {
		if m.extraPairs[pair] {
			extraCount++
		} else {
			count[role]++
		}
	}
	text := textfmt.FormatQuantity(m.boxCount*(m.boxCount-1)/2, "pair", "pairs")
	if m.hasTrace || count[Tested]+count[Focus] > 0 {
		text = Commas(count[Tested]+count[Focus]+count[Found]+extraCount) + " of " + text + " tested"
	}
	separator := ",\n"
	for _, role := range []Role{Found, Missed} {
		if count[role] > 0 {
			text, separator = text+fmt.Sprintf("%s%s %s", separator, Commas(count[role]), role), ", "
		}
	}
	if extraCount > 0 {
		text += separator + Commas(extraCount) + " wrong or repeated"
	}
	if blockSize > 1 {
		text += fmt.Sprintf("\nA square is %d × %d pairs", blockSize, blockSize)
	}
	return text
}
