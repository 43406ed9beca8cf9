package vm

// These instructions access memory directly instead of through reflect, which dominates
// ixgo's run time in a loop over boxes. Their panic messages match the runtime's.

import (
	"fmt"
	"reflect"
	"unsafe"

	"golang.org/x/tools/go/ssa"
)

// readAs reads the register v as a T. Its dynamic type must have the memory layout of T,
// and must not be a pointer.
func readAs[T any](v *any) T { return *(*T)(asEface(v).data) }

// readPointer returns the pointer in a register, and panics if the pointer is nil.
func readPointer(fr *frame, register int) unsafe.Pointer {
	p := asEface(&fr.registers[register]).data
	if p == nil {
		raiseRuntimeError(fr, errNilDereference)
	}
	return p
}

func (p patcher) patchFieldAddr(in *ssa.FieldAddr) instruction {
	r, x, typ := p.getRegister(in), p.getRegister(in.X), getTypeWord(p.toReflectType(in.Type()))
	offset := p.toReflectType(in.X.Type()).Elem().Field(in.Field).Offset
	return func(fr *frame) { *asEface(&fr.registers[r]) = eface{typ, unsafe.Add(readPointer(fr, x), offset)} }
}

// patchIndexAddr computes an element's address directly for int and int32 indices. Other
// index types, and failed bounds checks, use ixgo's instruction.
func (p patcher) patchIndexAddr(in *ssa.IndexAddr, original instruction) instruction {
	r, x, i := p.getRegister(in), p.getRegister(in.X), p.getRegister(in.Index)
	pointer, container := p.toReflectType(in.Type()), p.toReflectType(in.X.Type())
	typ, size, kind := getTypeWord(pointer), pointer.Elem().Size(), p.toReflectType(in.Index.Type()).Kind()
	if kind != reflect.Int && kind != reflect.Int32 {
		return nil
	}
	isArray, arrayLength := container.Kind() == reflect.Pointer, 0
	if isArray {
		arrayLength = container.Elem().Len()
	}
	return func(fr *frame) {
		var index int
		if kind == reflect.Int {
			index = readAs[int](&fr.registers[i])
		} else {
			index = int(readAs[int32](&fr.registers[i]))
		}
		base, length := asEface(&fr.registers[x]).data, arrayLength
		if !isArray {
			slice := *(*[]byte)(base)
			base, length = unsafe.Pointer(unsafe.SliceData(slice)), len(slice)
		}
		if uint(index) >= uint(length) || base == nil {
			original(fr)
			return
		}
		*asEface(&fr.registers[r]) = eface{typ, unsafe.Add(base, uintptr(index)*size)}
	}
}

func (p patcher) patchLoad(in *ssa.UnOp, original instruction) instruction {
	r, x, t := p.getRegister(in), p.getRegister(in.X), p.toReflectType(in.Type())
	typ := getTypeWord(t)
	switch t.Kind() {
	case reflect.Int32, reflect.Uint32, reflect.Float32:
		return makeLoad[uint32](r, x, typ)
	case reflect.Int64, reflect.Uint64, reflect.Float64:
		return makeLoad[uint64](r, x, typ)
	case reflect.Int:
		return makeLoad[int](r, x, typ)
	case reflect.Bool, reflect.Uint8:
		return makeLoad[uint8](r, x, typ)
	case reflect.Slice:
		return makeLoad[[]byte](r, x, typ)
	case reflect.Pointer:
		return makeLoad[unsafe.Pointer](r, x, typ)
	}
	return original
}

func makeLoad[T any](r, x int, typ unsafe.Pointer) instruction {
	return func(fr *frame) { fr.registers[r] = reinterpretAs(*(*T)(readPointer(fr, x)), typ) }
}

func (p patcher) patchStore(in *ssa.Store, original instruction) instruction {
	to, x := p.getRegister(in.Addr), p.getRegister(in.Val)
	switch p.toReflectType(in.Addr.Type()).Elem().Kind() {
	case reflect.Int32, reflect.Uint32, reflect.Float32:
		return makeStore[uint32](to, x)
	case reflect.Int64, reflect.Uint64, reflect.Float64:
		return makeStore[uint64](to, x)
	case reflect.Int:
		return makeStore[int](to, x)
	}
	return addNilCheck(to, original)
}

func addNilCheck(pointer int, original instruction) instruction {
	return func(fr *frame) {
		readPointer(fr, pointer)
		original(fr)
	}
}

func makeStore[T any](to, x int) instruction {
	return func(fr *frame) { *(*T)(readPointer(fr, to)) = readAs[T](&fr.registers[x]) }
}

// maxAllocationBytes is the size above which make and new panic, because a failed
// allocation would terminate the process.
const maxAllocationBytes = 16 << 30

// addressSpaceBytes is the size above which the runtime's makeslice panics.
const addressSpaceBytes = 1 << 48

func newOutOfMemoryError(size float64) runtimeError {
	return runtimeError(fmt.Sprintf("out of memory: this allocation needs %.0f GB", size/1e9))
}

func (p patcher) patchMakeSlice(in *ssa.MakeSlice, original instruction) instruction {
	length, capacity := p.getRegister(in.Len), p.getRegister(in.Cap)
	size := float64(p.toReflectType(in.Type()).Elem().Size())
	toFloat := func(v any) float64 { return reflect.ValueOf(v).Convert(reflect.TypeFor[float64]()).Float() }
	return func(fr *frame) {
		switch n, c := toFloat(fr.registers[length]), toFloat(fr.registers[capacity]); {
		case n < 0 || n*size > addressSpaceBytes:
			raiseRuntimeError(fr, "runtime error: makeslice: len out of range")
		case n > c || c*size > addressSpaceBytes:
			raiseRuntimeError(fr, "runtime error: makeslice: cap out of range")
		case c*size > maxAllocationBytes:
			raiseRuntimeError(fr, newOutOfMemoryError(c*size))
		}
		original(fr)
	}
}
