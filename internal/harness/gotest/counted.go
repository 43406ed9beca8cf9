package gotest

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"os/exec"

	"example.com/broadphase/internal/harness/runner"
)

// runWithCounters runs the cases of the exercise id in a grader subprocess. A test binary cannot count
// its own statements, and linking the grader into it would slow every test.
func runWithCounters(id string) (outcomes []runner.Outcome, err error) {
	cmd := exec.Command("go", "run", "-buildvcs=false", "example.com/broadphase/internal/grader/counted", id)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s(%w)", &stderr, err)
	}
	err = gob.NewDecoder(bytes.NewReader(out)).Decode(&outcomes)
	return outcomes, err
}
