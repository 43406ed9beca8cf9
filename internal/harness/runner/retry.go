package runner

import (
	"context"
	"errors"
	"os"
	"regexp"
	"syscall"
	"time"
)

// ErrSystemFailure indicates that the operating system terminated a process or denied it a resource.
// It must never reduce a score.
var ErrSystemFailure = errors.New("the operating system terminated the process; check free memory and disk space")

var (
	resourceErrorPattern = regexp.MustCompile(`(?m)^fatal error: newosproc|: no space left on device$|: disk quota exceeded$`)
	outOfMemoryPattern   = regexp.MustCompile(`(?m)^(fatal error|runtime): .*(out of memory|cannot allocate memory)`)
)

// IsSystemFailure reports whether a Go process that wrote no result, and ended with state and output, was
// killed by a signal, or could not create a thread or allocate disk space.
func IsSystemFailure(state *os.ProcessState, output []byte) bool {
	status, ok := state.Sys().(syscall.WaitStatus)
	return ok && status.Signaled() || resourceErrorPattern.Match(output)
}

// IsOutOfMemory reports whether output contains the Go runtime's out-of-memory error.
func IsOutOfMemory(output []byte) bool { return outOfMemoryPattern.Match(output) }

// RetryOnSystemFailure calls run, at most three times with exponential backoff, until its error is not
// [ErrSystemFailure].
func RetryOnSystemFailure(ctx context.Context, run func() error) error {
	for backoff := 100 * time.Millisecond; ; backoff *= 10 {
		if err := run(); !errors.Is(err, ErrSystemFailure) || backoff > time.Second {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(backoff):
		}
	}
}
