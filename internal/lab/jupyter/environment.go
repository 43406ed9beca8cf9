package jupyter

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/natefinch/atomic"

	"example.com/broadphase/internal/course"
)

// ErrUnavailable is returned when Jupyter is missing and cannot be installed.
var ErrUnavailable = errors.New("JupyterLab is not installed")

// InstallAdvice is the instruction shown on a machine that has neither Jupyter nor an installer.
const InstallAdvice = "install micromamba (https://mamba.readthedocs.io), which needs no administrator, and run this again"

var jupyterPackages = []string{"jupyterlab>=4,<5", "jupytext>=1.16", "nbclient>=0.10"}

// A pythonEnvironment is a private conda or venv environment that contains Jupyter.
type pythonEnvironment struct {
	Directory  string `json:"Dir"`
	PythonPath string `json:"Python"`
}

// A packageInstaller is a package manager that can create a [pythonEnvironment].
type packageInstaller struct {
	programPath string
	isConda     bool // false for a Python interpreter, which uses venv and pip
}

// findInstallers returns the installers on PATH, in order of preference.
func findInstallers() (found []packageInstaller) {
	candidates := []packageInstaller{{"micromamba", true}, {"mamba", true}, {"conda", true}, {"python3", false}}
	if runtime.GOOS == "windows" {
		candidates = append(candidates, packageInstaller{"py", false}, packageInstaller{"python", false})
	}
	for _, in := range candidates {
		if _, err := exec.LookPath(in.programPath); err == nil {
			found = append(found, in)
		}
	}
	return found
}

// FindInstaller returns the name of the installer that [SetUp] tries first, and reports whether there is one.
func FindInstaller() (string, bool) {
	found := findInstallers()
	if len(found) == 0 {
		return "", false
	}
	return found[0].programPath, true
}

// requirementsFile lists the packages to install. It is in the environment's parent directory.
const requirementsFile = "packages.txt"

// planInstallation returns the environment that the installer creates in dir, and the commands
// that create it when run in the parent of dir. On Windows an installer may be a batch file, which
// interprets < and & in its arguments, so the arguments contain no version constraint and no
// user-chosen path.
func (in packageInstaller) planInstallation(dir string) (pythonEnvironment, [][]string) {
	relativeDir := "." + string(filepath.Separator) + filepath.Base(dir)
	python := filepath.Join(dir, "bin", "python")
	switch {
	case runtime.GOOS == "windows" && in.isConda:
		python = filepath.Join(dir, "python.exe")
	case runtime.GOOS == "windows":
		python = filepath.Join(dir, "Scripts", "python.exe")
	}
	if in.isConda {
		create := []string{in.programPath, "create", "--yes", "--prefix", relativeDir, "--override-channels", "--channel", "conda-forge", "--file", requirementsFile}
		return pythonEnvironment{dir, python}, [][]string{create}
	}
	pip := []string{python, "-I", "-m", "pip", "install", "--no-input", "--no-user", "--requirement", requirementsFile}
	return pythonEnvironment{dir, python}, [][]string{{in.programPath, "-m", "venv", relativeDir}, pip}
}

// getEnvironmentsDir returns a directory in the course's cache, or in the user's cache if c.Root
// contains an apostrophe: conda writes the path into Python source without escaping it.
func getEnvironmentsDir(c course.Course) string {
	if cache, err := os.UserCacheDir(); err == nil && strings.Contains(c.Root, "'") {
		return filepath.Join(cache, "broadphase", fmt.Sprintf("%.6x", sha256.Sum256([]byte(c.Root))))
	}
	return c.CachePath("jupyter", "envs")
}

// getReadyFilePath returns the path of the marker file that describes a completely installed environment.
func getReadyFilePath(c course.Course) string {
	return filepath.Join(getEnvironmentsDir(c), "ready.json")
}

