package scaffold

import (
	"path"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exercise"
)

// CreateQuestion is [CreateExercise] for a written question.
func CreateQuestion(c course.Course, chapter, id string) ([]string, error) {
	return createFiles(exercise.Exercise{ID: id, Chapter: chapter, Course: c, Settings: exercise.Settings{Kind: exercise.Written}})
}

// listQuestionFiles returns the path and the template name of each file of a written question.
func listQuestionFiles(e exercise.Exercise) [][2]string {
	return [][2]string{
		{path.Join(e.Dir(), "README.md"), "question-readme"},
		{e.File(), "question-stub"},
		{path.Join(e.Dir(), "doc.go"), "question-package"},
		{e.SolutionFile(), "question-solution"},
		{e.StubFile(), "question-stub"}, // written last, because exercise.Load detects an exercise by the stub file
	}
}
