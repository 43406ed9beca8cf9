package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/grader/check"
)

// An exerciseListRow is one exercise in the output of `list`.
type exerciseListRow struct {
	ID           string  `json:"id"`
	Title        string  `json:"title"`
	Chapter      string  `json:"chapter"`
	Directory    string  `json:"dir"`
	AnswerPath   string  `json:"file"`
	SolutionFile string  `json:"solution"`
	Kind         string  `json:"kind"`
	Difficulty   int     `json:"difficulty"`
	IsOriginal   bool    `json:"original"`
	Points       float64 `json:"points"`
	IsBonus      bool    `json:"bonus"`
	Score        float64 `json:"score"`
	AnswerState  string  `json:"state"`
}

const stateAnswered = "answered"

func newListCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "list [CHAPTER|ID...]", Short: "Show the exercises and your progress", GroupID: studentGroupID}
	asJSON := cmd.Flags().Bool("json", false, "print JSON, with an object for each exercise")
	cmd.RunE = withExercises(func(cmd *cobra.Command, set exercise.Set) error {
		rows, err := buildListRows(cmd.Context(), set)
		if err != nil {
			return err
		}
		if *asJSON {
			out := json.NewEncoder(cmd.OutOrStdout())
			out.SetIndent("", "  ")
			return out.Encode(rows)
		}
		return printListRows(cmd.OutOrStdout(), set, rows)
	})
	return cmd
}

// buildListRows returns a row for each exercise of set. It grades the started answers, so that the
// scores are current.
func buildListRows(ctx context.Context, set exercise.Set) ([]exerciseListRow, error) {
	rows := make([]exerciseListRow, len(set))
	var started []check.Answer
	var rowOf []*exerciseListRow
	for i, e := range set {
		rows[i] = exerciseListRow{e.ID, e.Title, e.Chapter, e.Dir(), e.File(), e.SolutionFile(), e.Kind, e.Difficulty, e.IsOriginal, e.Points, e.Bonus, 0, "not started"}
		if source, err := e.ReadAnswer(); e.IsWritten() {
			if err != nil {
				return nil, err
			}
			rows[i].AnswerState = "not answered"
			if e.IsStarted(source) {
				rows[i].AnswerState = stateAnswered
			}
		} else if err != nil {
			rows[i].AnswerState = "missing"
		} else if e.IsStarted(source) {
			started, rowOf = append(started, check.Answer{Exercise: e, Source: source}), append(rowOf, &rows[i])
		}
	}
	results, err := check.Grade(ctx, started...)
	for i, r := range results {
		rowOf[i].Score, rowOf[i].AnswerState = r.ComputeScore(), "started"
		if r.IsSolved() {
			rowOf[i].AnswerState = "solved"
		}
	}
	return rows, err
}

func printListRows(w io.Writer, set exercise.Set, rows []exerciseListRow) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	scores := map[string]float64{}
	answeredCount := 0
	for i, row := range rows {
		if i == 0 || row.Chapter != rows[i-1].Chapter {
			fmt.Fprintln(table, row.Chapter)
		}
		suffix := ""
		if row.IsOriginal {
			suffix = " *"
		}
		fmt.Fprintf(table, "  %s\t%s\t%s\t%s%s\n", row.ID, row.formatScore(), row.AnswerState, row.Title, suffix)
		scores[row.ID] = row.Score
		if row.AnswerState == stateAnswered {
			answeredCount++
		}
	}
	fmt.Fprintln(table)
	if len(set.FilterCode()) > 0 {
		fmt.Fprintf(table, "%s. * The answer is not in reference/.\n", formatTotal(set, scores))
	}
	fmt.Fprint(table, formatWrittenTotal(set, answeredCount))
	return table.Flush()
}

// formatScore returns "3/4", or "?/4" for a written question, which staff grade manually.
func (row exerciseListRow) formatScore() string {
	text := fmt.Sprintf("%g/%g", row.Score, row.Points)
	if row.Kind == exercise.Written {
		text = fmt.Sprintf("?/%g", row.Points)
	}
	if row.IsBonus {
		text += " bonus"
	}
	return text
}
