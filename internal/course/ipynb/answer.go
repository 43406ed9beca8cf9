package ipynb

import (
	"regexp"
	"slices"
	"strings"
)

// AnswerTag is the tag of the Markdown cell that contains a written question's answer.
const AnswerTag = "answer"

var (
	answerHeadingPattern = regexp.MustCompile("\\*\\*Your answer to `([a-z0-9-]+)`:\\*\\*")
	// courseCellIDPattern matches the ids from computeCellID, with the suffix that an update appends to duplicates.
	courseCellIDPattern = regexp.MustCompile(`^[0-9a-f]{12}(-2)*$`)
)

// FormatAnswerHeading returns the first line of the answer cell of the question id.
func FormatAnswerHeading(id string) string { return "**Your answer to `" + id + "`:**" }

// IsAnswer reports whether c is the cell in which an exercise is answered, rather than its statement.
func (c Cell) IsAnswer() bool {
	return c.Metadata.ExerciseID != "" && (c.Type == Code || c.HasTag(AnswerTag))
}

// GetAnswerID returns the id of the question whose answer cell c is, or "".
// Either the metadata or the heading identifies it, since a student may delete
// the heading, and an editor may drop the metadata.
func (c DraftCell) GetAnswerID() string {
	if c.ExerciseID != "" && slices.Contains(c.Tags, AnswerTag) {
		return c.ExerciseID
	}
	if match := answerHeadingPattern.FindStringSubmatch(string(c.Source)); match != nil {
		return match[1]
	}
	return ""
}

// isInserted reports whether a student inserted c, and c belongs to no exercise.
func (c DraftCell) isInserted() bool {
	return !courseCellIDPattern.MatchString(c.ID) && c.ExerciseID == "" && c.GetAnswerID() == "" && !IsExercise(string(c.Source))
}

// FindQuestionCells returns the indices of the cells of the written question id:
// its statement, its answer cell, any %%exercise cell that names it, and the cells
// that a student inserted directly below those. If an editor has replaced all the
// cell ids, inserted cells are indistinguishable from the lesson's, and are not returned.
func FindQuestionCells(cells []DraftCell, id string) (indices []int) {
	hasCourseIDs := slices.ContainsFunc(cells, func(c DraftCell) bool { return courseCellIDPattern.MatchString(c.ID) })
	inQuestion := false
	for i, c := range cells {
		isContinuation := inQuestion && hasCourseIDs && c.isInserted()
		parsed, _ := ParseExercise(string(c.Source)) // any other cell yields an empty ID
		inQuestion = isContinuation || c.ExerciseID == id || c.GetAnswerID() == id || strings.EqualFold(parsed.ID, id)
		if inQuestion {
			indices = append(indices, i)
		}
	}
	return indices
}
