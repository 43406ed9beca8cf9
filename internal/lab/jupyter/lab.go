package jupyter

import (
	"context"
	"os"
	"os/exec"
	"regexp"
	"slices"

	"example.com/broadphase/internal/course/ipynb"
)

// NewLabCommand returns a command that serves the directory root on the loopback address and opens
// notebook, a slash-separated path relative to root. An option in args overrides the default of
// the same name.
func (in Installation) NewLabCommand(ctx context.Context, root, notebook string, args ...string) *exec.Cmd {
	settings := []struct{ option, alias string }{
		{"--ServerApp.ip=127.0.0.1", `ip`},
		{"--ServerApp.root_dir=" + root, `root_dir|notebook.dir`},
		{"--LabApp.default_url=/lab/tree/" + notebook, `default.url`},
		{"--MappingKernelManager.default_kernel_name=" + ipynb.KernelName, `default_kernel_name`},
		{"--ServerApp.allow_root=True", `allow.root`}, // containers often have no other user
	}
	var defaultArgs []string
	for _, s := range settings {
		if !slices.ContainsFunc(args, regexp.MustCompile(`^--(\w+\.)?(`+s.alias+`)(=|$)`).MatchString) {
			defaultArgs = append(defaultArgs, s.option)
		}
	}
	cmd := in.NewCommand(ctx, Lab, append(defaultArgs, args...)...)
	cmd.Dir = root
	if os.Getenv(EnvWorkspacesDir) == "" { // separates the course's open tabs from the user's default workspace
		cmd.Env = append(cmd.Env, EnvWorkspacesDir+"="+in.course.CachePath("jupyter", "workspaces"))
	}
	return cmd
}
