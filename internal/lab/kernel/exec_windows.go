package kernel

import (
	"os"
	"os/exec"
)

// execReplace runs argv[0] as a child process and waits for it, because Windows has no exec system
// call. The kernel exits when its standard input closes, so it does not outlive the launcher.
func execReplace(argv ...string) error {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	if _, err := cmd.StdinPipe(); err != nil {
		return err
	}
	return cmd.Run()
}
