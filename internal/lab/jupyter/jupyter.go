// Package jupyter finds or installs Jupyter, and runs its programs with the course's kernel.
package jupyter

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"time"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/lab/kernel"
)

// A Tool is the name of a Jupyter executable.
type Tool string

// The Jupyter executables that the course runs.
const (
	Lab      Tool = "jupyter-lab"
	Jupytext Tool = "jupytext"
	Execute  Tool = "jupyter-execute"
	Trust    Tool = "jupyter-trust"
)

// entryPointScript is Python source that calls the console entry point named by its first
// argument, because the shebang line of the installed scripts fails on a path with spaces. It
// disables an optional dependency of jsonschema, which validates only IRIs and takes a second to
// import.
const entryPointScript = "import sys, importlib.metadata as m; del sys.argv[0]; sys.modules['rfc3987_syntax'] = None; " +
	"[script] = m.entry_points(group='console_scripts', name=sys.argv[0]); sys.exit(script.load()())"

// The Jupyter executables that each user role requires.
var (
	StudentTools = []Tool{Lab}
	AuthorTools  = []Tool{Lab, Jupytext, Execute, Trust}
)

// An Installation is a usable Jupyter, either on PATH or in a private Python environment.
type Installation struct {
	course      course.Course
	environment pythonEnvironment // the zero value selects the Jupyter on PATH
}

// Find returns an existing installation that provides tools, and reports whether there is one.
func Find(c course.Course, tools []Tool) (Installation, bool) {
	if areExecutablesOnPath(tools) {
		return Installation{course: c}, true
	}
	return findPrivateInstallation(c)
}

func areExecutablesOnPath(tools []Tool) bool {
	for _, t := range tools {
		path, err := exec.LookPath(string(t))
		if err != nil {
			return false
		}
		// A version manager leaves a shim on PATH even where the program is not installed.
		if filepath.Base(filepath.Dir(path)) == "shims" && exec.Command(path, "--help").Run() != nil {
			return false
		}
	}
	return true
}

// A ProgressFunc is called at the start of each slow step. It returns a callback for the end of the step.
type ProgressFunc func(step string) (done func())

// DiscardProgress is a no-op [ProgressFunc].
func DiscardProgress(string) func() { return func() {} }

// SetUp installs the Jupyter tools and builds the kernel of c, if either is missing. It is safe to
// interrupt at any point, and to call from concurrent processes.
func SetUp(ctx context.Context, c course.Course, tools []Tool, progress ProgressFunc) (Installation, error) {
	install, found := Find(c, tools)
	if !found {
		var err error
		if install, err = createPrivateInstallation(ctx, c, progress); err != nil {
			return Installation{}, err
		}
	}
	if err := fetchWidgets(ctx, c, progress); ctx.Err() != nil {
		return Installation{}, ctx.Err()
	} else if err != nil {
		progress("Live figures will be static images, until a later start can fetch their extensions: " + err.Error())()
	}
	return install, BuildKernel(ctx, c, kernel.GetDataDir(c), progress)
}

// BuildKernel rebuilds a stale kernel, and installs its kernel spec in dataDir.
func BuildKernel(ctx context.Context, c course.Course, dataDir string, progress ProgressFunc) error {
	if !kernel.IsUpToDate(ctx, c) {
		defer progress("Building the Go kernel (a minute or so the first time)")()
		if err := kernel.Build(ctx, c); err != nil {
			return err
		}
	}
	return kernel.InstallSpec(c, dataDir)
}

// String describes the installation's location.
func (in Installation) String() string {
	if in.environment.PythonPath != "" {
		return "the course's own, in " + in.environment.Directory
	}
	path, _ := exec.LookPath(string(Lab))
	return path
}

// NewCommand returns a command that runs tool with the course's kernel on JUPYTER_PATH. When ctx
// is cancelled, the process has a grace period of 10 seconds to shut its kernels down.
func (in Installation) NewCommand(ctx context.Context, tool Tool, args ...string) *exec.Cmd {
	program := string(tool)
	if in.environment.PythonPath != "" {
		program, args = in.environment.PythonPath, append([]string{"-I", "-X", "utf8", "-c", entryPointScript, program}, args...)
	}
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env = append(os.Environ(), prependSearchPath("JUPYTER_PATH", kernel.GetDataDir(in.course)))
	if in.environment.PythonPath != "" && runtime.GOOS == "windows" {
		cmd.Env = append(cmd.Env, prependSearchPath("PATH", filepath.Join(in.environment.Directory, "Library", "bin")))
	}
	cmd.Cancel = func() error { return terminateProcess(cmd.Process) }
	cmd.WaitDelay = 10 * time.Second
	return cmd
}

// prependSearchPath returns the environment entry that prepends dir to the search path variable.
func prependSearchPath(variable, dir string) string {
	return variable + "=" + strings.Join(append([]string{dir}, filepath.SplitList(os.Getenv(variable))...), string(os.PathListSeparator))
}

func terminateProcess(p *os.Process) error {
	if runtime.GOOS == "windows" {
		return p.Kill()
	}
	return p.Signal(syscall.SIGTERM)
}
