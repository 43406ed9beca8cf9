package cli

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/testkit/coursetest"
)

func TestTermAppliesFlagsOrRejectsThem(t *testing.T) {
	formatResults := func(title string, total int) string {
		return fmt.Sprintf(`{"format":1,"title":%q,"max":10,"students":[{"student":"Al","total":%d}]}`, title, total)
	}
	t.Chdir(coursetest.Files{
		"a/results.json":    formatResults("A", 10),
		"b/results.json":    formatResults("B", 5),
		"c/results.json":    formatResults("C", 4),
		"x/a/results.json":  formatResults("D", 2),
		"copy/results.json": formatResults("A", 9),
		"excused.csv":       "Student;Assignment;Alias;Excused\nal;B;;Yes\n",
	}.Write(t, t.TempDir()))
	for arguments, expected := range map[string]string{
		"a b c":                                  "Al,,63.33,100.00,50.00,40.00,\n",
		"a b c --drop 1":                         "Al,,75.00,100.00,50.00,40.00,c: dropped.\n",
		"a b c --drop 1 --weight ./b/=10":        "Al,,70.00,100.00,50.00,40.00,b: dropped.\n",
		"a b c --drop 1 --never-drop C":          "Al,,70.00,100.00,50.00,40.00,b: dropped.\n",
		"a b c --drop 2 --overrides excused.csv": "Al,,100.00,100.00,EX,40.00,b: excused. c: dropped.\n",
		"a x/a":                                  "student,id,total,a,x/a,notes\n",
		"a b ./a/":                               `"a" and "./a/" are the same directory`,
		"a copy":                                 `both contain "A"`,
		"a x":                                    `"x" has no results.json`,
		"a b --drop 2":                           "--drop must be from 0 to 1",
		"a b --weight 2":                         "--weight must be GRADED=NUMBER",
		"a b --weight a=NaN":                     "--weight must be GRADED=NUMBER",
		"a b --weight c=2":                       `"c" matches 0 assignments`,
		"a b --weight a=2 --weight A=3":          `--weight is given twice for "a"`,
		"a b --overrides a/results.json":         "needs the header student,assignment,alias,excused",
	} {
		var output strings.Builder
		if Main(strings.Fields("term --out out "+arguments), &output, &output) != 0 {
			assert.Contains(t, output.String(), expected, arguments)
			continue
		}
		csvText, err := os.ReadFile("out/term.csv")
		require.NoError(t, err)
		assert.Contains(t, string(csvText), expected, arguments)
	}
}
