package vm

// This file holds all dependencies on the internals of ixgo, go/ssa and the runtime.
// layoutcheck.go verifies these memory layouts before the first program runs.

import (
	"go/types"
	"reflect"
	"unsafe"

	"github.com/goplus/ixgo"
	_ "github.com/goplus/reflectx/icall/icall4096" // preallocates 4096 method stubs
	"golang.org/x/tools/go/ssa"
)

// A frame is the activation record of one call. It mirrors the first fields of
// [ixgo.Frame].
type frame struct {
	function    *function
	caller      *frame
	callee      *frame
	deferList   unsafe.Pointer
	activePanic *struct{ value any }
	block       *ssa.BasicBlock // nil in a frame that represents a native (compiled) caller
	registers   []any           // results, then arguments, then temporaries
	_           []any
	pc          int32 // the index of the next instruction, or pcReturned
}

const pcReturned = -1

// newNativeCallerFrame returns a sentinel frame that represents a compiled caller.
func newNativeCallerFrame() *frame { return (*frame)(unsafe.Pointer(new(ixgo.Frame))) }

// A function mirrors the first fields of ixgo's representation of a function.
type function struct {
	interp *ixgo.Interp
	fn     *ssa.Function
}

// An instruction is a closure that executes one SSA instruction in a frame.
type instruction = func(*frame)

var functionType = reflect.TypeFor[ixgo.Frame]().Field(0).Type.Elem()

func (f *function) getField(name string) reflect.Value {
	return getUnexportedField(reflect.NewAt(functionType, unsafe.Pointer(f)).Interface(), name)
}

// getInstructions returns the function's instruction slice, which the caller may modify in
// place.
func (f *function) getInstructions() []instruction {
	return *(*[]instruction)(f.getField("Instrs").Addr().UnsafePointer())
}

// getSSAInstructions returns the SSA instruction from which each closure was generated.
func (f *function) getSSAInstructions() []ssa.Instruction {
	return f.getField("ssaInstrs").Interface().([]ssa.Instruction)
}

// getRegisterMap returns a map from each SSA value to its register index, stored in the
// low 24 bits.
func (f *function) getRegisterMap() map[ssa.Value]uint32 {
	return f.getField("index").Interface().(map[ssa.Value]uint32)
}

// getInitialRegisters returns the slice from which each frame's registers are copied.
func (f *function) getInitialRegisters() []any {
	return *(*[]any)(f.getField("stack").Addr().UnsafePointer())
}

// A methodValue mirrors the compiler's closure for a method value.
type methodValue struct {
	_        uintptr
	receiver uint64 // the start of the receiver
}

// getBoundReceiver returns the receiver, of type t, of the compiled method value f.
func getBoundReceiver(f any, t reflect.Type) any {
	return reflect.NewAt(t, unsafe.Pointer(&(*methodValue)(asEface(&f).data).receiver)).Elem().Interface()
}

func getFunctions(in *ixgo.Interp) map[*ssa.Function]*function {
	return *(*map[*ssa.Function]*function)(getUnexportedField(in, "funcs").Addr().UnsafePointer())
}

// getUnexportedField returns the field called name of the struct that p points to, as a
// settable value.
func getUnexportedField(p any, name string) reflect.Value {
	return makeSettable(reflect.ValueOf(p).Elem().FieldByName(name))
}

func makeSettable(field reflect.Value) reflect.Value {
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}

// An eface mirrors the runtime's representation of an empty interface.
type eface struct{ typ, data unsafe.Pointer }

func asEface(v *any) *eface { return (*eface)(unsafe.Pointer(v)) }

// getTypeWord returns the type word of an interface value whose dynamic type is t. It
// returns nil if t is an interface type, which cannot be a dynamic type.
func getTypeWord(t reflect.Type) unsafe.Pointer {
	if t.Kind() == reflect.Interface {
		return nil
	}
	v := any(t)
	return asEface(&v).data
}

// reinterpretAs returns v with its type word replaced by typ, which must have the same
// memory layout. If typ is nil, v is returned unchanged.
func reinterpretAs(v any, typ unsafe.Pointer) any {
	if typ != nil && v != nil {
		asEface(&v).typ = typ
	}
	return v
}

