package steptrace

import (
	"cmp"
	"container/list"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unsafe"
)

// The limits of one step's snapshot.
const (
	maxElements      = 64  // of one slice, array or map
	maxMapLength     = 512 // of a map whose keys are sorted and shown
	maxNesting       = 8   // of values inside one variable or object
	maxTextLength    = 200 // in runes
	maxValuesPerRoot = 600 // inside one variable or object
	maxObjects       = 64
)

// notRecorded is the text of a value that is beyond a limit.
const notRecorded = "…"

// A snapshotter copies live values into a valueTable.
type snapshotter struct {
	*valueTable
	isOpaque     func(reflect.Type) bool
	types        map[reflect.Type]*typeInfo
	objectIDs    map[objectKey]ObjectID
	idByName     map[string]ObjectID // the first object whose String method returned each name
	copiedCount  int                 // the values copied since the run began
	rootLimit    int                 // the copiedCount at which the current variable or object is truncated
	isConcurrent bool                // another goroutine is running, so iterating over a map could be fatal

	objects map[ObjectID]ValueID // of the current step
	queue   []queuedObject       // the objects of the current step in breadth-first order
}

// An objectKey includes the type, because a struct and its first field share an address.
// It keeps the object alive, so that the address is not reused.
type objectKey struct {
	address unsafe.Pointer
	typ     reflect.Type
}

type queuedObject struct {
	id      ObjectID
	name    string
	content reflect.Value
}

// typeInfo caches what the snapshotter needs to know about a type.
type typeInfo struct {
	name        string
	fieldNames  []string
	isOpaque    bool
	isError     bool
	hasString   bool
	namesTarget bool               // a pointer type whose String method names its target
	idByContent map[string]ValueID // by memory content; nil unless the type is pointer-free
}

const referencePathPrefix = "example.com/broadphase/reference/"

var qualifierPattern = regexp.MustCompile(`[\w./-]+\.`)

func (s *snapshotter) getTypeInfo(typ reflect.Type) *typeInfo {
	if info := s.types[typ]; info != nil {
		return info
	}
	info := &typeInfo{name: qualifierPattern.ReplaceAllString(typ.String(), "")}
	info.isOpaque = isLibraryStruct(typ) || s.isOpaque != nil && s.isOpaque(typ)
	info.isError = typ.Kind() == reflect.Pointer && isLibraryStruct(typ.Elem()) && typ.Implements(reflect.TypeFor[error]())
	// Only the reference's String methods are known to follow no pointer, and so to end on a cycle.
	info.namesTarget = typ.Kind() == reflect.Pointer && typ.Elem().Kind() == reflect.Struct &&
		strings.HasPrefix(typ.Elem().PkgPath(), referencePathPrefix) && typ.Implements(reflect.TypeFor[fmt.Stringer]()) &&
		!typ.Elem().Implements(reflect.TypeFor[fmt.Stringer]())
	if isPointerFree(typ) {
		// A String method is called only on a value without pointers, where it cannot
		// follow a cycle or a half-built link.
		info.hasString = typ.Implements(reflect.TypeFor[fmt.Stringer]())
		info.idByContent = map[string]ValueID{}
	}
	if typ.Kind() == reflect.Struct {
		for field := range typ.Fields() {
			info.fieldNames = append(info.fieldNames, field.Name)
		}
	}
	s.types[typ] = info
	return info
}

// isLibraryStruct reports whether typ is a struct, such as sync.Mutex, whose fields are
// internals of the standard library.
func isLibraryStruct(typ reflect.Type) bool {
	root, _, _ := strings.Cut(typ.PkgPath(), "/")
	return typ.Kind() == reflect.Struct && slices.Contains(libraryRoots, root)
}

var libraryRoots = []string{
	"bufio", "bytes", "context", "errors", "fmt", "internal", "io", "log", "math", "os",
	"reflect", "regexp", "runtime", "strconv", "strings", "sync", "testing", "time",
}

func isPointerFree(typ reflect.Type) bool {
	switch typ.Kind() {
	case reflect.Array:
		return isPointerFree(typ.Elem())
	case reflect.Struct:
		for field := range typ.Fields() {
			if !isPointerFree(field.Type) {
				return false
			}
		}
		return true
	}
	return typ.Kind() <= reflect.Complex128
}

// copyVariables returns a StructValue of the variables at addresses.
func (s *snapshotter) copyVariables(names []string, addresses []any) ValueID {
	children := make([]ValueID, len(addresses))
	for index, address := range addresses {
		children[index] = s.copyRoot(reflect.ValueOf(address).Elem())
	}
	return s.internValue(Value{Kind: StructValue, Names: names, Children: children})
}

