package check

import "golang.org/x/sys/unix"

// HasLandlock reports whether the kernel supports the Landlock sandbox.
func HasLandlock() bool {
	_, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	return errno == 0
}
