package cli

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"example.com/broadphase/internal/class"
	"example.com/broadphase/internal/class/gradebook"
	"example.com/broadphase/internal/class/gradescope"
	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/assignment"
)

// withGrader sets the action of cmd to call run with a grader for the exercises of --assignment.
func withGrader(cmd *cobra.Command, outUsage string, run func(g *class.Grader, out string, args []string) error) {
	const assignmentUsage = "exercises, points and a private seed"
	withAssignment(cmd, outUsage, assignmentUsage, func(c course.Course, a assignment.Assignment, out string, args []string) error {
		g, err := class.NewGrader(c, a)
		if err != nil {
			return err
		}
		return run(g, out, args)
	})
}

func newGradeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "grade [SUBMISSIONS] --out DIR",
		Short: "Grade a class, and write marks, feedback and a report",
		Long: "Grade a bulk download from Canvas or Moodle, or a directory or zip with an entry for each student.\n" +
			"An entry is a zip from `submit`, a copy of the course, a Go file or a notebook.\n" +
			"If DIR contains an earlier run, the new attempts are added to it. Without SUBMISSIONS, the marks in DIR\n" +
			"are brought up to date with DIR/adjustments.csv and any corrected cases. See docs/grading.md.",
		GroupID: staffGroupID,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			return requireArgs("SUBMISSIONS")(cmd, args)
		},
	}
	var options class.Options
	var gradebookOptions gradebook.Options
	flags := cmd.Flags()
	exportPath := flags.String("gradebook", "", "a CSV `FILE` just exported from Canvas or Moodle, from which the file to import is made")
	flags.StringVar(&gradebookOptions.ColumnName, "column", "", "the `NAME` of the gradebook's column for the marks (default: the assignment's title)")
	flags.BoolVar(&gradebookOptions.ShouldScale, "scale", false, "scale the marks to what the gradebook's column is out of")
	flags.BoolVar(&gradebookOptions.ShouldOverwrite, "replace", false, "overwrite marks that somebody entered in the gradebook")
	flags.BoolVar(&gradebookOptions.IsGradedIndividually, "individual", false, "the Canvas group assignment grades each student individually")
	flags.StringArrayVar(&options.Layout.SingleStudentPatterns, "one", nil, "the `NAME` of an entry that is one student's work, if that is not clear")
	flags.StringArrayVar(&options.Layout.MultiStudentPatterns, "several", nil, "the `NAME` of an entry that contains several students, if that is not clear")
	flags.StringVar(&options.SourcesDirectory, "sources", "", "a new `DIR` for the answers, laid out for JPlag, Dolos and MOSS")
	withGrader(cmd, "the `DIR` for the results", func(g *class.Grader, out string, args []string) (err error) {
		options.DownloadPath, options.OutputDirectory, options.ReportProgress = strings.Join(args, ""), out, newClassProgress(cmd.ErrOrStderr())
		if *exportPath != "" {
			gradebookOptions.AssignmentTitle, gradebookOptions.MaxScore = g.Assignment.Title, g.Set.GetMaxPoints()
			options.Gradebook, err = gradebook.OpenExport(*exportPath, gradebookOptions)
		} else if gradebookOptions != (gradebook.Options{}) {
			err = errors.New("--column, --scale, --replace and --individual require a gradebook: add --gradebook FILE")
		}
		if err != nil {
			return err
		}
		report, err := g.GradeClass(cmd.Context(), options)
		if err != nil {
			return err
		}
		return printClassSummary(cmd.OutOrStdout(), report, options)
	})
	return cmd
}

// newClassProgress returns a callback that draws a bar on a terminal, and elsewhere prints a line for each tenth of the class.
func newClassProgress(w io.Writer) func(done, total int) {
	var bar *progressbar.ProgressBar
	return func(done, total int) {
		if done == 0 && isTerminal(w) {
			bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(w), progressbar.OptionSetDescription("Grading"),
				progressbar.OptionShowCount(), progressbar.OptionClearOnFinish(), progressbar.OptionSetRenderBlankState(true))
		}
		if bar != nil {
			_ = bar.Set(done)
		} else if done == 0 || 10*done/total > 10*(done-1)/total {
			fmt.Fprintf(w, "Graded %d of %d\n", done, total)
		}
	}
}

func newGradescopeCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "gradescope --out FILE.zip", Short: "Write an autograder for Gradescope", GroupID: staffGroupID, Args: requireArgs()}
	withGrader(cmd, "the zip `FILE` to write", func(g *class.Grader, out string, _ []string) error {
		if !strings.EqualFold(filepath.Ext(out), ".zip") {
			return fmt.Errorf("--out %s: end the name in .zip, as Gradescope takes nothing else", out)
		}
		if err := gradescope.WriteAutograder(cmd.Context(), g, out); err != nil {
			return err
		}
		fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s. Upload it under Configure Autograder, and set the autograder's points to %g.\n"+
			"It contains any private cases and the seed: keep it from students.\n", out, g.Set.FilterCode().GetMaxPoints())
		if questions := g.Set.FilterWritten(); len(questions) > 0 {
			fmt.Fprintf(cmd.OutOrStdout(), "It shows written answers without scoring them: enable manual grading, with %g points for them.\n", questions.GetMaxPoints())
		}
		if g.Assignment.Late != nil {
			fmt.Fprintln(cmd.OutOrStdout(), "It does not apply the assignment's `late` rule: handle lateness in Gradescope.")
		}
		return nil
	})
	return cmd
}
