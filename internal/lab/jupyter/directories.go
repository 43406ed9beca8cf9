package jupyter

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// The environment variables that set Jupyter's per-user directories.
const (
	EnvConfigDir     = "JUPYTER_CONFIG_DIR"
	EnvDataDir       = "JUPYTER_DATA_DIR"
	EnvRuntimeDir    = "JUPYTER_RUNTIME_DIR"
	EnvSettingsDir   = "JUPYTERLAB_SETTINGS_DIR"
	EnvWorkspacesDir = "JUPYTERLAB_WORKSPACES_DIR"
)

// IsolateCommand redirects the per-user Jupyter directories of cmd to subdirectories of home, so
// that cmd neither reads nor modifies the user's settings and state.
func IsolateCommand(cmd *exec.Cmd, home string) {
	for _, variable := range []string{EnvConfigDir, EnvDataDir, EnvRuntimeDir, EnvSettingsDir, EnvWorkspacesDir} {
		cmd.Env = append(cmd.Env, variable+"="+GetIsolatedDir(home, variable))
	}
}

// GetIsolatedDir returns the directory that [IsolateCommand] assigns to variable.
func GetIsolatedDir(home, variable string) string { return filepath.Join(home, variable) }

// GetUserDataDir returns the directory in which Jupyter and VS Code search for the user's kernel specs.
func GetUserDataDir() (string, error) {
	if dir := os.Getenv(EnvDataDir); dir != "" {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	switch runtime.GOOS {
	case "windows":
		return filepath.Join(os.Getenv("APPDATA"), "jupyter"), nil
	case "darwin":
		return filepath.Join(home, "Library", "Jupyter"), err
	}
	return filepath.Join(cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), "jupyter"), err
}
