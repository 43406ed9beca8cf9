package toolchain

import "golang.org/x/sys/unix"

// setResourceLimits applies rlimits to the process pid. That fails only if the process has exited or
// already has a lower limit.
func setResourceLimits(pid int) {
	for resource, value := range map[int]uint64{
		unix.RLIMIT_CPU:   uint64(maxToolCPU.Seconds()) + 2,
		unix.RLIMIT_DATA:  maxToolMemoryBytes,
		unix.RLIMIT_AS:    2<<30 + maxToolMemoryBytes, // Go reserves over 1 GB of unused address space
		unix.RLIMIT_FSIZE: maxToolFileBytes,
		unix.RLIMIT_CORE:  0,
	} {
		_ = unix.Prlimit(pid, resource, &unix.Rlimit{Cur: value, Max: value}, nil)
	}
}
