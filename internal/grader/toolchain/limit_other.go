//go:build !linux

package toolchain

// setResourceLimits is a no-op on this system. The CPU time of a tool is checked after it exits.
func setResourceLimits(int) {}
