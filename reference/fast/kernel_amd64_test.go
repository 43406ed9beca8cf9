//go:build !purego

package fast

import (
	"testing"

	"example.com/broadphase/internal/testkit/conformance"
	"example.com/broadphase/reference/broad"
)

func TestConformanceWithoutAVX2(t *testing.T) {
	defer func(original bool) { hasAVX2 = original }(hasAVX2)
	hasAVX2 = false
	conformance.Run(t, func() broad.Phase { return New(1) })
}
