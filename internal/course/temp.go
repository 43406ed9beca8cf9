package course

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gofrs/flock"
)

const (
	tempPrefix = "broadphase-work-"
	lockSuffix = ".lock"
)

var removeOrphansOnce = sync.OnceFunc(removeOrphanedTempDirs)

// CreateTempDir creates a temporary directory guarded by a lock file. If the process is killed before
// it calls remove, the next process that calls CreateTempDir deletes the directory.
func CreateTempDir() (dir string, remove func(), err error) {
	removeOrphansOnce()
	file, err := os.CreateTemp("", tempPrefix+"*"+lockSuffix)
	if err != nil {
		return "", nil, err
	}
	// The directory exists only while its lock is held, or after its owner was killed.
	lock := flock.New(file.Name())
	dir = strings.TrimSuffix(file.Name(), lockSuffix)
	if err := errors.Join(file.Close(), lock.Lock(), os.Mkdir(dir, 0o700)); err != nil {
		removeTempDir(lock)
		return "", nil, err
	}
	return dir, func() { removeTempDir(lock) }, nil
}

func removeTempDir(lock *flock.Flock) {
	err := os.RemoveAll(strings.TrimSuffix(lock.Path(), lockSuffix))
	if lock.Unlock() == nil && err == nil {
		_ = os.Remove(lock.Path())
	}
}

// removeOrphanedTempDirs deletes the temporary directories whose lock no process holds.
func removeOrphanedTempDirs() {
	entries, _ := os.ReadDir(os.TempDir()) // CreateTempDir reports an unusable directory
	for _, entry := range entries {
		if entry.IsDir() && strings.HasPrefix(entry.Name(), tempPrefix) {
			lock := flock.New(filepath.Join(os.TempDir(), entry.Name()+lockSuffix), flock.SetFlag(os.O_RDWR))
			if isAcquired, _ := lock.TryLock(); isAcquired {
				removeTempDir(lock)
			}
		}
	}
}
