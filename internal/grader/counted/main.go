// Counted grades the named exercise for package gotest, and prints the outcomes as a gob.
package main

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"os"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/grader/check"
)

func main() {
	if err := gradeExercise(os.Args[len(os.Args)-1]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func gradeExercise(id string) error {
	c, err := course.Find(".")
	if err != nil {
		return err
	}
	set, err := exercise.Load(c)
	if err != nil {
		return err
	}
	e, err := set.Find(id)
	if err != nil {
		return err
	}
	source, err := e.ReadAnswer()
	if err != nil {
		return err
	}
	results, err := check.Grade(context.Background(), check.Answer{Exercise: e, Source: source})
	if err != nil {
		return err
	}
	if problem := results[0].Problem; problem != "" {
		return errors.New(problem)
	}
	return gob.NewEncoder(os.Stdout).Encode(results[0].Cases)
}
