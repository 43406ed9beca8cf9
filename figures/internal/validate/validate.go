// Package validate checks the arguments of package figures. It reports errors by panicking, because figure
// methods are chained and the kernel displays a panic below the cell.
package validate

import (
	"fmt"
	"math"

	"example.com/broadphase/figures/internal/textfmt"
)

// Panicf panics with a formatted error that describes an invalid argument.
func Panicf(format string, args ...any) { panic(fmt.Errorf("figures: "+format, args...)) }

// PanicOnError panics with err, unless err is nil.
func PanicOnError(err error) {
	if err != nil {
		Panicf("%w", err)
	}
}

// CheckIndex panics unless 0 <= index < count. itemName names the indexed item in the message.
func CheckIndex(itemName string, index, count int) {
	if index < 0 || index >= count {
		Panicf("%s index must be >= 0 and < %d, got %d", itemName, count, index)
	}
}

// CheckLimit panics if count exceeds limit. itemsName names the counted items in the message.
func CheckLimit(itemsName string, count, limit int) {
	if count > limit {
		Panicf("too many %s: got %s, and the limit is %s, so draw a smaller example", itemsName, textfmt.FormatInt(count), textfmt.FormatInt(limit))
	}
}

// CheckFinite panics if any of values is NaN or has a magnitude above 1e150.
func CheckFinite(values ...float64) {
	for _, v := range values {
		if !(math.Abs(v) <= 1e150) {
			Panicf("cannot draw the number %v: look for a division by zero or an overflow", v)
		}
	}
}
