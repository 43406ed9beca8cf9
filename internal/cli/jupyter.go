package cli

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/lab/jupyter"
)

func newLabCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "lab [-- JUPYTER ARGS]",
		Short:   "Set up what is missing, and open the course in JupyterLab",
		Example: "  broadphase lab\n  broadphase lab -- --no-browser --port 9999",
		GroupID: studentGroupID,
		RunE: requireCourse(func(cmd *cobra.Command, c course.Course, args []string) error {
			in, err := jupyter.SetUp(cmd.Context(), c, jupyter.StudentTools, newSetupProgress(cmd.ErrOrStderr()))
			if err != nil {
				return err
			}
			fmt.Fprintln(cmd.ErrOrStderr(), "Starting JupyterLab. If no browser opens, use the address below. Ctrl-C stops it.")
			lab := in.NewLabCommand(cmd.Context(), c.Root, course.GetNotebookPath("00-welcome"), args...)
			lab.Stdin, lab.Stdout, lab.Stderr = cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr()
			if err := lab.Run(); err != nil && cmd.Context().Err() == nil {
				return errors.Join(fmt.Errorf("JupyterLab stopped: %w", err), errors.New("its messages are above; `broadphase doctor` says which JupyterLab it is"))
			}
			return nil
		}),
	}
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		return fmt.Errorf("%w: JupyterLab's options go after --, as in `go run . lab -- --port 9999`", err)
	})
	return cmd
}

// newSetupProgress returns a callback that prints each setup step to w, with a spinner and the elapsed
// time on a terminal.
func newSetupProgress(w io.Writer) jupyter.ProgressFunc {
	return func(step string) func() {
		fmt.Fprintln(w, step)
		if !isTerminal(w) {
			return func() {}
		}
		bar := progressbar.NewOptions(-1, progressbar.OptionSetWriter(w), progressbar.OptionClearOnFinish(),
			progressbar.OptionSetSpinnerChangeInterval(100*time.Millisecond))
		_ = bar.RenderBlank()
		return func() { _ = bar.Finish() }
	}
}
