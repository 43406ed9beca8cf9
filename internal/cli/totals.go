package cli

import (
	"fmt"
	"io"

	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/grader/report"
)

// formatTotal returns a student's score on the code exercises of set, where scores maps each exercise id to its
// score.
func formatTotal(set exercise.Set, scores map[string]float64) string {
	var total, bonusScore float64
	code := set.FilterCode()
	for _, e := range code {
		total += scores[e.ID]
		if e.Bonus {
			bonusScore += scores[e.ID]
		}
	}
	text := fmt.Sprintf("%.6g of %.6g points", total, code.GetMaxPoints())
	if bonusPoints := code.GetBonusPoints(); bonusPoints > 0 {
		text += fmt.Sprintf(", including %.6g of %.6g bonus points", bonusScore, bonusPoints)
	}
	return text
}

// formatWrittenTotal returns a line on the written questions of set, or "" if set has no written question.
func formatWrittenTotal(set exercise.Set, answeredCount int) string {
	questions := set.FilterWritten()
	if len(questions) == 0 {
		return ""
	}
	return fmt.Sprintf("Written questions: %d of %d answered. They are worth a further %s, which your instructor gives.\n",
		answeredCount, len(questions), formatMaxPoints(questions))
}

// formatMaxPoints formats the maximum score of set, such as "20 points and 4 bonus points".
func formatMaxPoints(set exercise.Set) string {
	points, bonus := set.GetMaxPoints(), set.GetBonusPoints()
	switch {
	case bonus == 0:
		return fmt.Sprintf("%.6g points", points)
	case points == 0:
		return fmt.Sprintf("%.6g bonus points", bonus)
	}
	return fmt.Sprintf("%.6g points and %.6g bonus points", points, bonus)
}

// printWrittenAnswers describes each written question of set, and returns the number of answered questions.
func printWrittenAnswers(w io.Writer, set exercise.Set) (answeredCount int, err error) {
	for _, e := range set.FilterWritten() {
		answer, err := e.ReadWrittenAnswer()
		if err != nil {
			return 0, err
		}
		if len(answer) > 0 {
			answeredCount++
		}
		fmt.Fprint(w, report.FormatWrittenAnswer(e, answer))
	}
	return answeredCount, nil
}
