package vm

import (
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"unsafe"

	"github.com/goplus/ixgo"

	"example.com/broadphase/internal/course/goversion"
)

// A layoutCheck tests one assumption about a private data structure of the runtime or of ixgo.
type layoutCheck struct {
	structureName string
	isValid       func() bool
}

// layoutChecks is in dependency order: a check dereferences only pointers
// whose offsets an earlier check has confirmed.
var layoutChecks = []layoutCheck{
	{"runtime.eface", checkEfaceLayout},
	{"abi.Type", checkTypeLayout},
	{"abi.StructType", checkStructLayout},
	{"abi.Name", checkNameLayout},
	{"abi.Method", checkMethodLayout},
	{"the goroutine's profiler label", checkLabelInheritance},
	{"ixgo.Frame", checkFrameLayout},
}

// verifyLayouts runs layoutChecks once for the process.
var verifyLayouts = sync.OnceValue(func() error { return runLayoutChecks(layoutChecks) })

func runLayoutChecks(checks []layoutCheck) error {
	for _, check := range checks {
		if !check.run() {
			return fmt.Errorf("the evaluator cannot run when it is built with %s, because the memory layout of %s is not the expected one: "+
				"set the environment variable GOTOOLCHAIN=%s, and run `go run . lab` or `go run . site` again", runtime.Version(), check.structureName, goversion.NewestTested)
		}
	}
	return nil
}

// run returns the result of the check, and treats a panic as a failure.
func (c layoutCheck) run() (isValid bool) {
	defer func() { _ = recover() }()
	return c.isValid()
}

// hasFieldOffsets reports whether the fields of mirror have the offsets and sizes
// of the first fields of original, and whether those fields have the given names.
func hasFieldOffsets(mirror, original reflect.Type, names ...string) bool {
	for i, name := range names {
		expected, actual := mirror.Field(i), original.Field(i)
		if actual.Name != name || actual.Offset != expected.Offset || actual.Type.Size() != expected.Type.Size() {
			return false
		}
	}
	return len(names) == mirror.NumField()
}

// layoutProbe is the type whose runtime descriptor the checks read.
type layoutProbe struct {
	First int32
	layoutProbeEmbedded
}

type layoutProbeEmbedded struct{ Second int64 }

func (layoutProbe) GetFirst() int  { return 1 }
func (layoutProbe) GetSecond() int { return 2 }

var probeType = reflect.TypeFor[layoutProbe]()

func checkEfaceLayout() bool {
	pointer := new(int)
	value := any(pointer)
	expected := eface{reflect.ValueOf(reflect.TypeOf(pointer)).UnsafePointer(), unsafe.Pointer(pointer)}
	return unsafe.Sizeof(value) == unsafe.Sizeof(expected) && *asEface(&value) == expected
}

func checkTypeLayout() bool {
	abiType := reflect.TypeOf(probeType).Elem().Field(0).Type
	mirror := reflect.TypeFor[typeHeader]()
	if mirror.Size() != abiType.Size() || !hasFieldOffsets(mirror, abiType,
		"Size_", "PtrBytes", "Hash", "TFlag", "Align_", "FieldAlign_", "Kind_", "Equal", "GCData", "Str", "PtrToThis") {
		return false
	}
	// The compiler stores one string for T and *T, and sets flagExtraStar on T.
	value, pointer := (*typeHeader)(getTypeWord(probeType)), (*typeHeader)(getTypeWord(reflect.TypeFor[*layoutProbe]()))
	return value.nameOffset == pointer.nameOffset && value.flags&flagExtraStar != 0 && pointer.flags&flagExtraStar == 0
}

func checkStructLayout() bool {
	fields := *getFieldTable(probeType)
	return len(fields) == 2 && fields[1].offset == probeType.Field(1).Offset && fields[1].typ == getTypeWord(probeType.Field(1).Type)
}

func checkNameLayout() bool {
	fields := *getFieldTable(probeType)
	return fields[0].name.flags&flagEmbedded == 0 && fields[1].name.flags&flagEmbedded != 0
}

// checkMethodLayout relies on the probe's two methods having different names and one signature.
func checkMethodLayout() bool {
	methods := getMethodTable(getTypeWord(probeType))
	return slices.Equal(listMethodNames(probeType), []string{"GetFirst", "GetSecond"}) &&
		len(methods) == 2 && methods[0].name != methods[1].name && methods[0].signature == methods[1].signature
}

func checkLabelInheritance() bool {
	expected, inherited := unsafe.Pointer(new(goroutineState)), make(chan unsafe.Pointer)
	go func() {
		setProfLabel(expected)
		go func() { inherited <- getProfLabel() }()
	}()
	return <-inherited == expected
}

func checkFrameLayout() bool {
	mirror, original := reflect.TypeFor[frame](), reflect.TypeFor[ixgo.Frame]()
	return hasFieldOffsets(mirror, original, "pfn", "caller", "callee", "_defer", "_panic", "block", "stack", "phiVals", "ipc") &&
		hasFieldOffsets(reflect.TypeFor[function](), functionType, "Interp", "Fn") &&
		hasFieldOffsets(reflect.TypeFor[deferRecord](), original.Field(3).Type.Elem(), "fn", "tail", "args", "ssaArgs") &&
		hasFieldOffsets(mirror.Field(4).Type.Elem(), original.Field(4).Type.Elem(), "arg")
}