//go:linkname compilePackages github.com/goplus/ixgo.checkPackages
func compilePackages(in *ixgo.Interp, packages []*ssa.Package) error

// runFrame executes fr until it returns, including its deferred calls.
//
//go:linkname runFrame github.com/goplus/ixgo.(*frame).run
func runFrame(fr *frame)

// callFunction calls f, and returns nil, its single result, or an [ixgo.Tuple] of results.
//
//go:linkname callFunction github.com/goplus/ixgo.(*Interp).callFunction
func callFunction(in *ixgo.Interp, caller *frame, f *function, args, env []any) any

// getProfLabel returns the goroutine's profiler label. The label serves as goroutine-local
// storage: it is the only word that child goroutines inherit.
//
//go:linkname getProfLabel runtime/pprof.runtime_getProfLabel
func getProfLabel() unsafe.Pointer

//go:linkname setProfLabel runtime/pprof.runtime_setProfLabel
func setProfLabel(unsafe.Pointer)

// findTypesByString returns the type words of the binary's unnamed types that print as text.
//
//go:linkname findTypesByString reflect.typesByString
func findTypesByString(text string) []unsafe.Pointer

// findUnregisteredType returns the compiled type called name in pkg, if the binary has its
// descriptor. It finds the types that are stored only in interfaces.
func findUnregisteredType(pkg *types.Package, name string) (reflect.Type, bool) {
	for _, word := range findTypesByString("*" + pkg.Name() + "." + name) {
		var pointer any
		asEface(&pointer).typ = word
		if t := reflect.TypeOf(pointer).Elem(); t.PkgPath() == pkg.Path() {
			return t, true
		}
	}
	return nil, false
}

// A typeHeader mirrors the runtime's abi.Type.
type typeHeader struct {
	_, _          uintptr
	_             uint32
	flags         uint8
	_, _, _       uint8
	_, _          unsafe.Pointer
	nameOffset, _ int32
}

// flagExtraStar is abi.TFlagExtraStar: the stored type name has a "*" prefix that is not
// printed.
const flagExtraStar = 1 << 1

// renamePointerType updates the name of *t after [reflectx.SetTypeName] has renamed t.
func renamePointerType(t reflect.Type) {
	pointer := (*typeHeader)(getTypeWord(reflect.PointerTo(t)))
	boxed := any(t)
	pointer.nameOffset = (*typeHeader)(asEface(&boxed).data).nameOffset
	pointer.flags &^= flagExtraStar
}

// A fieldEntry mirrors the runtime's abi.StructField.
type fieldEntry struct {
	name   *fieldName
	typ    unsafe.Pointer
	offset uintptr
}

// A fieldName mirrors the first byte of the runtime's abi.Name.
type fieldName struct{ flags byte }

const flagEmbedded = 1 << 3

// A structHeader mirrors the runtime's abi.StructType.
type structHeader struct {
	_      typeHeader
	_      unsafe.Pointer
	fields []fieldEntry
}

func getFieldTable(t reflect.Type) *[]fieldEntry { return &(*structHeader)(getTypeWord(t)).fields }

// clearInterfaceCache empties reflectx's cache of interface types. Its key is the type's
// string, so distinct interfaces with equal strings collide.
func clearInterfaceCache(in *ixgo.Interp) {
	getUnexportedField(getUnexportedField(in, "rctx").Interface(), "interfceLookupCache").Clear()
}

// A methodEntry mirrors the runtime's abi.Method.
type methodEntry struct{ name, signature, interfaceEntryPoint, _ int32 }

//go:linkname getMethodTable github.com/goplus/reflectx.rtypeMethods
func getMethodTable(typ unsafe.Pointer) []methodEntry

// getClosure returns the interpreter's closure record for f, or nil if f is a compiled
// function.
//
//go:linkname getClosure github.com/goplus/ixgo.(*interpExt).getMakeFuncVal
func getClosure(_ *struct{}, f any) *ixgo.DirectFuncVal
