package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"example.com/broadphase/internal/course/exercise"
)

func newHintCommand() *cobra.Command {
	return newSingleExerciseCommand("hint", "Show an exercise's next hint", func(cmd *cobra.Command, e exercise.Exercise) error {
		hints, err := e.RevealNextHint()
		if len(hints) == 0 {
			fmt.Fprintf(cmd.OutOrStdout(), "%s was assigned without hints.\n", e.ID)
		}
		for i, hint := range hints {
			fmt.Fprintf(cmd.OutOrStdout(), "Hint %d of %d: %s\n\n", i+1, len(e.Hints), hint)
		}
		return err
	})
}

func newResetCommand() *cobra.Command {
	return newSingleExerciseCommand("reset", "Restore an exercise's stub, and keep your version as a backup", func(cmd *cobra.Command, e exercise.Exercise) error {
		backupPath, err := e.Reset()
		if err != nil {
			return err
		}
		fmt.Fprintf(cmd.OutOrStdout(), "%s is the stub again.\n", e.File())
		if backupPath != "" {
			fmt.Fprintf(cmd.OutOrStdout(), "Your version is kept as %s.\n", backupPath)
		}
		if backupPath != "" && e.IsWritten() {
			fmt.Fprintln(cmd.OutOrStdout(), "The answer cell in the notebook is reset too. If the notebook is open, choose File > Reload Notebook from Disk.")
		}
		return nil
	})
}

// newSingleExerciseCommand returns a command whose argument is an exercise's id.
func newSingleExerciseCommand(name, short string, run func(*cobra.Command, exercise.Exercise) error) *cobra.Command {
	return &cobra.Command{
		Use: name + " ID", Short: short, GroupID: studentGroupID, Args: requireArgs("ID"),
		RunE: withExercises(func(cmd *cobra.Command, set exercise.Set) error {
			if len(set) != 1 {
				return fmt.Errorf("%s takes one exercise, such as %s, not a chapter", name, set[0].ID)
			}
			return run(cmd, set[0])
		}),
	}
}
