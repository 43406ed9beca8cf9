//go:build unix

package kernel

import (
	"os"
	"syscall"
)

// execReplace replaces the current process with the program argv[0].
func execReplace(argv ...string) error { return syscall.Exec(argv[0], argv, os.Environ()) }
