package broad_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
)

func TestVersionChangesOnlyAfterSuccessfulEdit(t *testing.T) {
	var table broad.VersionedTable
	assert.NotZero(t, table.Version())
	box := geom.Box(0, 0, 0, 1, 1, 1)
	for _, edit := range []struct {
		name          string
		apply         func() error
		expectedError error
	}{
		{"insert", func() error { return table.Insert(3, box) }, nil},
		{"insert duplicate id", func() error { return table.Insert(3, box) }, broad.ErrRepeatedID},
		{"update", func() error { return table.Update(3, box) }, nil},
		{"update unknown id", func() error { return table.Update(4, box) }, broad.ErrUnknownID},
		{"remove", func() error { return table.Remove(3) }, nil},
		{"remove unknown id", func() error { return table.Remove(3) }, broad.ErrUnknownID},
	} {
		previousVersion := table.Version()
		assert.ErrorIs(t, edit.apply(), edit.expectedError, edit.name)
		assert.Equal(t, edit.expectedError == nil, table.Version() > previousVersion, edit.name)
	}
}
