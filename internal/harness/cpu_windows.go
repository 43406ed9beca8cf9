package harness

import (
	"syscall"
	"time"
)

// getCPUTime returns the CPU time of this process, over all its threads.
func getCPUTime() time.Duration {
	self, err := syscall.GetCurrentProcess()
	mustSucceed(err)
	var created, exited, kernel, user syscall.Filetime
	mustSucceed(syscall.GetProcessTimes(self, &created, &exited, &kernel, &user))
	return toDuration(kernel) + toDuration(user)
}

func toDuration(t syscall.Filetime) time.Duration {
	return time.Duration(int64(t.HighDateTime)<<32|int64(t.LowDateTime)) * 100 * time.Nanosecond
}
