package figures

import (
	"slices"
	"strconv"
	"strings"

	"example.com/broadphase/figures/internal/render"
	"example.com/broadphase/figures/internal/validate"
)

// Role is a semantic colour, with the same meaning throughout the course. It implements [color.Color], so it
// can be used in a gonum plot.
type Role int

// The roles. Their hues are from Okabe and Ito's colour-blind-safe palette.
const (
	Plain     Role = iota // slate: an ordinary box
	Muted                 // grey: sleeping, in the background, or excluded
	Focus                 // orange: the subject of the current step
	Tested                // sky blue: a tested pair that does not overlap
	Found                 // green: an overlapping pair
	Missed                // vermilion: a missed pair, or any other error
	Structure             // purple: cells, nodes, planes

	firstGroupRole
)

var namedRoles = [firstGroupRole]struct {
	name   string
	colour render.RGB
}{
	{"plain", 0x52688a}, {"muted", 0xaab2bd}, {"focus", 0xe69f00}, {"tested", 0x56b4e9},
	{"found", 0x009e73}, {"missed", 0xd55e00}, {"structure", 0xcc79a7},
}

// groupColours follow Tol's "muted" scheme, so that no group has the colour of a named role.
var groupColours = []render.RGB{0x332288, 0xcc6677, 0x44aa99, 0xc9ae3c, 0x882255, 0x3d8fd1, 0x117733, 0xaa4499, 0x8a6a3b}

// Group returns colour i of a categorical palette, for sectors, subtrees or passes. The palette repeats after
// nine colours.
func Group(i int) Role {
	if i < 0 {
		validate.Panicf("Group: i must be >= 0, got %d", i)
	}
	return firstGroupRole + Role(i%len(groupColours))
}

var algorithmOrder = []string{"brute", "sectors", "sweep", "containertree", "aabbtree", "grid", "fast"}

// Algorithm returns the colour that the algorithm called name has in every chart, or [Plain] for any other
// name.
func Algorithm(name string) Role {
	if i := slices.Index(algorithmOrder, strings.ToLower(name)); i >= 0 {
		return Group(i)
	}
	return Plain
}

// RGBA implements [color.Color].
func (r Role) RGBA() (red, green, blue, alpha uint32) { return r.getColour().WithAlpha(1).RGBA() }

// Hex returns the colour in CSS notation, such as "#009e73".
func (r Role) Hex() string { return render.FormatHexColour(r.getColour().WithAlpha(1)) }

// String returns the role's name in lower case.
func (r Role) String() string {
	if 0 <= r && r < firstGroupRole {
		return namedRoles[r].name
	}
	return "group " + strconv.Itoa(int(r-firstGroupRole))
}

// getColour returns the colour of r. It panics if r is not a valid role.
func (r Role) getColour() render.RGB {
	switch {
	case r < 0 || int(r-firstGroupRole) >= len(groupColours):
		validate.Panicf("%d is not a role: use a name such as figures.Found, or figures.Group(i)", int(r))
	case r >= firstGroupRole:
		return groupColours[r-firstGroupRole]
	}
	return namedRoles[r].colour
}

// getTextColour returns the colour of r, darkened for contrast with the background.
func (r Role) getTextColour() render.RGB {
	if r == Plain {
		return render.TextColour
	}
	return r.getColour().Blend(render.TextColour, 0.45)
}

// getTileStyle returns the style of an opaque cell or tree node.
func (r Role) getTileStyle() render.Style {
	strength, width := 0.3, 1.5
	if r == Plain || r == Muted {
		strength, width = 0.09, 1
	}
	return render.Style{Fill: render.BackgroundColour.Blend(r.getColour(), strength).WithAlpha(1), Stroke: r.getColour().WithAlpha(1), StrokeWidth: width}
}

// getPriority returns the z-order of r. Where roles overlap, the one of highest priority is visible.
func (r Role) getPriority() int {
	return slices.Index([]Role{Muted, Plain, Structure, Tested, Found, Missed, Focus, r}, r)
}

// getTileTextColour returns the colour of the text on a cell or tree node.
func (r Role) getTileTextColour() render.RGB {
	if r == Muted {
		return render.SecondaryTextColour
	}
	return render.TextColour
}
