// Package deterministic iterates over maps in a pseudo-random order that is the same in every run. The
// grader rewrites answers to use it, so that an answer that depends on map iteration order gets a
// reproducible score.
package deterministic

import (
	"cmp"
	"iter"
	"math"
	"reflect"
	"slices"
)

// All replaces maps.All and range loops over m. It yields the entries in order of key hash, and skips
// keys that are deleted or added during the iteration, as the Go specification allows.
func All[M ~map[K]V, K comparable, V any](m M) iter.Seq2[K, V] {
	type entry struct {
		hash  uint64
		key   K
		value V
	}
	return func(yield func(K, V) bool) {
		entries := make([]entry, 0, len(m))
		key := new(K)
		keyValue := reflect.ValueOf(key).Elem()
		for k, v := range m {
			*key = k
			entries = append(entries, entry{hashValue(0, keyValue, 1), k, v})
		}
		slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.hash, b.hash) })
		for _, e := range entries {
			value, present := m[e.key]
			if same := e.key; same != e.key { // a NaN key, which no lookup finds
				value, present = e.value, len(m) > 0
			}
			if present && !yield(e.key, value) {
				return
			}
		}
	}
}

// Keys replaces maps.Keys.
func Keys[M ~map[K]V, K comparable, V any](m M) iter.Seq[K] {
	return func(yield func(K) bool) { All(m)(func(k K, _ V) bool { return yield(k) }) }
}

// Values replaces maps.Values.
func Values[M ~map[K]V, K comparable, V any](m M) iter.Seq[V] {
	return func(yield func(V) bool) { All(m)(func(_ K, v V) bool { return yield(v) }) }
}

// hashValue combines v into the hash h. Addresses differ between runs, so it hashes the target of a
// pointer, following at most maxDepth pointers.
func hashValue(h uint64, v reflect.Value, maxDepth int) uint64 {
	switch kind := v.Kind(); {
	case v.CanInt():
		return mixHash(h, uint64(v.Int()))
	case v.CanUint():
		return mixHash(h, v.Uint())
	case v.CanFloat():
		return mixHash(h, math.Float64bits(v.Float()))
	case v.CanComplex():
		return mixHash(mixHash(h, math.Float64bits(real(v.Complex()))), math.Float64bits(imag(v.Complex())))
	case kind == reflect.Bool && v.Bool():
		return mixHash(h, 1)
	case kind == reflect.String:
		for _, b := range []byte(v.String()) {
			h = mixHash(h, uint64(b))
		}
	case kind == reflect.Array:
		for i := range v.Len() {
			h = hashValue(h, v.Index(i), maxDepth)
		}
	case kind == reflect.Struct:
		for i := range v.NumField() {
			h = hashValue(h, v.Field(i), maxDepth)
		}
	case kind == reflect.Interface:
		return hashValue(h, v.Elem(), maxDepth)
	case kind == reflect.Pointer && maxDepth > 0:
		return hashValue(h, v.Elem(), maxDepth-1)
	}
	return mixHash(h, 0)
}

func mixHash(h, x uint64) uint64 {
	const goldenRatio = 0x9e3779b97f4a7c15
	h = (h ^ x + 1) * goldenRatio
	return (h ^ h>>32) * goldenRatio
}
