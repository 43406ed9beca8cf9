package cell

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/testkit/coursetest"
)

func TestGetSkipNoticeReportsUnassignedImports(t *testing.T) {
	const assigned, unassigned = `"example.com/broadphase/exercises/01-boxes/overlap"`, `"example.com/broadphase/exercises/01-boxes/all-pairs"`
	fullCourse := course.Course{Root: t.TempDir()}
	releasedCourse := course.Course{Root: coursetest.Files{course.ManifestFile: "{}", "exercises/01-boxes/overlap/overlap.go": ""}.Write(t, t.TempDir())}
	for code, skipped := range map[string]bool{
		"import " + assigned:                                      false,
		"import " + unassigned:                                    true,
		"import mine " + unassigned:                               true,
		"import (\n\t" + assigned + "\n\t" + unassigned + "\n)":   true,
		`figures.Source("exercises/01-boxes/overlap/cases.rows")`: false,
		`figures.Source("exercises/01-boxes/bound/cases.rows")`:   true,
		"// import " + unassigned:                                 false,
		"fmt.Println(" + unassigned + ")":                         false,
	} {
		assert.Equal(t, skipped, GetSkipNotice(releasedCourse, code) != "", code)
		assert.Empty(t, GetSkipNotice(fullCourse, code), code)
	}
}
