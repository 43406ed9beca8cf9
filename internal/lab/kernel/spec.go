package kernel

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/ipynb"
)

// GetDataDir returns a Jupyter data directory that contains only the kernel of c. Any Jupyter lists the
// kernel when the directory is on JUPYTER_PATH.
func GetDataDir(c course.Course) string { return c.CachePath("kernel", "jupyter") }

// GetSpecPath returns the path of the kernel spec in the Jupyter data directory dataDir.
func GetSpecPath(dataDir string) string {
	return filepath.Join(dataDir, "kernels", ipynb.KernelName, "kernel.json")
}

// InstallSpec writes the kernel spec to dataDir. The spec records the directory of the go command,
// because an editor may start Jupyter with a different PATH.
func InstallSpec(c course.Course, dataDir string) error {
	goCommand, err := exec.LookPath("go")
	if err != nil {
		return course.ErrNoGo
	}
	spec, err := json.MarshalIndent(map[string]any{
		"argv":           []string{getBinaryPath(c, "launcher"), c.Root, filepath.Dir(goCommand), "{connection_file}"},
		"display_name":   ipynb.KernelDisplayName,
		"language":       "go",
		"interrupt_mode": "message", // Windows has no signals
	}, "", " ")
	if err != nil {
		return err
	}
	return course.WriteFile(GetSpecPath(dataDir), spec)
}

// IsInstalled reports whether the kernel spec in dataDir refers to the launcher of c.
func IsInstalled(c course.Course, dataDir string) bool {
	var spec struct{ Argv []string }
	data, err := os.ReadFile(GetSpecPath(dataDir))
	return err == nil && json.Unmarshal(data, &spec) == nil && len(spec.Argv) > 0 && spec.Argv[0] == getBinaryPath(c, "launcher")
}
