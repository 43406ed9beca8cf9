package check

import (
	"context"
	"os/exec"
	"regexp"
	"slices"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exercise"
)

// FindDataRaces runs the student's file for e under the race detector, and returns the file:line positions
// of its data races. The result depends on timing, so it never affects a score. It is empty on platforms
// without a race detector. The student's own tests are not compiled.
func FindDataRaces(ctx context.Context, e exercise.Exercise) []string {
	toolchain, err := e.Course.SelectToolchain(ctx)
	if err != nil {
		return nil
	}
	cmd := exec.CommandContext(ctx, "go", "test", "-race", "-vet=off", "-count=1", e.ID+".go", e.ID+"_test.go")
	cmd.Dir = e.Course.Path(e.Dir())
	cmd.Env = slices.Concat(cmd.Environ(), course.BuildGoEnv(), toolchain.Env())
	out, _ := cmd.CombinedOutput() // only the output is used, not the exit code
	access := regexp.MustCompile(`(?s)(?:[Ww]rite|[Rr]ead) at 0x[0-9a-f]+ by .*?/(` + regexp.QuoteMeta(e.ID) + `\.go:\d+)`)
	var positions []string
	seen := map[string]bool{}
	for _, match := range access.FindAllSubmatch(out, -1) {
		if position := string(match[1]); !seen[position] {
			seen[position] = true
			positions = append(positions, position)
		}
	}
	return positions
}
