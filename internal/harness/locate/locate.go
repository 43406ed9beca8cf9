// Package locate finds the source position of a case, and formats the command that runs it alone.
//
// A table's rows are data, so no stack frame refers to them. They are found by searching the source for
// the case's name.
package locate

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
)

const modulePath = "example.com/broadphase"

// An Exercise is the index of one exercise's public cases.
type Exercise struct {
	// TestName is the test function that calls gotest.Run, or "" if none was found.
	TestName string

	directory string // slash-separated, relative to the course root
	source    caseSource
}

var testFunctionPattern = regexp.MustCompile(`(?m)^func (Test[\pL\pN_]*)\(|\bgotest\.Run\(`)

// ReadExercise indexes the exercise whose directory is at the absolute path directory. Missing or
// malformed files only make the results less precise.
func ReadExercise(directory string) Exercise {
	id := filepath.Base(directory)
	e := Exercise{
		directory: path.Join("exercises", filepath.Base(filepath.Dir(directory)), id),
		source:    readCaseSource(os.DirFS(directory)),
	}
	testSource, _ := os.ReadFile(filepath.Join(directory, id+"_test.go"))
	for _, match := range testFunctionPattern.FindAllSubmatch(testSource, -1) {
		if match[1] != nil {
			e.TestName = string(match[1])
		} else if e.TestName != "" {
			break
		}
	}
	return e
}

// FindRow returns the position of row rowIndex of the case caseName as FILE:LINE, relative to the
// course root. It returns "" if the exercise has no table.
func (e Exercise) FindRow(caseName string, rowIndex int) string {
	position := e.source.findRow(caseName, rowIndex)
	if !position.IsValid() {
		return ""
	}
	return fmt.Sprintf("%s:%d", path.Join(e.directory, position.Filename), position.Line)
}

// FormatCommand returns the command that runs only the case at caseIndex, or "" if e.TestName is empty.
//
// It selects the subtest by number, so no character of a case's name needs escaping, and the same text
// works in sh, PowerShell and cmd. The import path makes it work in every directory of the course.
func (e Exercise) FormatCommand(caseIndex int) string {
	if e.TestName == "" {
		return ""
	}
	return fmt.Sprintf(`go test %s -run "^%s$/^%s"`, path.Join(modulePath, e.directory), e.TestName, FormatSubtestPrefix(caseIndex))
}

// FormatSubtestPrefix returns the start of the subtest name of the case at caseIndex, such as "03_".
func FormatSubtestPrefix(caseIndex int) string { return fmt.Sprintf("%02d_", caseIndex+1) }
