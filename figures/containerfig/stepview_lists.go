package containerfig

import (
	"fmt"
	"slices"
	"strings"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/containertree"
)

// SweepView returns a view for [figures.StepThrough] of c.Sweep on axis. It draws the intervals, the sorted
// list with the variables current and earlier as labels, and the slices open and stillOpen.
func SweepView(c *containertree.IntervalListContainer, axis int) figures.View {
	return figures.NewView(func(scope *figures.Scope) figures.Figure {
		open, _ := scope.Value("Sweep:open").([]containertree.Interval)
		stillOpen, _ := scope.Value("Sweep:stillOpen").([]containertree.Interval)
		return drawSweep(c.Intervals(axis), axis, sweepVariables{
			current: getEntity(scope, "Sweep:current.Entity"), earlier: getEntity(scope, "Sweep:earlier.Entity"),
			open: listEntities(open), stillOpen: listEntities(stillOpen),
		})
	}, c)
}

// sweepVariables stores the entities that the variables of Sweep refer to. A variable that is not in scope
// is nil.
type sweepVariables struct {
	current, earlier *containertree.Entity
	open, stillOpen  []*containertree.Entity
}

func drawSweep(intervals []containertree.Interval, axis int, variables sweepVariables) figures.Figure {
	entities := listEntities(intervals)
	var names []string
	for _, interval := range intervals {
		names = append(names, interval.String())
	}
	bars := figures.Intervals(Boxes(entities), axis).Names(names...).Size(340, 140)
	cells := figures.NewCells().Row("list", formatEntities(entities, len(entities))...)
	var labels []figures.Label
	for index, e := range entities {
		role := figures.Plain
		if slices.Contains(variables.open, e) {
			role = figures.Tested
		}
		switch e {
		case variables.current:
			role = figures.Focus
			labels = append(labels, figures.Label{Index: index, Text: "current"})
			bars.Cursor(float64(intervals[index].Start), role)
		case variables.earlier:
			role = figures.Tested
			labels = append(labels, figures.Label{Index: index, Text: "earlier"})
		}
		bars.Mark(role, index)
		cells.Mark(role, index)
	}
	cells.Variables(labels)
	addSliceRow(cells, "open", variables.open, len(entities))
	addSliceRow(cells, "stillOpen", variables.stillOpen, len(entities))
	return figures.Stack(bars, cells)
}

// SortView returns a view for [figures.StepThrough] of c.SortOneList on axis. It draws the linked list from
// its sentinel, with the variables marker, unsortedLink and predecessor as labels. A link that is temporarily
// in no list is drawn below it.
func SortView(c *containertree.IntervalListContainer, axis int) figures.View {
	return figures.NewView(func(scope *figures.Scope) figures.Figure {
		cursors := map[string]containertree.Interval{}
		for _, name := range sortCursorNames {
			if interval, isInScope := scope.Value("shake:" + name + ".Interval").(containertree.Interval); isInScope {
				cursors[name] = interval
			}
		}
		return drawSort(c.Intervals(axis), cursors)
	}, c)
}

// sortCursorNames lists the variables of the insertion sort that point to a link.
var sortCursorNames = []string{"predecessor", "marker", "unsortedLink"}

// drawSort draws intervals after the sentinel. cursors maps each variable in scope to the interval of its
// link, which is the zero Interval for the sentinel.
func drawSort(intervals []containertree.Interval, cursors map[string]containertree.Interval) figures.Figure {
	links := append([]containertree.Interval{{}}, intervals...)
	texts := []string{"sentinel"}
	for _, interval := range intervals {
		texts = append(texts, formatLink(interval))
	}
	unsortedLink, hasUnsortedLink := cursors["unsortedLink"]
	unlinked := figures.NewCells().Row("in no list", "\n").Mark(figures.Muted, 0)
	if hasUnsortedLink && !slices.Contains(links, unsortedLink) {
		unlinked = figures.NewCells().Row("in no list", formatLink(unsortedLink)).Mark(figures.Focus, 0)
		texts = append(texts, "") // keeps the width of the list constant
	}
	list := figures.NewCells().Row("", texts...).Mark(figures.Muted, 0)
	if index := slices.Index(links, cursors["marker"]); index > 0 {
		list.Span(1, index, "", figures.Found)
	}
	if index := slices.Index(links, unsortedLink); index > 0 {
		list.Mark(figures.Focus, index)
	}
	list.Variables(labelCursors(links, cursors))
	return figures.Stack(list, unlinked).Legend(figures.Found, "sorted").Legend(figures.Focus, "unsortedLink")
}

// labelCursors returns a label for each of links that one of cursors points to.
func labelCursors(links []containertree.Interval, cursors map[string]containertree.Interval) (labels []figures.Label) {
	for index, link := range links {
		var names []string
		for _, name := range sortCursorNames {
			if cursor, isInScope := cursors[name]; isInScope && cursor == link {
				names = append(names, name)
			}
		}
		if len(names) > 0 {
			labels = append(labels, figures.Label{Index: index, Text: strings.Join(names, ", ")})
		}
	}
	return labels
}

func formatLink(interval containertree.Interval) string {
	return fmt.Sprintf("%v\n[%.3g,%.3g]", interval.Entity, interval.Start, interval.End)
}

// getEntity returns the entity at path, or nil if path is not in scope.
func getEntity(scope *figures.Scope, path string) *containertree.Entity {
	e, _ := scope.Value(path).(*containertree.Entity)
	return e
}

func listEntities(intervals []containertree.Interval) (entities []*containertree.Entity) {
	for _, interval := range intervals {
		entities = append(entities, interval.Entity)
	}
	return entities
}

// formatEntities returns the names of entities, padded with empty strings to at least cellCount.
func formatEntities(entities []*containertree.Entity, cellCount int) []string {
	names := make([]string, max(cellCount, len(entities)))
	for index, e := range entities {
		names[index] = e.String()
	}
	return names
}

// addSliceRow adds a row of cellCount cells that starts with entities, so that its size does not depend on them.
func addSliceRow(cells *figures.Cells, name string, entities []*containertree.Entity, cellCount int) {
	texts := formatEntities(entities, cellCount)
	cells.Row(name, texts...)
	for index := range texts {
		role := figures.Muted
		if index < len(entities) {
			role = figures.Tested
		}
		cells.Mark(role, index)
	}
}
