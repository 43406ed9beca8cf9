package kernel

import (
	"io"
	"os"
	"runtime"
	"time"
)

// WatchParentProcess returns a channel that is closed when the parent process exits. The parent is
// Jupyter, or on Windows the launcher.
func WatchParentProcess() <-chan struct{} {
	parentExited, parentPID := make(chan struct{}), os.Getppid()
	go func() {
		defer close(parentExited)
		if runtime.GOOS == "windows" {
			_, _ = io.Copy(io.Discard, os.Stdin)
			return
		}
		for os.Getppid() == parentPID {
			time.Sleep(time.Second)
		}
	}()
	return parentExited
}
