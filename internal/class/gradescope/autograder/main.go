// Autograder grades one submission on Gradescope:
//
//	autograder ASSIGNMENT [SUBMISSION RESULTS]
//
// Its standard output is for staff, and shows the hidden cases.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/natefinch/atomic"

	"example.com/broadphase/internal/class"
	"example.com/broadphase/internal/class/gradescope"
	"example.com/broadphase/internal/class/submissions"
	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/assignment"
	"example.com/broadphase/internal/grader/report"
)

func main() {
	if err := runAutograder(context.Background(), os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "autograder:", err)
		os.Exit(1)
	}
}

func runAutograder(ctx context.Context, args []string) error {
	if len(args) != 1 && len(args) != 3 {
		return errors.New("use `autograder ASSIGNMENT [SUBMISSION RESULTS]`")
	}
	c, err := course.Find(".")
	if err != nil {
		return err
	}
	a, err := assignment.Load(args[0])
	if err != nil {
		return err
	}
	g, err := class.NewGrader(c, a)
	if err != nil {
		return err
	}
	if err := g.BuildCases(ctx); err != nil || len(args) == 1 {
		return err
	}
	upload, err := submissions.OpenUpload(args[1])
	if err != nil {
		return err
	}
	score := g.GradeUpload(ctx, upload)
	if score.GradingError != nil {
		return score.GradingError
	}
	for _, e := range score.Exercises {
		for _, v := range e.Versions {
			if !e.Exercise.IsWritten() {
				fmt.Print(report.Card{Result: v.Result, IsForStaff: true}.Text())
			}
		}
	}
	results, err := json.MarshalIndent(gradescope.BuildResults(score), "", "  ")
	if err != nil {
		return err
	}
	return atomic.WriteFile(args[2], bytes.NewReader(results))
}
