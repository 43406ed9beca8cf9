package goversion

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSelectLimitsToolchainToTestedAndProgramRelease(t *testing.T) {
	for _, test := range []struct{ installed, program, expected string }{
		{"go1.26.0", "go1.26.0", "go1.26.0"},
		{"go1.26.9", "go1.26.0", "go1.26.9"},
		{"go1.26.8", "go1.27.3", "go1.26.8"},
		{"go1.27.12", "go1.27.12", "go1.27.12"},
		{"go1.27.3-X:nodwarf5", "go1.27.3-X:nodwarf5", "go1.27.3-X:nodwarf5"},
		{"go1.28rc1", "go1.28rc1", NewestTested},
		{"go1.28.0", "go1.27.0", NewestTested},
		{"go1.100.2", "go1.100.2", NewestTested},
		{"devel go1.29-0123abc Mon Aug 2 10:00:00 2027 +0000", "devel go1.29-0123abc", NewestTested},
		{"go1.27.3", "go1.26.8", "go1.26.8"},
		{"go1.28.0", "go1.26.8-X:nodwarf5", "go1.26.8"},
	} {
		assert.Equal(t, test.expected, Select(test.installed, test.program), "installed %s, program %s", test.installed, test.program)
	}
}
