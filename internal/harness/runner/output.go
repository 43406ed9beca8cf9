package runner

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"time"

	"example.com/broadphase/internal/harness"
)

// The limit on the output of a case, and the length of the excerpt in a report.
const (
	MaxOutputBytes   = 256 << 10
	maxReportedBytes = 2 << 10
)

// capturedOutput is a worker's stdout and stderr, truncated to MaxOutputBytes+1 bytes.
type capturedOutput struct{ text []byte }

// runAndCapture runs cmd until it exits, and calls cancel if its output exceeds MaxOutputBytes.
func runAndCapture(cmd *exec.Cmd, files *scratchFiles, cancel func()) (*capturedOutput, error) {
	files.attachToCommand(cmd)
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	done := make(chan error, 1)
	go func() { done <- cmd.Wait() }()
	for tick := time.Tick(5 * time.Millisecond); ; {
		select {
		case <-done: // the exit status is in cmd.ProcessState
			text, err := io.ReadAll(io.LimitReader(newRewoundReader(files.output), MaxOutputBytes+1))
			return &capturedOutput{text}, err
		case <-tick:
			if info, err := files.output.Stat(); err == nil && info.Size() > MaxOutputBytes {
				cancel()
			}
		}
	}
}

func (o *capturedOutput) exceedsLimit() bool { return len(o.text) > MaxOutputBytes }

// crashHeaderPattern matches the first line of a crash report of the Go runtime.
var crashHeaderPattern = regexp.MustCompile(`(?m)(?:panic: |fatal error: |runtime: goroutine stack exceeds |runtime: out of memory|SIGQUIT: ).*$`)

// getExcerpt returns at most maxReportedBytes of the output that precedes any crash report.
func (o *capturedOutput) getExcerpt() string {
	text := o.text
	if match := crashHeaderPattern.FindIndex(text); match != nil {
		text = text[:match[0]]
	}
	if len(text) > maxReportedBytes {
		return strings.ToValidUTF8(string(text[:maxReportedBytes]), "") + "\n…"
	}
	return strings.ToValidUTF8(string(text), "")
}

// describeTermination returns the failure message for a worker that produced no valid result, from its
// output, its exit state and timedOut.
func describeTermination(output *capturedOutput, timedOut bool, state *os.ProcessState) string {
	crash := string(crashHeaderPattern.Find(output.text))
	switch {
	case output.exceedsLimit():
		return fmt.Sprintf("printed more than %d KB, and was stopped: take the printing out of the loop", MaxOutputBytes>>10)
	case timedOut:
		return fmt.Sprintf("had not finished after %v", wallClockTimeout)
	case strings.Contains(crash, "stack exceeds"):
		return "overflowed the stack: is there a recursion that never reaches its base case?"
	case IsOutOfMemory([]byte(crash)):
		return fmt.Sprintf("asked for more than %d MB of memory", harness.MaxMemoryBytes>>20)
	case crash != "":
		return fmt.Sprintf("crashed: %.300s", crash)
	default:
		return fmt.Sprintf("ended the program before the case was over (%v)", state)
	}
}

// FindAnswerLine returns the line number of the innermost frame of stack in the answer's file, or 0.
func FindAnswerLine(stack, exerciseID string) int {
	if stack == "" {
		return 0
	}
	frame := regexp.MustCompile(`/` + regexp.QuoteMeta(exerciseID+"/"+exerciseID+".go") + `:(\d+)`).FindStringSubmatch(stack)
	if frame == nil || frame[1] == "1" { // the compiler puts an empty `for {}` on line 1
		return 0
	}
	line, _ := strconv.Atoi(frame[1]) // the pattern admits digits only
	return line
}

// FormatFailure returns o.Message, followed by the position in the answer if o.Line is set.
func (o Outcome) FormatFailure(exerciseID string) string {
	if o.Line == 0 {
		return o.Message
	}
	return fmt.Sprintf("%s\nat %s.go:%d", o.Message, exerciseID, o.Line)
}

// FormatOrigin returns a line for each of o.Location and o.Command that is set. Each line starts with
// a newline, so that the text can follow a failure message.
func (o Outcome) FormatOrigin() (text string) {
	if o.Location != "" {
		text += "\ncase:  " + o.Location
	}
	if o.Command != "" {
		text += "\nrerun: " + o.Command
	}
	return text
}

// HasDataRace reports whether o.Output contains a report of the race detector.
func (o Outcome) HasDataRace() bool { return strings.Contains(o.Output, "WARNING: DATA RACE") }
