package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/assignment"
	"example.com/broadphase/internal/site"
)

func newSiteCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "site --out DIR", Short: "Write the course and its slides as static web pages", GroupID: staffGroupID, Args: requireArgs()}
	const outUsage = "the `DIR` to write: a new or empty directory, or that of an earlier site"
	withAssignment(cmd, outUsage, "notebooks, exercises and hints", func(c course.Course, a assignment.Assignment, out string, _ []string) error {
		progress := newSetupProgress(cmd.ErrOrStderr())
		contents, err := site.Write(c, out, site.Options{
			Assignment: a,
			Rerun:      newRerunFunc(cmd, c),
			BuildEvaluator: func() (site.Evaluator, error) {
				defer progress("Building the evaluator for browsers (a minute or so the first time)")()
				return site.BuildEvaluator(cmd.Context(), c)
			},
		})
		if err != nil {
			return err
		}
		fmt.Fprintf(cmd.OutOrStdout(), "Wrote the site to %s (%.0f MB). Put that directory on any web server.\nNotebooks: %s.\nExercises: %d. Slides: %s.\n",
			out, float64(contents.TotalBytes)/1e6, strings.Join(contents.NotebookNames, ", "), contents.ExerciseCount, cmp.Or(strings.Join(contents.DeckTitles, ", "), "none, because no week has all of its notebooks here"))
		return nil
	})
	return cmd
}