// copyObjects copies the objects that are reachable from the variables copied since the
// previous call, nearest first.
func (s *snapshotter) copyObjects() map[ObjectID]ValueID {
	for index := 0; index < len(s.queue); index++ {
		object := s.queue[index]
		id := s.copyRoot(object.content)
		if content := s.values[id]; content.Kind != TextValue && content.Kind != PointerValue {
			content.Text = object.name
			id = s.internValue(content)
		}
		s.objects[object.id] = id
	}
	objects := s.objects
	s.objects, s.queue = make(map[ObjectID]ValueID, len(objects)), s.queue[:0]
	return objects
}

// copyRoot copies a variable or an object. Reading a value that another goroutine is
// writing can panic.
func (s *snapshotter) copyRoot(value reflect.Value) (id ValueID) {
	defer func() {
		if recover() != nil {
			id = s.internText(notRecorded)
		}
	}()
	s.rootLimit = s.copiedCount + maxValuesPerRoot
	return s.copyValue(value, 0)
}

// copyValue copies value, which must be addressable.
func (s *snapshotter) copyValue(value reflect.Value, nesting int) ValueID {
	s.copiedCount++
	info := s.getTypeInfo(value.Type())
	if info.idByContent == nil || value.Type().Size() > 256 {
		return s.copyUncached(value, info, nesting)
	}
	content := unsafe.Slice((*byte)(value.Addr().UnsafePointer()), value.Type().Size())
	id, exists := info.idByContent[string(content)]
	if !exists {
		// The cached copy must be complete, and must not depend on the current limits.
		key, remaining := string(content), s.rootLimit-s.copiedCount
		s.rootLimit = s.copiedCount + maxValuesPerRoot
		id = s.copyUncached(value, info, 0)
		s.rootLimit = s.copiedCount + remaining
		info.idByContent[key] = id
	}
	return id
}

func (s *snapshotter) copyUncached(value reflect.Value, info *typeInfo, nesting int) ValueID {
	if !value.CanInterface() { // an unexported field
		value = reflect.NewAt(value.Type(), value.Addr().UnsafePointer()).Elem()
	}
	if info.hasString || info.isError {
		return s.internText(truncateText(fmt.Sprint(value.Interface())))
	}
	if text, isScalar := formatScalar(value); isScalar {
		return s.internText(text)
	}
	kind := value.Kind()
	switch {
	case kind != reflect.Struct && kind != reflect.Array && value.IsNil():
		return s.internText("nil")
	case kind == reflect.Func:
		return s.internText("func")
	case kind == reflect.Chan:
		return s.internText(fmt.Sprintf("%s (%d buffered)", info.name, value.Len()))
	case info.isOpaque || kind == reflect.UnsafePointer || kind == reflect.Pointer && s.getTypeInfo(value.Type().Elem()).isOpaque:
		return s.internText(info.name)
	case kind == reflect.Pointer:
		object, name := s.enqueueObject(value, info)
		return s.internValue(Value{Kind: PointerValue, Type: info.name, Text: name, Object: object})
	case nesting > maxNesting || s.copiedCount > s.rootLimit:
		return s.internText(notRecorded)
	case kind == reflect.Interface:
		return s.copyValue(makeAddressable(value.Elem()), nesting+1)
	case kind == reflect.Map:
		return s.copyMap(value, info, nesting)
	case kind == reflect.Struct:
		if exported, isList := exportListFields(value); isList {
			copied := s.values[s.copyValue(makeAddressable(reflect.ValueOf(exported)), nesting)]
			copied.Type = info.name
			return s.internValue(copied)
		}
		children := make([]ValueID, len(info.fieldNames))
		for index := range children {
			children[index] = s.copyValue(value.Field(index), nesting+1)
		}
		return s.internValue(Value{Kind: StructValue, Type: info.name, Names: info.fieldNames, Children: children})
	}
	children := make([]ValueID, 0, min(value.Len(), maxElements))
	for index := 0; index < cap(children) && s.copiedCount <= s.rootLimit; index++ {
		children = append(children, s.copyValue(value.Index(index), nesting+1))
	}
	return s.internValue(Value{Kind: ListValue, Type: info.name, Length: value.Len(), Children: children})
}

