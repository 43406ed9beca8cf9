// Package cli is the broadphase command line.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/assignment"
	"example.com/broadphase/internal/course/exercise"
)

// The ids of the command groups in the help output.
const (
	studentGroupID = "students"
	sceneGroupID   = "scenes"
	staffGroupID   = "staff"
)

// errAlreadyReported makes a command exit with status 1 without a further message.
var errAlreadyReported = errors.New("failed")

// Main runs the command line and returns the exit code.
func Main(args []string, stdout, stderr io.Writer) int {
	root := newRootCommand()
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	err := root.Execute()
	switch {
	case err == nil:
		return 0
	case errors.Is(err, context.Canceled):
		return 130
	case !errors.Is(err, errAlreadyReported):
		fmt.Fprintln(stderr, "broadphase:", err)
	}
	return 1
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "broadphase",
		Short:         "A course on broad-phase collision detection. Start with `lab`.",
		Version:       fmt.Sprintf("%s, built with %s for %s/%s", course.Version, runtime.Version(), runtime.GOOS, runtime.GOARCH),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w: see `%s --help`", err, cmd.CommandPath())
	})
	root.AddGroup(
		&cobra.Group{ID: studentGroupID, Title: "Taking the course:"},
		&cobra.Group{ID: sceneGroupID, Title: "Your own scenes:"},
		&cobra.Group{ID: staffGroupID, Title: "Teaching and writing the course:"},
	)
	root.AddCommand(newLabCommand(), newDoctorCommand(), newNotebooksCommand())
	root.AddCommand(newListCommand(), newCheckCommand(), newHintCommand(), newResetCommand(), newPairsCommand(), newBenchCommand(), newVerifyCommand())
	root.AddCommand(newInitCommand(), newSubmitCommand(), newUpdateCommand(), newReleaseCommand(), newSiteCommand(), newScaffoldCommand())
	root.AddCommand(newGradeCommand(), newGradescopeCommand(), newTermCommand())
	return root
}

// requireCourse adapts run to a cobra action that locates the course from the working directory.
// SIGINT and SIGTERM cancel the command's context, so that run can clean up.
func requireCourse(run func(cmd *cobra.Command, c course.Course, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		c, err := course.Find(".")
		if err != nil {
			return err
		}
		ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		cmd.SetContext(ctx)
		return run(cmd, c, args)
	}
}

// withExercises adapts run to a cobra action whose arguments select exercises. No arguments select
// all.
func withExercises(run func(cmd *cobra.Command, set exercise.Set) error) func(*cobra.Command, []string) error {
	return requireCourse(func(cmd *cobra.Command, c course.Course, args []string) error {
		set, err := exercise.Load(c)
		if err != nil {
			return err
		}
		if set, err = set.Select(args); err != nil {
			return err
		}
		return run(cmd, set)
	})
}

// withAssignment registers the required --out flag and the optional --assignment flag on cmd, and sets
// run as its action. selectionHelp describes, in the help text, what the assignment file selects.
func withAssignment(cmd *cobra.Command, outUsage, selectionHelp string, run func(c course.Course, a assignment.Assignment, out string, args []string) error) {
	out := cmd.Flags().String("out", "", outUsage)
	file := cmd.Flags().String("assignment", "", "the `FILE` that selects "+selectionHelp+", such as assignments/week1.yaml (default: the whole course)")
	cmd.RunE = requireCourse(func(cmd *cobra.Command, c course.Course, args []string) error {
		if *out == "" {
			return fmt.Errorf("--out is missing: use `%s`", cmd.UseLine())
		}
		a, err := assignment.Load(*file)
		if err != nil {
			return err
		}
		return run(c, a, *out, args)
	})
}

// requireArgs returns a validator that requires one positional argument for each of names.
func requireArgs(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < len(names):
			return fmt.Errorf("%s is missing: use `%s`", strings.Join(names[len(args):], " "), cmd.UseLine())
		case len(args) > len(names):
			return fmt.Errorf("%q is one argument too many: use `%s`", args[len(names)], cmd.UseLine())
		}
		return nil
	}
}

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}
