//go:build !linux

package runner

import (
	"errors"
	"os"
)

func createMemoryFile(string) (*os.File, error) { return nil, errors.ErrUnsupported }
