package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/assignment"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/course/ipynb"
	"example.com/broadphase/internal/course/scaffold"
	"example.com/broadphase/internal/lab/notebook"
	"example.com/broadphase/internal/release"
)

func newReleaseCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "release [--assignment FILE] --out DIR|FILE.zip", Short: "Write the students' copy, without solutions", GroupID: staffGroupID, Args: requireArgs()}
	const outUsage = "the `PATH` of a new or empty directory, or of a new .zip"
	withAssignment(cmd, outUsage, "notebooks, exercises, points and hints", func(c course.Course, a assignment.Assignment, out string, _ []string) error {
		contents, err := release.Write(c, a, out, newRerunFunc(cmd, c))
		if err != nil {
			return err
		}
		original := contents.Exercises.Filter(func(e exercise.Exercise) bool { return e.IsOriginal || e.IsWritten() }).GetMaxPoints()
		fmt.Fprintf(cmd.OutOrStdout(), "Wrote the students' copy to %s.\nNotebooks: %s.\n"+
			"Exercises: %d, for %s. The reference is open-book; %.6g of the points are for answers that it does not contain.\n",
			out, strings.Join(contents.NotebookNames, ", "), len(contents.Exercises), formatMaxPoints(contents.Exercises), original)
		return nil
	})
	return cmd
}

// newRerunFunc returns a callback that rebuilds an outdated notebook, and prints the progress of any
// required setup.
func newRerunFunc(cmd *cobra.Command, c course.Course) release.RerunFunc {
	return func(name string) (ipynb.File, error) {
		return notebook.Rerun(cmd.Context(), c, name, newSetupProgress(cmd.ErrOrStderr()))
	}
}

func newScaffoldCommand() *cobra.Command {
	var isWritten bool
	cmd := &cobra.Command{
		Use:     "new CHAPTER ID",
		Short:   "Write a small working exercise, for you to edit",
		Example: "  broadphase new 01-boxes my-exercise",
		GroupID: staffGroupID,
		Args:    requireArgs("CHAPTER", "ID"),
		RunE: requireCourse(func(cmd *cobra.Command, c course.Course, args []string) error {
			create := scaffold.CreateExercise
			if isWritten {
				create = scaffold.CreateQuestion
			}
			written, err := create(c, args[0], args[1])
			if err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "%s\n\nThese files contain a small working exercise. Edit them (docs/exercises.md), and check the result with `go run . verify %s`.\n",
				strings.Join(written, "\n"), args[1])
			return nil
		}),
	}
	cmd.Flags().BoolVar(&isWritten, "written", false, "write a question that is answered in prose and graded by staff")
	return cmd
}

func newInitCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "init DIR", Short: "Write the whole course into an empty directory", GroupID: studentGroupID, Args: requireArgs("DIR")}
	from := cmd.Flags().String("from", "", "the `SOURCE` of the course: a git URL or a directory (default: the version that this program was installed from)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := scaffold.InitCourse(cmd.Context(), args[0], *from); err != nil {
			return err
		}
		fmt.Fprintf(cmd.OutOrStdout(), "The course is in %s. Change to that directory, and run `broadphase lab`.\n", args[0])
		return nil
	}
	return cmd
}
