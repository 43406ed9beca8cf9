package gotest

import (
	"fmt"
	"strings"
	"testing"
)

// tracelessReporter prints testify's failure message without the "Error Trace" section, which would
// refer to this package and not to the student's code.
type tracelessReporter struct{ t *testing.T }

func (b tracelessReporter) Errorf(format string, args ...any) {
	_, message, _ := strings.Cut(fmt.Sprintf(format, args...), "\tError:      \t")
	fmt.Fprint(b.t.Output(), strings.ReplaceAll(message, "\t            \t", ""))
	b.t.Fail()
}
