package assignment

import (
	"errors"
	"fmt"
	"slices"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exercise"
)

// isWholeCourse reports whether a names no notebook, chapter or exercise.
func (a Assignment) isWholeCourse() bool {
	return len(a.NotebookSelectors)+len(a.ChapterNames)+len(a.ExerciseNames) == 0
}

// selectExercises returns the exercises of all that a selects, excluding a.BonusNames.
func (a Assignment) selectExercises(all exercise.Set) (exercise.Set, error) {
	for _, name := range a.ChapterNames {
		if _, err := all.Select([]string{name}); err != nil {
			return nil, fmt.Errorf("no chapter is called %q: use a directory name under exercises/, such as 01-boxes", name)
		}
	}
	names := slices.Concat(a.ChapterNames, a.ExerciseNames)
	if len(a.NotebookSelectors) > 0 && len(all) > 0 {
		exerciseIDs, err := listExerciseIDs(all[0].Course, a.NotebookSelectors)
		if err != nil {
			return nil, err
		}
		if names = append(names, exerciseIDs...); len(names) == 0 {
			return nil, fmt.Errorf("notebooks %v contain no exercise: also select a notebook that has one", a.NotebookSelectors)
		}
	}
	set, err := all.Select(names)
	if err != nil {
		return nil, err
	}
	candidates := set
	set = set.Filter(func(e exercise.Exercise) bool {
		return !e.IsWritten() || a.IncludesAllQuestions || isExerciseNamed(a.ExerciseNames, e)
	})
	if !a.isWholeCourse() {
		set = set.Filter(func(e exercise.Exercise) bool { return e.Kind != exercise.Project || isExerciseNamed(names, e) })
	}
	if len(set) == 0 && len(candidates) > 0 {
		return nil, fmt.Errorf("the selection has only projects or written questions, which must be selected by id: add exercises: [%s]", candidates[0].ID)
	}
	for _, name := range a.ExcludedNames {
		excluded, err := candidates.Select([]string{name})
		if err != nil {
			return nil, fmt.Errorf("except names %q, which is not among the selected exercises", name)
		}
		if set = set.Filter(func(e exercise.Exercise) bool { return !containsID(excluded, e.ID) }); len(set) == 0 {
			return nil, errors.New("except leaves no exercise")
		}
	}
	return set, nil
}

// addBonusExercises returns set with the exercises of a.BonusNames added and marked, in the order of all.
func (a Assignment) addBonusExercises(all, set exercise.Set) (exercise.Set, error) {
	for _, id := range a.BonusNames {
		e, err := all.Find(id)
		if err != nil {
			return nil, fmt.Errorf("bonus: %w", err)
		}
		if isExerciseNamed(a.ExcludedNames, e) {
			return nil, fmt.Errorf("%s is under both bonus and except: remove it from one", e.ID)
		}
	}
	combined := all.Filter(func(e exercise.Exercise) bool { return containsID(set, e.ID) || isExerciseNamed(a.BonusNames, e) })
	for i, e := range combined {
		combined[i].Bonus = e.Bonus || isExerciseNamed(a.BonusNames, e)
	}
	return combined, nil
}

// isExerciseNamed reports whether names contains e's id or path, as opposed to its chapter. A project is a
// week's work, so selecting a chapter must not add it implicitly.
func isExerciseNamed(names []string, e exercise.Exercise) bool {
	e.Chapter = ""
	return slices.ContainsFunc(names, func(name string) bool {
		_, err := exercise.Set{e}.Select([]string{name})
		return err == nil
	})
}

func containsID(set exercise.Set, id string) bool {
	_, err := set.Find(id)
	return err == nil
}

func listExerciseIDs(c course.Course, selectors []string) (ids []string, err error) {
	notebooks, err := c.SelectNotebooks(selectors)
	if err != nil {
		return nil, err
	}
	for _, name := range notebooks {
		exerciseIDs, err := c.ListExerciseIDs(name)
		if err != nil {
			return nil, err
		}
		ids = append(ids, exerciseIDs...)
	}
	return ids, nil
}

// SelectNotebooks returns the notebooks to release with the selected exercises. The first (welcome)
// notebook is always included. If a names notebooks, the result has those, plus any notebook with a
// selected exercise that they do not cover. Otherwise it has the notebooks of each chapter with a
// selected exercise, and a notebook without exercises is included if its successor is.
func (a Assignment) SelectNotebooks(c course.Course, all, selected exercise.Set) ([]string, error) {
	names, err := c.SelectNotebooks(nil)
	if err != nil {
		return nil, err
	}
	var named, covered []string
	requiresNotebook := func(id string) bool {
		e, _ := all.Find(id) // an unknown id yields an empty Chapter
		return slices.ContainsFunc(selected, func(p exercise.Exercise) bool { return p.Chapter == e.Chapter })
	}
	if len(a.NotebookSelectors) > 0 {
		if named, err = c.SelectNotebooks(a.NotebookSelectors); err != nil {
			return nil, a.wrapWithPath(err)
		}
		if covered, err = listExerciseIDs(c, named); err != nil {
			return nil, err
		}
		requiresNotebook = func(id string) bool { return containsID(selected, id) && !slices.Contains(covered, id) }
	}
	var out []string
	isIncluded := a.isWholeCourse() || named == nil && len(selected.FilterCode()) == len(all.FilterCode())
	for i, name := range slices.Backward(names) {
		exerciseIDs, err := c.ListExerciseIDs(name)
		if err != nil {
			return nil, err
		}
		exerciseIDs = slices.DeleteFunc(exerciseIDs, func(id string) bool { return containsID(all.FilterWritten(), id) && !containsID(selected, id) })
		if len(exerciseIDs) > 0 || named != nil {
			isIncluded = slices.ContainsFunc(exerciseIDs, requiresNotebook)
		}
		if isIncluded || i == 0 || slices.Contains(named, name) {
			out = slices.Insert(out, 0, name)
		}
	}
	return out, nil
}

// ExpandExerciseIDs returns a with its selection replaced by the ids of selected, for use in a copy
// without notebooks.
func (a Assignment) ExpandExerciseIDs(selected exercise.Set) Assignment {
	a.NotebookSelectors, a.ChapterNames, a.ExerciseNames, a.ExcludedNames = nil, nil, nil, nil
	for _, e := range selected {
		a.ExerciseNames = append(a.ExerciseNames, e.ID)
	}
	return a
}
