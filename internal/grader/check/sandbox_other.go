//go:build !linux

package check

// HasLandlock reports whether the kernel supports the Landlock sandbox.
func HasLandlock() bool { return false }
