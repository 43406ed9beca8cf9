package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/lab/browser"
	"example.com/broadphase/internal/lab/jupyter"
	"example.com/broadphase/internal/lab/notebook"
)

func newNotebooksCommand() *cobra.Command {
	var options notebook.Options
	withOptions := func(run func(context.Context, course.Course, notebook.Options) error) func(*cobra.Command, []string) error {
		return requireCourse(func(cmd *cobra.Command, c course.Course, args []string) error {
			options.NotebookNames, options.Log, options.Progress = args, cmd.OutOrStdout(), newSetupProgress(cmd.ErrOrStderr())
			return run(cmd.Context(), c, options)
		})
	}
	refresh := &cobra.Command{
		Use:   "refresh [NN...]",
		Short: "Run notebooks/text/NN-topic.md and write notebooks/NN-topic.ipynb",
		RunE:  withOptions(notebook.Refresh),
	}
	refresh.Flags().BoolVar(&options.Force, "force", false, "write a notebook even if only the outputs of cells tagged volatile differ")
	check := &cobra.Command{
		Use:   "check [NN...]",
		Short: "Check that notebooks run, are up to date and follow the rules in docs/setup.md",
		RunE:  withOptions(notebook.Check),
	}
	group := &cobra.Command{
		Use:     "notebooks",
		Short:   "Refresh or check the notebooks, or take screenshots of them",
		GroupID: staffGroupID,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("`notebooks` is followed by refresh, check or shots, not by %q", args[0])
			}
			return cmd.Help()
		},
	}
	group.AddCommand(refresh, check, newScreenshotsCommand())
	return group
}

func newScreenshotsCommand() *cobra.Command {
	var (
		out  string
		dark bool
		run  bool
	)
	cmd := &cobra.Command{
		Use:   "shots NN... --out DIR",
		Short: "Take full-page PNG screenshots of stored notebooks in JupyterLab",
		RunE: requireCourse(func(cmd *cobra.Command, c course.Course, args []string) error {
			if len(args) == 0 || out == "" {
				return fmt.Errorf("name a notebook and an output directory: use `%s`", cmd.UseLine())
			}
			names, err := c.SelectNotebooks(args)
			if err != nil {
				return err
			}
			in, err := jupyter.SetUp(cmd.Context(), c, jupyter.AuthorTools, newSetupProgress(cmd.ErrOrStderr()))
			if err != nil {
				return err
			}
			for _, name := range names {
				paths, err := browser.CaptureNotebook(cmd.Context(), in, c, name, out, dark, run)
				if err != nil {
					return err
				}
				for _, path := range paths {
					fmt.Fprintln(cmd.OutOrStdout(), path)
				}
			}
			return nil
		}),
	}
	cmd.Flags().StringVar(&out, "out", "", "the `DIR` for the screenshots")
	cmd.Flags().BoolVar(&dark, "dark", false, "use JupyterLab's dark theme")
	cmd.Flags().BoolVar(&run, "run", false, "run the cells first, so that the live figures show their controls")
	return cmd
}
