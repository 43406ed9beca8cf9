package cli

import (
	"fmt"
	"runtime"
	"strings"
	"sync"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/grader/check"
	"example.com/broadphase/internal/grader/report"
	"example.com/broadphase/internal/grader/verify"
	"example.com/broadphase/internal/lab/notebook"
)

func newVerifyCommand() *cobra.Command {
	var seedCount uint16
	cmd := &cobra.Command{
		Use:   "verify [ID...]",
		Short: "Check that the exercises are graded correctly and that the notebooks run",
		Long: "Check that each exercise is graded correctly: its stub scores 0, correct solutions get all points, and wrong ones get fewer.\n" +
			"The wrong ones are those that come with the exercise, and copies of the model solution with one small mistake each.\n" +
			"With no ID it checks all the exercises, and runs the notebooks too. An ID can also be a chapter. See docs/exercises.md.",
		GroupID: staffGroupID,
		RunE: withExercises(func(cmd *cobra.Command, set exercise.Set) error {
			if err := verifyExercises(cmd, set, int(seedCount)); err != nil || cmd.Flags().NArg() > 0 || len(set) == 0 {
				return err
			}
			return notebook.Check(cmd.Context(), set[0].Course, notebook.Options{Log: cmd.OutOrStdout(), Progress: newSetupProgress(cmd.ErrOrStderr())})
		}),
	}
	cmd.Flags().Uint16Var(&seedCount, "seeds", verify.DefaultSeedCount, "the number of seeds, besides the public one, with which correct answers must pass")
	return cmd
}

// verifyExercises verifies the exercises of set in parallel, and prints their reports in the order
// of set. A report is printed as soon as it and all earlier ones are complete.
func verifyExercises(cmd *cobra.Command, set exercise.Set, seedCount int) error {
	if len(set) == 0 {
		return nil
	}
	g, err := check.NewGrader(cmd.Context(), set[0].Course, set)
	if err != nil {
		return err
	}
	var (
		mutex        sync.Mutex                 // guards the variables below
		reports      = make([]string, len(set)) // indexed by exercise; "" until that exercise is verified
		printedCount int
		hasProblems  bool
	)
	group, ctx := errgroup.WithContext(cmd.Context())
	group.SetLimit(runtime.GOMAXPROCS(0) + 1) // an exercise leaves processors idle during its link step
	for i, e := range set {
		group.Go(func() error {
			problems, answerCount, err := verify.CheckExerciseWithSeeds(ctx, g, e, seedCount)
			if err != nil {
				return fmt.Errorf("%s: %w", e.ID, err)
			}
			mutex.Lock()
			defer mutex.Unlock()
			reports[i] = formatVerifyReport(e, problems, answerCount)
			hasProblems = hasProblems || len(problems) > 0
			for printedCount < len(reports) && reports[printedCount] != "" {
				fmt.Fprint(cmd.OutOrStdout(), reports[printedCount])
				printedCount++
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	if hasProblems {
		return errAlreadyReported
	}
	return nil
}

// formatVerifyReport returns the status line of e, followed by one indented line per problem.
func formatVerifyReport(e exercise.Exercise, problems []string, answerCount int) string {
	summary := fmt.Sprintf("%d answers tried", answerCount)
	if e.IsWritten() {
		summary = "a written question, checked for a model answer and a marking guide"
	}
	status := fmt.Sprintf("%s %s: %s", report.FormatStatusIcon(len(problems) == 0), e.ID, summary)
	return strings.Join(append([]string{status}, problems...), "\n  ") + "\n"
}
