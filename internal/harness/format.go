package harness

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// maxListLength is the length above which a message abbreviates a slice.
const maxListLength = 40

// Brief returns a slice longer than maxListLength as text with its middle elided, and any other
// value unchanged. [T.Call] and [T.Failf] apply it to their arguments.
func Brief(value any) any {
	const itemsPerEnd = 6
	list := reflect.ValueOf(value)
	if _, isStringer := value.(fmt.Stringer); isStringer || list.Kind() != reflect.Slice || list.Len() <= maxListLength {
		return value
	}
	head, tail := fmt.Sprint(list.Slice(0, itemsPerEnd)), fmt.Sprint(list.Slice(list.Len()-itemsPerEnd, list.Len()))
	return verbatimText(fmt.Sprintf("%s … %d more … %s", strings.TrimSuffix(head, "]"), list.Len()-2*itemsPerEnd, strings.TrimPrefix(tail, "[")))
}

// verbatimText is a fmt.Formatter that ignores the verb, which was chosen for the original slice.
type verbatimText string

func (s verbatimText) Format(f fmt.State, _ rune) { _, _ = f.Write([]byte(s)) }

// formatMessage is fmt.Sprintf with [Brief] applied to each of args.
func formatMessage(format string, args ...any) string {
	args = slices.Clone(args)
	for i, arg := range args {
		args[i] = Brief(arg)
	}
	return fmt.Sprintf(format, args...)
}
