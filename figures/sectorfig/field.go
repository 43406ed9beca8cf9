package sectorfig

import (
	"fmt"
	"slices"
	"strconv"
	"testing"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/sectors"
	"example.com/broadphase/reference/trace"
)

// Flight animates frameCount frames of the wrap-around field f in camera space, with one panel for the
// upper octants and one for the lower.
func Flight(f *sectors.Field, frameCount int) *figures.Player {
	player, n := figures.NewPlayer("An asteroid field from above, with the camera at the dot").Speed(4), len(f.Bodies)
	for range frameCount {
		before := f.Grid.Work()
		found := f.Frame(nil)
		roles := assignRole(make([]figures.Role, n), found, figures.Found)
		player.Add(figures.Beside(drawLayer(f, roles, 0).Title("Upper four sectors"), drawLayer(f, roles, sectors.LowY).Title("Lower four sectors")).
			Legend(figures.Plain, "asteroid (circle) or ship (triangle)").Legend(figures.Found, "collision found").Legend(figures.Structure, "sector border"),
			fmt.Sprintf("The camera is at %v. The eight sectors hold %v objects.", f.Camera, f.Grid.NumObjects),
			figures.Count("tests", f.Grid.Work().Since(before).Tests), figures.Count("brute force", n*(n-1)/2), figures.Count("collisions", len(found)))
		f.Move()
	}
	return player.Stills(0, frameCount-1)
}

// Allocations returns the mean number of heap allocations per frame of f, and then restores the bodies
// and the camera. It is compiled code, so the count excludes the interpreter's allocations.
func Allocations(f *sectors.Field) float64 {
	bodies, camera := slices.Clone(f.Bodies), f.Camera
	defer func() { f.Bodies, f.Camera = bodies, camera }()
	found := make([]geom.Pair, 0, len(f.Bodies))
	return testing.AllocsPerRun(100, func() {
		f.Move()
		found = f.Frame(found[:0])
	})
}

// drawLayer draws the four sectors whose LowY bit equals lowY.
func drawLayer(f *sectors.Field, roles []figures.Role, lowY int) *figures.Sketch {
	view, planes := newCube(f.Width*0.58), f.Grid.ActualGridVariance
	view.Min[geom.Z], view.Max[geom.Z] = -0.66*f.Width, 0.66*f.Width // margin for the sector labels
	s := drawSplitLines(figures.NewSketch().Axes("x", "z").Size(310, 350), view, planes)
	for _, corner := range listCorners(view) {
		k := sectors.Sector(corner, planes)&^sectors.LowY | lowY
		drawCornerLabel(s, corner, planes, "sector "+strconv.Itoa(k))
		for o := f.Grid.Head[k]; o != nil; o = o.Next {
			drawBody(s, f, f.Index(o), roles)
		}
	}
	return s.Point(0, 0, figures.Structure).Bold()
}

// drawBody draws body i in camera space: a ship as a triangle, and any other type as a circle.
func drawBody(s *figures.Sketch, f *sectors.Field, i int, roles []figures.Role) {
	b := f.Bodies[i]
	x, z := s.Project(b.Position.Sub(f.Camera))
	if r := float64(b.Radius); b.Type == sectors.Ship {
		s.Polygon(roles[i], x, z+r, x-0.7*r, z-0.7*r, x+0.7*r, z-0.7*r).Filled()
	} else {
		s.Circle(x, z, r, roles[i])
	}
}

// assignRole sets the elements of roles for both IDs of each pair to role, and returns roles.
func assignRole(roles []figures.Role, pairs []geom.Pair, role figures.Role) []figures.Role {
	for _, p := range pairs {
		roles[p.A], roles[p.B] = role, role
	}
	return roles
}

// Encounter animates frameCount frames of the small field f, compares each with the oracle, and shows
// the history of outcomes. view is the viewport in camera space.
func Encounter(title string, f *sectors.Field, frameCount int, view geom.AABB) *figures.Player {
	player, outcomes := figures.NewPlayer(title).Speed(2), make([]figures.Role, 0, frameCount)
	for range frameCount {
		found := f.Frame(nil)
		missed, _ := geom.DiffPairs(found, f.AllCollisions())
		roles := assignRole(assignRole(make([]figures.Role, len(f.Bodies)), found, figures.Found), missed, figures.Missed)

		s := drawSplitLines(figures.NewSketch().Axes("x", "z").Size(520, 300), view, f.Grid.ActualGridVariance)
		if jitter := f.Grid.GridVarianceAmount; jitter > 0 {
			s.Box(newCube(jitter), figures.Muted).Dashed().Outline()
		}
		for i, b := range f.Bodies {
			drawBody(s, f, i, roles)
			s.Dot(b.Position.Sub(f.Camera), roles[i]).Small()
			x, z := s.Project(b.Position.Sub(f.Camera))
			s.Text(x, z, scene.Letter(i), roles[i]).Bold().Nudge(0, 12)
		}
		caption, role := describeOutcome(found, missed)
		outcomes = append(outcomes, role)
		player.Add(figures.Stack(s, drawOutcomeHistory(outcomes, frameCount)).Legend(figures.Found, "found").Legend(figures.Missed, "missed").Legend(figures.Structure, "plane"), caption)
		f.Move()
	}
	return player.Stills(frameCount / 2)
}

func describeOutcome(found, missed []geom.Pair) (string, figures.Role) {
	switch {
	case len(missed) > 0 && len(found) > 0:
		return fmt.Sprintf("Found: %v. Touching, but never tested: %v.", scene.Spell(found), scene.Spell(missed)), figures.Missed
	case len(missed) > 0:
		return fmt.Sprintf("A plane runs between the centres. Missed: %v.", scene.Spell(missed)), figures.Missed
	case len(found) > 0:
		return fmt.Sprintf("The centres share a sector. Found: %v.", scene.Spell(found)), figures.Found
	}
	return "Nothing touches.", figures.Muted
}

// drawOutcomeHistory draws frameCount cells, and fills the first len(outcomes) with their outcomes.
func drawOutcomeHistory(outcomes []figures.Role, frameCount int) *figures.Cells {
	texts := make([]string, frameCount)
	for i, role := range outcomes {
		texts[i] = map[figures.Role]string{figures.Found: "ok", figures.Missed: "×", figures.Muted: "–"}[role]
	}
	cells := figures.NewCells().Row("frames", texts...)
	for i, role := range outcomes {
		cells.Mark(role, i)
	}
	return cells
}

// Triangles runs one frame of f, and draws its pair matrix twice: in body order, and permuted by
// sector into block-diagonal form.
func Triangles(f *sectors.Field) *figures.Panels {
	var steps trace.Recorder
	f.Grid.Observe(steps.Record)
	defer f.Grid.Observe(nil)
	f.Frame(nil)

	sortedIndex, sorted := map[int]int{}, figures.PairMatrix(len(f.Bodies))
	for _, head := range f.Grid.Head {
		for o := head; o != nil; o = o.Next {
			sortedIndex[f.Index(o)] = len(sortedIndex)
		}
	}
	for kind, role := range []figures.Role{figures.Tested, figures.Found} {
		for _, p := range steps.Pairs([]trace.Kind{trace.Miss, trace.Hit}[kind]) {
			sorted.Pair(sortedIndex[p.A], sortedIndex[p.B], role)
		}
	}
	return figures.Beside(figures.PairMatrix(len(f.Bodies)).Trace(steps.Steps).Title("In the game's order"), sorted.Title("Renumbered, sector by sector")).
		Alt("The tests of one frame are scattered over the pair matrix. Sorted by sector, they form eight small triangles along its edge.")
}
