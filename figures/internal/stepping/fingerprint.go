package stepping

import (
	"hash/maphash"
	"math"
	"reflect"
	"unsafe"
)

// maxHashedValues bounds the cost of one [Fingerprint].
const maxHashedValues = 20_000

var hashSeed = maphash.MakeSeed()

// A Fingerprint is a deep hash of live values, which detects whether they have changed between two steps.
type Fingerprint struct {
	sum        uint64
	valueCount int
	visited    map[visitedPointer]bool
}

type visitedPointer struct {
	address unsafe.Pointer
	typ     reflect.Type
}

// Equals reports whether f and other hashed equal values. It is false if either has too many values to hash.
func (f *Fingerprint) Equals(other *Fingerprint) bool {
	return other != nil && f.sum == other.sum && max(f.valueCount, other.valueCount) <= maxHashedValues
}

// AddNumber adds number to the hash.
func (f *Fingerprint) AddNumber(number uint64) {
	f.sum = maphash.Comparable(hashSeed, [2]uint64{f.sum, number})
}

// AddText adds text to the hash.
func (f *Fingerprint) AddText(text string) { f.AddNumber(maphash.String(hashSeed, text)) }

// AddValue adds value, and everything that is reachable from it, to the hash.
func (f *Fingerprint) AddValue(value reflect.Value) {
	if f.valueCount++; f.valueCount > maxHashedValues {
		return
	}
	switch kind := value.Kind(); {
	case value.CanInt():
		f.AddNumber(uint64(value.Int()))
	case value.CanUint():
		f.AddNumber(value.Uint())
	case value.CanFloat():
		f.AddNumber(math.Float64bits(value.Float()))
	case kind == reflect.String:
		f.AddText(value.String())
	case kind == reflect.Bool && value.Bool():
		f.AddNumber(1)
	case kind == reflect.Interface:
		f.AddValue(value.Elem())
	case kind == reflect.Pointer:
		f.addPointer(value)
	case kind == reflect.Map:
		f.addMap(value)
	case kind == reflect.Struct:
		for index := range value.NumField() {
			f.AddValue(value.Field(index))
		}
	case kind == reflect.Slice, kind == reflect.Array:
		f.AddNumber(uint64(value.Len()))
		for index := range min(value.Len(), maxHashedValues-f.valueCount+1) {
			f.AddValue(value.Index(index))
		}
	default:
		f.AddNumber(0)
	}
}

func (f *Fingerprint) addPointer(pointer reflect.Value) {
	f.AddNumber(uint64(pointer.Pointer()))
	if key := (visitedPointer{pointer.UnsafePointer(), pointer.Type()}); !f.visited[key] {
		if f.visited == nil {
			f.visited = map[visitedPointer]bool{}
		}
		f.visited[key] = true
		f.AddValue(pointer.Elem())
	}
}

// addMap adds the sum of the entries' hashes, which does not depend on the order of iteration.
func (f *Fingerprint) addMap(value reflect.Value) {
	before, total := f.sum, uint64(0)
	for entry := value.MapRange(); f.valueCount <= maxHashedValues && entry.Next(); {
		f.sum = 0
		f.AddValue(entry.Key())
		f.AddValue(entry.Value())
		total += f.sum
	}
	f.sum = before
	f.AddNumber(total)
}
