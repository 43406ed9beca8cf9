package algorithms_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/broadphase/reference/algorithms"
	"example.com/broadphase/reference/broad"
)

// Only a Holder guarantees that a Move with an unknown id changes nothing.
func TestNewAcceptsEveryRegisteredName(t *testing.T) {
	for _, name := range algorithms.Names() {
		p, err := algorithms.New(name, 1)
		require.NoError(t, err)
		require.Implements(t, (*broad.Holder)(nil), p, name)
	}
}
