package cli

import (
	"cmp"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/grader/check"
	"example.com/broadphase/internal/grader/report"
	"example.com/broadphase/internal/release"
)

func newSubmitCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "submit", Short: "Write your answers to one zip file for submission", GroupID: studentGroupID, Args: requireArgs()}
	out := cmd.Flags().String("out", "", "the zip `FILE` to write (default: submission.zip in the course directory)")
	cmd.RunE = requireCourse(func(cmd *cobra.Command, c course.Course, _ []string) error {
		set, err := exercise.Load(c)
		if err != nil {
			return err
		}
		w, file := cmd.OutOrStdout(), cmp.Or(*out, c.Path("submission.zip"))
		submitted, err := release.WriteSubmission(set, file)
		if err != nil {
			return err
		}
		advice := "The others are not started. Submit that file."
		switch len(submitted) {
		case 0:
			advice = "IT CONTAINS NO ANSWER: every exercise's file is still the stub."
		case len(set):
			advice = "Submit that file."
		}
		fmt.Fprintf(w, "Packed %d of %d exercises into %s. %s\n", len(submitted), len(set), file, advice)
		for _, location := range release.FindUnsavedAnswers(c, set.FilterCode()) {
			fmt.Fprintf(w, "NOT PACKED: your cell for %s has never been saved to its file. Run it, as a code cell that starts with its %%%%exercise line, and submit again.\n", location)
		}
		var answers []check.Answer
		for _, p := range submitted {
			if !p.Exercise.IsWritten() {
				answers = append(answers, check.Answer{Exercise: p.Exercise, Source: p.Source})
			}
		}
		if _, err := printWrittenAnswers(w, set); err != nil {
			return err
		}
		results, err := check.Grade(cmd.Context(), answers...)
		for _, r := range results {
			fmt.Fprintf(w, "%s %s: %s\n", report.FormatStatusIcon(r.IsSolved()), r.Exercise.ID, report.Card{Result: r}.FormatSummary())
		}
		if err != nil {
			return fmt.Errorf("the zip is complete, but your answers could not be checked here: %w", err)
		}
		return nil
	})
	return cmd
}

func newUpdateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "update RELEASE",
		Short:   "Merge a later release (a directory or zip file), keeping your work",
		GroupID: studentGroupID,
		Args:    requireArgs("RELEASE"),
	}
	into := cmd.Flags().String("into", ".", "the `DIR` of the copy to update, if you run this command in the release's directory")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		c, err := course.Find(*into)
		if err != nil {
			return err
		}
		changes, err := release.Update(cmd.Context(), c, args[0])
		if err == nil {
			printChanges(cmd.OutOrStdout(), changes)
		}
		return err
	}
	return cmd
}

func printChanges(w io.Writer, changes release.Changes) {
	if changes.IsOlderRelease {
		fmt.Fprintln(w, "Your copy has already merged a newer release. Files that are in both stay at the later version.")
	}
	fmt.Fprintf(w, "Files added: %d. Untouched files replaced: %d, removed: %d.\n", len(changes.AddedPaths), len(changes.ReplacedPaths), len(changes.RemovedPaths))
	for _, move := range changes.Moves {
		fmt.Fprintf(w, "Moved %s to %s, with your answer.\n", move.SourceDir, move.TargetDir)
		for _, backup := range move.BackupPaths {
			fmt.Fprintf(w, "You had changed a file in both directories. The version from %s is now %s.\n", move.SourceDir, backup)
		}
	}
	for _, name := range changes.MergedPaths {
		fmt.Fprintf(w, "Updated %s. Your own cells in it are unchanged.\n", name)
	}
	for _, conflict := range changes.Conflicts {
		fmt.Fprintf(w, "Kept your %s. The release changes it too: its version is %s.\n", conflict.LocalPath, conflict.ReleasedPath)
	}
	fmt.Fprintln(w, "If JupyterLab is open, reload its notebooks from disk and restart their kernels.")
}
