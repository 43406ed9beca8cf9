package cell

import (
	"fmt"
	"os"
	"regexp"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/ipynb"
)

var listingPattern = regexp.MustCompile(`figures\.Source\("(exercises/[\w-]+/[\w-]+)/`)

// GetSkipNotice returns the message to show instead of executing code, if code imports or lists an exercise
// that the instructor has not assigned, and otherwise "". Skipping is not an error, so that Run
// All continues, and the cell works once an update adds the exercise.
func GetSkipNotice(c course.Course, code string) string {
	if _, err := os.Stat(c.Path(course.ManifestFile)); err != nil {
		return "" // the full course contains every exercise
	}
	directories := ipynb.FindImportedExercises(code)
	for _, match := range listingPattern.FindAllStringSubmatch(code, -1) {
		directories = append(directories, match[1])
	}
	for _, dir := range directories {
		if _, err := os.Stat(c.Path(dir)); err != nil {
			return fmt.Sprintf("This cell was not run: it needs %s, which has not been set. `go run . list` shows the exercises that you have.", dir)
		}
	}
	return ""
}
