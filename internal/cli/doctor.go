package cli

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/ipynb"
	"example.com/broadphase/internal/lab/jupyter"
	"example.com/broadphase/internal/lab/kernel"
)

func newDoctorCommand() *cobra.Command {
	var install bool
	cmd := &cobra.Command{
		Use:     "doctor",
		Short:   "Report which dependencies are installed, and how to install the others",
		GroupID: studentGroupID,
		Args:    requireArgs(),
		RunE: requireCourse(func(cmd *cobra.Command, c course.Course, _ []string) error {
			userDir, err := jupyter.GetUserDataDir()
			if err != nil {
				return err
			}
			if install {
				if err := jupyter.BuildKernel(cmd.Context(), c, userDir, newSetupProgress(cmd.ErrOrStderr())); err != nil {
					return err
				}
			}
			return printDiagnostics(cmd.Context(), cmd.OutOrStdout(), c, userDir)
		}),
	}
	cmd.Flags().BoolVar(&install, "install-kernel", false, "add the kernel to your own Jupyter and VS Code")
	return cmd
}

// printDiagnostics prints the state of each dependency, and modifies nothing. It returns an error only
// for problems that `lab` cannot fix.
func printDiagnostics(ctx context.Context, w io.Writer, c course.Course, userDir string) (err error) {
	printRow := func(name, format string, args ...any) {
		fmt.Fprintf(w, "%-12s%s\n", name, fmt.Sprintf(format, args...))
	}
	printRow("Course", "%s, version %s", c.Root, course.Version)

	if toolchain, toolchainErr := c.SelectToolchain(ctx); toolchainErr == nil {
		printRow("Go", "%s", toolchain)
	} else {
		printRow("Go", "MISSING: %v", toolchainErr)
		err = errAlreadyReported
	}

	if in, found := jupyter.Find(c, jupyter.StudentTools); found {
		printRow("JupyterLab", "%s", in)
	} else if installer, ok := jupyter.FindInstaller(); ok {
		printRow("JupyterLab", "not installed yet: `go run . lab` installs it in .cache, with %s", installer)
	} else {
		printRow("JupyterLab", "MISSING: %s", jupyter.InstallAdvice)
		err = errAlreadyReported
	}

	if jupyter.HasWidgets(c) {
		printRow("Widgets", "fetched, for live figures")
	} else {
		printRow("Widgets", "not fetched yet, so live figures are static images: `go run . lab` fetches them")
	}

	if kernel.IsUpToDate(ctx, c) {
		printRow("Kernel", "built, and up to date")
	} else {
		printRow("Kernel", "not built from the current sources: `go run . lab` builds it, as does restarting a running kernel")
	}

	fmt.Fprint(w, "\nTo work in VS Code or in your own Jupyter:\n")
	if spec := kernel.GetSpecPath(userDir); kernel.IsInstalled(c, userDir) {
		fmt.Fprintf(w, "  Open a notebook and choose the kernel %q.\n  It is listed in %s; delete that file's directory to remove it.\n", ipynb.KernelDisplayName, spec)
	} else {
		verb := "writes"
		if _, statErr := os.Stat(spec); statErr == nil {
			verb = "replaces another copy's entry in"
		}
		fmt.Fprintf(w, "  1. Run `go run . doctor --install-kernel`. It %s %s.\n  2. Open a notebook and choose the kernel %q.\n", verb, spec, ipynb.KernelDisplayName)
	}
	fmt.Fprintln(w, "  VS Code needs its Jupyter extension, and lists the kernel under Select Kernel > Jupyter Kernel.")
	return err
}
