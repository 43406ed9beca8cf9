// Package verify checks the test cases of exercises: wrong answers must lose points, and correct
// answers must get the full score.
package verify

import (
	"context"
	"fmt"
	"os"
	"slices"

	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/grader/check"
	"example.com/broadphase/internal/grader/report"
)

// The requirements on every code exercise.
const (
	requiredHintCount = 3
	minWrongSolutions = 3
)

// DefaultSeedCount is the number of seeds, besides the public one, under which a correct answer must
// pass.
const DefaultSeedCount = 3

// generateSeeds returns n seeds that simulate an instructor's private seed.
func generateSeeds(n int) []uint64 {
	seeds := []uint64{2, 1 << 32, 1<<64 - 1}
	for len(seeds) < n {
		seeds = append(seeds, uint64(len(seeds)))
	}
	return seeds[:n]
}

// An expectedScore is a predicate on the result of a test answer.
type expectedScore struct {
	description   string
	isCorrect     bool // the answer must pass under every seed
	failFast      bool // one failing case satisfies the predicate
	isSatisfiedBy func(check.Result) bool
}

var (
	zeroScore    = expectedScore{description: "must fail every case", isSatisfiedBy: func(r check.Result) bool { return r.Problem == "" && r.CountPasses() == 0 }}
	fullScore    = expectedScore{description: "must pass every case", isCorrect: true, isSatisfiedBy: check.Result.IsSolved}
	reducedScore = expectedScore{description: "must run, and fail some case", failFast: true, isSatisfiedBy: func(r check.Result) bool { return r.Problem == "" && !r.IsSolved() }}
)

// A testAnswer is a version of an answer with its expected score.
type testAnswer struct {
	name   string
	source []byte
	expectedScore
}

// CheckExercise returns the problems found in e, and the number of answers graded. It never reads the
// student's file.
func CheckExercise(ctx context.Context, g *check.Grader, e exercise.Exercise) (problems []string, answerCount int, err error) {
	return CheckExerciseWithSeeds(ctx, g, e, DefaultSeedCount)
}

// CheckExerciseWithSeeds is [CheckExercise] with seedCount additional seeds for the correct answers.
func CheckExerciseWithSeeds(ctx context.Context, g *check.Grader, e exercise.Exercise, seedCount int) (problems []string, answerCount int, err error) {
	solution, err := os.ReadFile(e.Course.Path(e.SolutionFile()))
	if err != nil {
		return nil, 0, fmt.Errorf("%w: `verify` needs the whole course, not a students' copy", err)
	}
	if e.IsWritten() {
		problems, err = verifyWrittenQuestion(e, string(solution))
		return problems, 0, err
	}
	testAnswers, problems, err := listTestAnswers(e, solution)
	if err != nil {
		return nil, 0, err
	}
	if len(e.Hints) != requiredHintCount {
		problems = append(problems, fmt.Sprintf("it has %d hints, and needs %d", len(e.Hints), requiredHintCount))
	}
	answers := make([]check.Answer, len(testAnswers))
	for i, t := range testAnswers {
		answers[i] = check.Answer{Exercise: e, Source: t.source, SkipShrinking: !t.isCorrect, FailFast: t.failFast}
		if t.isCorrect {
			answers[i].Seeds = generateSeeds(seedCount)
		}
	}
	results, err := g.Grade(ctx, answers)
	if err != nil {
		return nil, 0, err
	}
	for i, t := range testAnswers {
		if !t.isSatisfiedBy(results[i]) {
			problems = append(problems, fmt.Sprintf("%s %s, but:\n%s", t.name, t.description, report.Card{Result: results[i], IsForStaff: true}.Text()))
		}
	}
	if !results[0].IsSolved() { // mutation testing requires a passing solution
		return problems, len(testAnswers), nil
	}
	survivors, mutantCount, err := runMutationTests(ctx, g, e, string(solution))
	return append(problems, survivors...), len(testAnswers) + mutantCount, err
}

// listTestAnswers returns the answers to grade, with the solution first, and the problems in the files
// of known solutions.
func listTestAnswers(e exercise.Exercise, solution []byte) (testAnswers []testAnswer, problems []string, err error) {
	stub, err := e.ReadStub()
	if err != nil {
		return nil, nil, err
	}
	wrong, problems, err := wrongSolutionKind.loadAnswers(e, solution)
	if err != nil {
		return nil, nil, err
	}
	if len(problems) == 0 && len(wrong) < minWrongSolutions {
		problems = append(problems, fmt.Sprintf("it has %d known-wrong solutions, and needs %d: add them to %s", len(wrong), minWrongSolutions, e.WrongEditsFile()))
	}
	right, editProblems, err := correctSolutionKind.loadAnswers(e, solution)
	if err != nil {
		return nil, nil, err
	}
	testAnswers = []testAnswer{
		{"the solution", solution, fullScore},
		{"the stub", stub, zeroScore},
		{"an answer that only returns zero values", makeZeroValueAnswer(stub), zeroScore},
	}
	return slices.Concat(testAnswers, wrong, right), append(problems, editProblems...), nil
}
