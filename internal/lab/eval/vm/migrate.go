package vm

import (
	"reflect"
	"unsafe"
)

// A valueMigrator traverses an object graph, and upgrades the dynamic type of each
// interface value to the newest version of that type.
type valueMigrator struct {
	typeMigrations
	visited               map[visitKey]bool
	mayHoldInterfaceCache map[reflect.Type]bool // memoizes mayHoldInterface
}

type visitKey struct {
	address unsafe.Pointer
	length  int
	typ     reflect.Type
}

func (m valueMigrator) migrateValue(v reflect.Value) {
	if !m.mayHoldInterface(v.Type()) {
		return
	}
	switch v.Kind() {
	case reflect.Pointer:
		if m.markVisited(v, 0) {
			m.migrateValue(v.Elem())
		}
	case reflect.Slice, reflect.Array:
		if v.Kind() == reflect.Array || m.markVisited(v, v.Len()) {
			for i := range v.Len() {
				m.migrateValue(v.Index(i))
			}
		}
	case reflect.Struct:
		for i := range v.NumField() {
			m.migrateValue(makeSettable(v.Field(i)))
		}
	case reflect.Map:
		if m.markVisited(v, 0) {
			m.migrateMap(v)
		}
	case reflect.Func:
		if c := getClosure(nil, v.Interface()); c != nil {
			// Captured variables keep the static types that the closure was compiled with.
			if captured := getUnexportedField(c, "env"); m.markVisited(captured, -1) {
				for _, variable := range captured.Interface().([]any) {
					if variable != nil {
						m.migrateCopy(reflect.ValueOf(variable))
					}
				}
			}
		}
	case reflect.Interface:
		if v.IsNil() || !m.mayHoldInterface(v.Elem().Type()) && m.resolveType(v.Elem().Type()) == v.Elem().Type() {
			return
		}
		dynamicValue, changed := m.migrateCopy(v.Elem())
		if newest := m.resolveType(dynamicValue.Type()); changed || newest != dynamicValue.Type() {
			// The interface type of v may also have a newer version.
			if interfaceType := m.resolveType(v.Type()); newest.Implements(interfaceType) {
				reflect.NewAt(interfaceType, v.Addr().UnsafePointer()).Elem().Set(reflect.NewAt(newest, dynamicValue.Addr().UnsafePointer()).Elem())
			}
		}
	}
}

func (m valueMigrator) migrateMap(mapValue reflect.Value) {
	var keys, newKeys, values []reflect.Value
	for k, v := range mapValue.Seq2() {
		key, keyChanged := m.migrateCopy(k)
		value, valueChanged := m.migrateCopy(v)
		if keyChanged || valueChanged {
			keys, newKeys, values = append(keys, k), append(newKeys, key), append(values, value)
		}
	}
	for i := range keys {
		mapValue.SetMapIndex(keys[i], reflect.Value{})
		mapValue.SetMapIndex(newKeys[i], values[i])
	}
}

// migrateCopy migrates an addressable copy of v, and reports whether the bytes of the copy
// changed.
func (m valueMigrator) migrateCopy(v reflect.Value) (c reflect.Value, changed bool) {
	c = reflect.New(v.Type()).Elem()
	c.Set(v)
	bytes := unsafe.Slice((*byte)(c.Addr().UnsafePointer()), v.Type().Size())
	before := string(bytes)
	m.migrateValue(c)
	return c, string(bytes) != before
}

func (m valueMigrator) markVisited(v reflect.Value, length int) bool {
	key := visitKey{v.UnsafePointer(), length, v.Type()}
	seen := m.visited[key]
	m.visited[key] = true
	return !seen && !v.IsNil()
}

func (m valueMigrator) mayHoldInterface(t reflect.Type) bool {
	result, isCached := m.mayHoldInterfaceCache[t]
	if isCached {
		return result
	}
	m.mayHoldInterfaceCache[t] = true // assumed for a recursive type
	switch t.Kind() {
	case reflect.Interface, reflect.Func:
		result = true
	case reflect.Map:
		result = m.mayHoldInterface(t.Key()) || m.mayHoldInterface(t.Elem())
	case reflect.Pointer, reflect.Slice, reflect.Array:
		result = m.mayHoldInterface(t.Elem())
	case reflect.Struct:
		for f := range t.Fields() {
			result = result || m.mayHoldInterface(f.Type)
		}
	}
	m.mayHoldInterfaceCache[t] = result && !concurrentPackages[t.PkgPath()]
	return m.mayHoldInterfaceCache[t]
}

// concurrentPackages lists the packages whose values other goroutines or the runtime may
// modify at any time. The migration skips them.
var concurrentPackages = map[string]bool{"context": true, "net": true, "net/http": true, "os": true, "reflect": true, "sync": true, "time": true}