// exportListFields returns a [list.List] or a [list.Element] as its methods present it, without
// the sentinel and the pointers to the owning list. It reports whether value is one of those.
func exportListFields(value reflect.Value) (exported any, isList bool) {
	switch v := value.Addr().Interface().(type) {
	case *list.List:
		return struct {
			Len         int
			Front, Back *list.Element
		}{v.Len(), v.Front(), v.Back()}, true
	case *list.Element:
		return struct {
			Value      any
			Next, Prev *list.Element
		}{v.Value, v.Next(), v.Prev()}, true
	}
	return nil, false
}

// enqueueObject schedules the target of pointer for copying, and returns its id and its name.
func (s *snapshotter) enqueueObject(pointer reflect.Value, info *typeInfo) (ObjectID, string) {
	key := objectKey{pointer.UnsafePointer(), pointer.Type().Elem()}
	id, exists := s.objectIDs[key]
	if !exists {
		id = ObjectID(len(s.objectIDs) + 1)
		s.objectIDs[key] = id
	}
	name := s.formatObjectName(pointer, info, id)
	if _, isQueued := s.objects[id]; !isQueued && len(s.queue) < maxObjects {
		s.objects[id] = 0
		s.queue = append(s.queue, queuedObject{id, name, pointer.Elem()})
	}
	return id, name
}

// formatObjectName returns a name that no other object has: the result of pointer's String
// method, such as "A", or else the target's type and id, such as "listNode@2".
func (s *snapshotter) formatObjectName(pointer reflect.Value, info *typeInfo, id ObjectID) string {
	name := strings.TrimPrefix(info.name, "*")
	if info.namesTarget {
		name = fmt.Sprint(pointer.Interface())
		if s.idByName == nil {
			s.idByName = map[string]ObjectID{}
		}
		if s.idByName[name] = cmp.Or(s.idByName[name], id); s.idByName[name] == id {
			return name
		}
	} else if strings.Contains(name, "struct {") { // an anonymous type, or one that a cell declares
		name = "struct"
	}
	return name + "@" + strconv.Itoa(int(id))
}

func (s *snapshotter) copyMap(value reflect.Value, info *typeInfo, nesting int) ValueID {
	if s.isConcurrent {
		return s.internText("map (not read while other goroutines run)")
	}
	result := Value{Kind: MapValue, Type: info.name, Length: value.Len()}
	if value.Len() > maxMapLength {
		return s.internValue(result)
	}
	type entry struct {
		name    string
		number  float64 // the key, if it is numeric
		element reflect.Value
	}
	entries := make([]entry, 0, value.Len())
	remaining := s.rootLimit - s.copiedCount
	for key, element := range value.Seq2() {
		s.rootLimit = s.copiedCount + maxValuesPerRoot
		id := s.copyValue(makeAddressable(key), nesting+1)
		next := entry{name: formatValue(s.values, id), element: element}
		if key.CanInt() || key.CanUint() || key.CanFloat() {
			next.number = key.Convert(reflect.TypeFor[float64]()).Float()
		}
		entries = append(entries, next)
	}
	s.rootLimit = s.copiedCount + remaining
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Or(cmp.Compare(a.number, b.number), cmp.Compare(a.name, b.name)) })
	for _, next := range entries[:min(len(entries), maxElements)] {
		result.Names = append(result.Names, next.name)
		result.Children = append(result.Children, s.copyValue(makeAddressable(next.element), nesting+1))
	}
	return s.internValue(result)
}

func makeAddressable(value reflect.Value) reflect.Value {
	variable := reflect.New(value.Type()).Elem()
	variable.Set(value)
	return variable
}

// formatScalar formats a boolean, a number or a string, and reports whether value is one.
func formatScalar(value reflect.Value) (string, bool) {
	switch {
	case value.CanInt():
		return strconv.FormatInt(value.Int(), 10), true
	case value.CanUint():
		return strconv.FormatUint(value.Uint(), 10), true
	case value.CanFloat():
		return strconv.FormatFloat(value.Float(), 'g', -1, value.Type().Bits()), true
	case value.CanComplex():
		return strconv.FormatComplex(value.Complex(), 'g', -1, value.Type().Bits()), true
	case value.Kind() == reflect.Bool:
		return strconv.FormatBool(value.Bool()), true
	case value.Kind() == reflect.String:
		return strconv.Quote(truncateText(value.String())), true
	}
	return "", false
}

func truncateText(text string) string {
	runeCount := 0
	for offset := range text {
		if runeCount == maxTextLength {
			return text[:offset] + notRecorded
		}
		runeCount++
	}
	return text
}
