package submissions

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/course/ipynb"
)

// readNotebook extracts the written answers, the %%exercise cells, and the Go answers in other cells.
func (w *uploadWalker) readNotebook(n *fileNode, location string) {
	var cells []ipynb.Input
	text, err := w.readText(n, maxNotebookBytes)
	if err == nil {
		cells, err = ipynb.ParseInputs(text)
	}
	if err != nil {
		w.addReadError(location, err)
		return
	}
	isProse := w.readWrittenCells(text, location)
	var imports []string  // imports of the preceding cells, which a plain cell can use
	var previousID string // id of the most recent exercise cell
	for i, cell := range cells {
		if isProse[i] {
			continue
		}
		code, cellLocation := string(cell.Source), fmt.Sprintf("%s, cell %d", location, i+1)
		if len(code) > exercise.MaxSourceBytes && !ipynb.IsExercise(code) { // the cell may contain a pasted image
			w.addSkippedLocation(cellLocation, goCodePattern.MatchString(code))
			continue
		}
		parsed, parseErr := ipynb.ParseExercise(code)
		fragments := ipynb.ExtractAnswerFragments(code)
		for _, fragment := range fragments {
			e, findErr := w.catalog.codeExercises.Find(fragment.ID)
			if byPackage, ok := w.catalog.findExerciseByPackage(fragment.PackageName); ok {
				e, findErr = byPackage, nil
			}
			v := AnswerVersion{Location: cellLocation, Source: []byte(fragment.Source), isFromCell: true, IsRecovered: true}
			switch {
			case findErr != nil:
				imports = w.readPlainCell(fragment, v, previousID, imports)
				continue
			case cell.Type == ipynb.Code && parseErr == nil && len(fragments) == 1 && strings.EqualFold(parsed.ID, e.ID):
				v.Source, v.IsRecovered = parsed.Source, false
			}
			previousID = e.ID
			w.addVersion(e, v)
		}
	}
	w.addSkippedLocation(location, false)
}

// readWrittenCells extracts the written answers. It returns the indices of the cells that belong only to written
// answers, in which quoted Go code is not an answer to another exercise.
func (w *uploadWalker) readWrittenCells(notebook []byte, location string) map[int]bool {
	draft, err := ipynb.ParseDraft(notebook)
	if err != nil {
		w.addSkippedLocation(location, true)
		return nil
	}
	isProse := map[int]bool{}
	for _, question := range w.catalog.FilterWritten() {
		for _, i := range ipynb.FindQuestionCells(draft.Cells, question.ID) {
			cell := draft.Cells[i]
			parsed, _ := ipynb.ParseExercise(string(cell.Source)) // any other cell has no id
			isProse[i] = cell.Type != ipynb.Code || parsed.ID == question.ID
		}
		if answer := question.ExtractAnswer(draft.Cells); answer != nil {
			w.addVersion(question, AnswerVersion{Location: location, Source: answer, isFromCell: true})
		}
	}
	return isProse
}

// readPlainCell recovers an answer from a cell that names no exercise but declares a function of exactly one
// stub. It returns imports plus the cell's own imports.
func (w *uploadWalker) readPlainCell(fragment ipynb.AnswerFragment, v AnswerVersion, previousID string, imports []string) []string {
	parsed := parseOutline(fragment.Source)
	imports = append(imports, parsed.imports...)
	matches := w.catalog.codeExercises.Filter(func(e exercise.Exercise) bool {
		return slices.ContainsFunc(w.catalog.stubs[e.ID].signaturePatterns, func(signature *regexp.Regexp) bool { return signature.MatchString(fragment.Source) })
	})
	if e, err := matches.Find(previousID); err == nil {
		matches = exercise.Set{e}
	}
	switch {
	case len(matches) == 1 && len(parsed.declarations) > 0:
		v.Source = w.catalog.stubs[matches[0].ID].replaceDeclarations(matches[0], parsed.declarations, imports)
		w.addVersion(matches[0], v)
	case len(matches) > 0 && strings.HasPrefix(fragment.Source, "func "), fragment.ID != "", fragment.PackageName != "":
		w.addSkippedLocation(v.Location, true)
	}
	return imports
}
