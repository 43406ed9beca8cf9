package session

import (
	"cmp"
	"fmt"
	"regexp"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/course/ipynb"
)

var magicLinePattern = regexp.MustCompile(`(?m)^[ \t]*%`)

// checkExerciseHeader returns an error if code is an exercise cell whose first line is not the
// %%exercise header.
func checkExerciseHeader(c course.Course, code string) error {
	for _, p := range ipynb.ExtractAnswerFragments(code) {
		isFile := p.PackageName != "" && p.PackageName != "main"
		if !isFile && (p.ID == "" || !magicLinePattern.MatchString(code)) {
			continue
		}
		if id := cmp.Or(findExerciseByPackage(c, p.PackageName), p.ID); id != "" {
			return fmt.Errorf("this is an exercise cell, but its first line is missing, so it was neither saved nor graded. The first line must be, with nothing above it:\n\n%s", ipynb.Exercise{ID: id}.FormatMagicLine())
		}
	}
	return nil
}

// findExerciseByPackage returns the id of the exercise whose stub declares package pkg, or "".
func findExerciseByPackage(c course.Course, pkg string) string {
	set, _ := exercise.Load(c) // on error the set is empty, and no exercise matches
	for _, e := range set {
		stub, _ := e.ReadStub()
		if pieces := ipynb.ExtractAnswerFragments(string(stub)); pkg != "" && len(pieces) > 0 && pieces[0].PackageName == pkg {
			return e.ID
		}
	}
	return ""
}
