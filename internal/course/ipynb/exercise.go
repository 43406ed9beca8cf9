package ipynb

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

const (
	exerciseMagic = "%%exercise"
	replaceFlag   = "--replace"
	stepFlag      = "--step"
)

// magicLinePattern matches the id, then --replace TOKEN and --step [CASE] in either order.
var magicLinePattern = regexp.MustCompile(`^%%exercise (\S+)(?: --replace (\S+))?( --step(?:[ =](\d{1,6}))?)?(?: --replace (\S+))?$`)

// An Exercise is a parsed %%exercise cell.
type Exercise struct {
	ID           string
	ReplaceToken string // the token that permits the cell to overwrite one version of the answer file
	ShowsStepper bool   // true if the magic line has the --step flag
	CaseNumber   int    // the case to step through; 0 selects the first that fails
	Source       []byte // the lines after the magic line
}

// IsExercise reports whether code is an %%exercise cell.
func IsExercise(code string) bool { return strings.HasPrefix(strings.TrimSpace(code), exerciseMagic) }

// ParseExercise parses code, an %%exercise cell, into the magic line's arguments and the source.
func ParseExercise(code string) (Exercise, error) {
	magicLine, body, _ := strings.Cut(strings.TrimSpace(code), "\n")
	if match := magicLinePattern.FindStringSubmatch(strings.Join(strings.Fields(magicLine), " ")); match != nil {
		caseNumber, _ := strconv.Atoi(match[4]) // 0 if the magic line has no case number
		return Exercise{ID: match[1], ReplaceToken: cmp.Or(match[2], match[5]), ShowsStepper: match[3] != "", CaseNumber: caseNumber, Source: []byte(body + "\n")}, nil
	}
	return Exercise{}, fmt.Errorf("the cell's first line must be `%s ID`, such as `%[1]s overlap` or `%[1]s overlap --step`, with the Go file on the lines below", exerciseMagic)
}

// FormatMagicLine returns the %%exercise line that starts the cell.
func (e Exercise) FormatMagicLine() string {
	fields := []string{exerciseMagic, e.ID}
	if e.ReplaceToken != "" {
		fields = append(fields, replaceFlag, e.ReplaceToken)
	}
	if e.ShowsStepper {
		fields = append(fields, stepFlag)
	}
	if e.CaseNumber != 0 {
		fields = append(fields, strconv.Itoa(e.CaseNumber))
	}
	return strings.Join(fields, " ")
}