// findPrivateInstallation returns the private environment of c if that environment is complete and still
// at its original path. Environments are not relocatable.
func findPrivateInstallation(c course.Course) (Installation, bool) {
	var env pythonEnvironment
	data, err := os.ReadFile(getReadyFilePath(c))
	if err != nil || json.Unmarshal(data, &env) != nil {
		return Installation{}, false
	}
	_, pythonErr := os.Stat(env.PythonPath)
	recordedDir, recordedErr := os.Stat(filepath.Dir(env.Directory))
	currentDir, currentErr := os.Stat(getEnvironmentsDir(c))
	return Installation{c, env}, errors.Join(pythonErr, recordedErr, currentErr) == nil && os.SameFile(currentDir, recordedDir)
}

func createPrivateInstallation(ctx context.Context, c course.Course, progress ProgressFunc) (Installation, error) {
	unlock, err := course.AcquireFileLock(ctx, c.CachePath("jupyter", "lock"))
	if err != nil {
		return Installation{}, err
	}
	defer unlock()
	if install, ok := findPrivateInstallation(c); ok {
		return install, nil
	}
	var failures strings.Builder
	for _, in := range findInstallers() {
		done := progress(fmt.Sprintf("Installing a private JupyterLab with %s (once; it may take a few minutes)", in.programPath))
		install, err := in.installJupyter(ctx, c)
		done()
		if err == nil || ctx.Err() != nil {
			return install, ctx.Err()
		}
		fmt.Fprintf(&failures, "\n\n%s: %v", in.programPath, err)
	}
	if failures.Len() == 0 {
		return Installation{}, fmt.Errorf("%w, and no installer was found: %s", ErrUnavailable, InstallAdvice)
	}
	return Installation{}, fmt.Errorf("%w, and installing it failed.%s\n\nFix the installer's error and run this again, or put a JupyterLab of your own on PATH", ErrUnavailable, &failures)
}

// installJupyter creates an environment for c under a random name, because child processes of an
// interrupted installer may still be writing to the previous directory.
func (in packageInstaller) installJupyter(ctx context.Context, c course.Course) (Installation, error) {
	_ = os.Remove(getReadyFilePath(c))
	_ = os.RemoveAll(getEnvironmentsDir(c)) // files that cannot be removed only use disk space
	env, steps := in.planInstallation(filepath.Join(getEnvironmentsDir(c), rand.Text()[:5]))
	if err := course.WriteFile(filepath.Join(getEnvironmentsDir(c), requirementsFile), []byte(strings.Join(jupyterPackages, "\n")+"\n")); err != nil {
		return Installation{}, err
	}
	for _, step := range steps {
		cmd := exec.CommandContext(ctx, step[0], step[1:]...)
		cmd.Dir, cmd.WaitDelay = getEnvironmentsDir(c), time.Second
		if err := RunCommand(cmd); err != nil && !errors.Is(err, exec.ErrWaitDelay) {
			return Installation{}, err
		}
	}
	if err := env.disableNewsPrompt(); err != nil {
		return Installation{}, err
	}
	install := Installation{c, env}
	if err := RunCommand(install.NewCommand(ctx, Lab, "--version")); err != nil {
		return Installation{}, err
	}
	data, err := json.Marshal(env)
	if err != nil {
		return Installation{}, err
	}
	return install, atomic.WriteFile(getReadyFilePath(c), bytes.NewReader(data))
}

// disableNewsPrompt suppresses JupyterLab's news prompt, which would cover the first notebook.
func (env pythonEnvironment) disableNewsPrompt() error {
	settings := filepath.Join(env.Directory, "share", "jupyter", "lab", "settings")
	if err := os.MkdirAll(settings, 0o755); err != nil {
		return err
	}
	const overrides = `{"@jupyterlab/apputils-extension:notification": {"fetchNews": "false"}}`
	return os.WriteFile(filepath.Join(settings, "overrides.json"), []byte(overrides), 0o644)
}

// RunCommand runs cmd and captures its output. On failure, the error includes the last 8 lines of output.
func RunCommand(cmd *exec.Cmd) error {
	out, err := cmd.CombinedOutput()
	if err == nil {
		return nil
	}
	lines := strings.Split(strings.TrimSpace(string(out)), "\n")
	return fmt.Errorf("%w\n%s", err, strings.Join(lines[max(0, len(lines)-8):], "\n"))
}
