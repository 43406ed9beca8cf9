package release

import (
	"fmt"
	"slices"

	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/course/ipynb"
)

type cellList = []ipynb.DraftCell

// getCanonicalSource returns the source of c with its disabled links restored.
func getCanonicalSource(c ipynb.DraftCell) ipynb.Text {
	return ipynb.Text(restoreLinks(string(c.Source)))
}

// parsePlaceholderID returns the exercise id in the placeholder cell c, or "" if c is not a
// placeholder.
func parsePlaceholderID(c ipynb.DraftCell) string {
	if found := placeholderPattern.FindStringSubmatch(string(c.Source)); found != nil && c.Type == ipynb.Markdown {
		return found[1]
	}
	return ""
}

// A cellRole identifies a cell of an exercise: the answer (code), or the statement or placeholder
// (Markdown).
type cellRole struct{ exerciseID, cellType string }

func getCellRole(c ipynb.DraftCell) cellRole {
	if parsed, err := ipynb.ParseExercise(string(c.Source)); err == nil && c.Type == ipynb.Code {
		return cellRole{parsed.ID, c.Type}
	}
	if id := c.GetAnswerID(); id != "" { // a written answer has the code cell's role, regardless of cell type
		return cellRole{id, ipynb.Code}
	}
	if id := parsePlaceholderID(c); id != "" {
		return cellRole{id, c.Type}
	}
	return cellRole{c.ExerciseID, c.Type}
}

// isUnmodifiedCell reports whether c is a released cell whose source the student has not edited.
func isUnmodifiedCell(c ipynb.DraftCell) bool {
	return ipynb.IsUnmodified(c.ID, getCanonicalSource(c)) || c.Source == formatPlaceholder(parsePlaceholderID(c))
}

// mergeCells merges the cells of a newer release into localCells. It inserts each missing cell after
// its predecessor in released, and removes unmodified cells that released no longer contains. An
// exercise's cells are never removed.
func mergeCells(localCells, released cellList, isUnmodified func(ipynb.DraftCell) bool) cellList {
	localIndexOf, matched := matchCells(localCells, released)
	isObsolete := func(i int) bool {
		c := localCells[i]
		return !matched[i] && isUnmodified(c) && (getCellRole(c).exerciseID == "" || parsePlaceholderID(c) != "")
	}
	insertionsAfter := map[int]cellList{}
	insertIndex := -1
	for r, c := range released {
		if i, ok := localIndexOf[r]; ok {
			insertIndex = findAnswerEnd(localCells, i)
			continue
		}
		for i := insertIndex + 1; i < len(localCells) && !matched[i] && getCellRole(c).exerciseID == ""; i++ {
			if isObsolete(i) { // insert at the position of the replaced cell
				insertIndex = i
				break
			}
		}
		insertionsAfter[insertIndex] = append(insertionsAfter[insertIndex], c)
	}
	merged := insertionsAfter[-1]
	for i, c := range localCells {
		if !isObsolete(i) {
			merged = append(merged, c)
		}
		merged = append(merged, insertionsAfter[i]...)
	}
	return merged
}

// matchCells maps each index of released to the index of the corresponding local cell, edited or not.
// It matches by id, then by source, then by role. matched flags the local cells that have a match.
func matchCells(localCells, released cellList) (localIndexOf map[int]int, matched []bool) {
	localIndexOf, matched = map[int]int{}, make([]bool, len(localCells))
	for _, getKey := range []func(ipynb.DraftCell) string{
		func(c ipynb.DraftCell) string { return c.ID },
		func(c ipynb.DraftCell) string { return c.Type + string(getCanonicalSource(c)) },
		func(c ipynb.DraftCell) string {
			if r := getCellRole(c); r.exerciseID != "" {
				return fmt.Sprint(r)
			}
			return ""
		},
	} {
		unmatchedByKey := map[string][]int{}
		for i, c := range localCells {
			if s := getKey(c); s != "" && !matched[i] {
				unmatchedByKey[s] = append(unmatchedByKey[s], i)
			}
		}
		for r, c := range released {
			if _, done := localIndexOf[r]; done {
				continue
			}
			if s := getKey(c); len(unmatchedByKey[s]) > 0 {
				localIndexOf[r], unmatchedByKey[s] = unmatchedByKey[s][0], unmatchedByKey[s][1:]
				matched[localIndexOf[r]] = true
			}
		}
	}
	return localIndexOf, matched
}

// exerciseCells stores the statement cell and stub cell of each exercise in a copy.
type exerciseCells map[cellRole]ipynb.DraftCell

func buildExerciseCells(set exercise.Set) (exerciseCells, error) {
	var all []ipynb.Cell
	for _, e := range set {
		e.Text = restoreLinks(e.Text) // before StatementCell rebases the links
		statement, answer, err := e.BuildCells()
		if err != nil {
			return nil, err
		}
		all = append(all, statement, answer)
	}
	data, err := ipynb.New(all...).Bytes()
	if err != nil {
		return nil, err
	}
	draft, err := ipynb.ParseDraft(data)
	byRole := exerciseCells{}
	for _, c := range draft.Cells {
		byRole[getCellRole(c)] = c
	}
	return byRole, err
}

// refreshCells returns localCells with placeholders and unmodified exercise cells replaced by their versions in
// latest, regardless of which release supplied them. before contains the versions from before the update.
func (latest exerciseCells) refreshCells(localCells cellList, before exerciseCells) (refreshed cellList) {
	for _, c := range localCells {
		r := getCellRole(c)
		current, isAssigned := latest[r]
		switch {
		case !isAssigned:
		case parsePlaceholderID(c) != "":
			if !isUnmodifiedCell(c) {
				refreshed = append(refreshed, c)
			}
			for _, part := range []cellRole{r, {r.exerciseID, ipynb.Code}} {
				hasRole := func(other ipynb.DraftCell) bool { return getCellRole(other) == part && parsePlaceholderID(other) == "" }
				if !slices.ContainsFunc(localCells, hasRole) && !slices.ContainsFunc(refreshed, hasRole) {
					refreshed = append(refreshed, latest[part])
				}
			}
			continue
		case getCanonicalSource(c) != current.Source && (isUnmodifiedCell(c) || getCanonicalSource(c) == before[r].Source):
			c.ID, c.Source = current.ID, current.Source
		}
		refreshed = append(refreshed, c)
	}
	return refreshed
}

// deduplicateCellIDs appends a suffix to repeated cell ids, because nbformat requires unique ids.
func deduplicateCellIDs(all cellList) {
	seen := map[string]bool{}
	for i := range all {
		for all[i].ID != "" && seen[all[i].ID] {
			all[i].ID += "-2"
		}
		seen[all[i].ID] = true
	}
}
