package jupyter

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/lab/kernel"
)

// widgetPackages provide the two JupyterLab extensions that live figures require. They consist of
// static browser assets, stored beside the kernel spec. Any Jupyter that the course starts loads
// them from there, so no Python environment is modified.
var widgetPackages = []string{"anywidget>=0.9,<0.12", "jupyterlab_widgets>=3,<4"}

// widgetFetchTimeout limits each installer's download. The extensions are 1 MB, and `lab` works without them.
const widgetFetchTimeout = 2 * time.Minute

func getWidgetsDir(c course.Course) string {
	return filepath.Join(kernel.GetDataDir(c), "labextensions")
}

// HasWidgets reports whether the extensions for live figures have been downloaded for the course c.
func HasWidgets(c course.Course) bool { return containsWidgets(getWidgetsDir(c)) }

func containsWidgets(dir string) bool {
	_, managerErr := os.Stat(filepath.Join(dir, "@jupyter-widgets", "jupyterlab-manager", "package.json"))
	_, anywidgetErr := os.Stat(filepath.Join(dir, "anywidget", "package.json"))
	return managerErr == nil && anywidgetErr == nil
}

// fetchWidgets tries each installer in order, unless the extensions are already installed.
func fetchWidgets(ctx context.Context, c course.Course, progress ProgressFunc) error {
	if HasWidgets(c) {
		return nil
	}
	unlock, err := course.AcquireFileLock(ctx, c.CachePath("jupyter", "lock"))
	if err != nil {
		return err
	}
	defer unlock()
	if HasWidgets(c) {
		return nil
	}
	defer progress("Fetching JupyterLab's extensions for live figures (once)")()
	failures := errors.New(InstallAdvice)
	for i, in := range findInstallers() {
		err := in.fetchWidgets(ctx, c)
		if err == nil || ctx.Err() != nil {
			return err
		}
		if i == 0 {
			failures = fmt.Errorf("%s: %w", in.programPath, err)
		}
	}
	return failures
}

func (in packageInstaller) fetchWidgets(ctx context.Context, c course.Course) error {
	ctx, cancel := context.WithTimeout(ctx, widgetFetchTimeout)
	defer cancel()
	dir := c.CachePath("jupyter", "widgets-"+rand.Text()[:5])
	defer os.RemoveAll(dir)
	if err := course.WriteFile(filepath.Join(dir, requirementsFile), []byte(strings.Join(widgetPackages, "\n")+"\n")); err != nil {
		return err
	}
	relativeDir := "." + string(filepath.Separator) + "env" // see [packageInstaller.planInstallation] for why the arguments have no path or version
	args := []string{"-I", "-m", "pip", "install", "--no-input", "--no-user", "--no-deps", "--retries", "1", "--target", relativeDir, "--requirement", requirementsFile}
	if in.isConda {
		args = []string{"create", "--yes", "--prefix", relativeDir, "--override-channels", "--channel", "conda-forge", "--no-deps", "--file", requirementsFile}
	}
	cmd := exec.CommandContext(ctx, in.programPath, args...)
	cmd.Dir, cmd.WaitDelay = dir, time.Second
	if err := RunCommand(cmd); err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return err
	}
	fetched := filepath.Join(dir, relativeDir, "share", "jupyter", "labextensions")
	if !containsWidgets(fetched) {
		return errors.New("the installer wrote no extensions to " + fetched)
	}
	if err := errors.Join(os.RemoveAll(getWidgetsDir(c)), os.MkdirAll(kernel.GetDataDir(c), 0o755)); err != nil {
		return err
	}
	return os.Rename(fetched, getWidgetsDir(c))
}
