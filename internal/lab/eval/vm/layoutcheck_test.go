package vm

import (
	"reflect"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/broadphase/internal/course/goversion"
)

func TestVerifyLayoutsPassesOnTestedGo(t *testing.T) {
	if goversion.IsNewerThanTested(runtime.Version()) {
		t.Skip("the evaluator is never built with " + runtime.Version())
	}
	assert.NoError(t, verifyLayouts())
}

func TestRunLayoutChecksNamesChangedStructure(t *testing.T) {
	type mirror struct{ a, b int32 }
	for name, original := range map[string]reflect.Type{
		"moved field":   reflect.TypeFor[struct{ b, a int32 }](),
		"wider field":   reflect.TypeFor[struct{ a, b int64 }](),
		"missing field": reflect.TypeFor[struct{ a int32 }](),
		"not a struct":  reflect.TypeFor[int](),
	} {
		t.Run(name, func(t *testing.T) {
			err := runLayoutChecks([]layoutCheck{
				{"unchanged", func() bool {
					return hasFieldOffsets(reflect.TypeOf(mirror{a: 1, b: 2}), reflect.TypeFor[mirror](), "a", "b")
				}},
				{"abi.Example", func() bool { return hasFieldOffsets(reflect.TypeFor[mirror](), original, "a", "b") }},
			})
			assert.ErrorContains(t, err, "the memory layout of abi.Example")
			assert.ErrorContains(t, err, "GOTOOLCHAIN="+goversion.NewestTested)
		})
	}
}
