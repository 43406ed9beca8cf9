package report

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/broadphase/internal/harness"
)

func TestRemoveActualResultOmitsStubRows(t *testing.T) {
	for labels, expected := range map[string]string{
		"keys,got,want":              "keys,want",
		"before,after,want,count":    "before,want",
		"list: got,want":             "",
		"keys,got,expected":          "keys,expected",
		"keys,actual,expected order": "keys,expected order",
		"got,want":                   "",
		"calls of each":              "",
	} {
		var p harness.Picture
		for label := range strings.SplitSeq(labels, ",") {
			p.Rows = append(p.Rows, harness.Row{Label: label})
		}
		var retained []string
		for _, row := range removeActualResult(p).Rows {
			retained = append(retained, row.Label)
		}
		assert.Equal(t, expected, strings.Join(retained, ","), labels)
	}
}
