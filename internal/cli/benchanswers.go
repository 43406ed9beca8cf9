package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/grader/benchbuild"
	"example.com/broadphase/reference/timing"
)

// answerCPULimit is the CPU time limit of an answer on one scene. The limit expires before the wall-clock
// timeout.
const answerCPULimit = 100 * time.Second

// compileAnswers compiles the answers in answerIDs, and adds them to the benchmark. The caller must
// call cleanup, even after an error.
func (b *benchRun) compileAnswers(ctx context.Context) (cleanup func(), err error) {
	var programs []*benchbuild.Program
	cleanup = func() {
		for _, e := range programs {
			e.Close()
		}
	}
	if len(b.answerIDs) == 0 {
		return cleanup, nil
	}
	c, err := course.Find(".")
	if err != nil {
		return cleanup, err
	}
	all, err := exercise.Load(c)
	if err != nil {
		return cleanup, err
	}
	b.ExternalPlayers = map[string]timing.Player{}
	for _, id := range b.answerIDs {
		if id = strings.ToLower(strings.TrimSpace(id)); b.ExternalPlayers[id] != nil {
			continue
		}
		e, err := benchbuild.CompileStudentAnswer(ctx, all, id)
		if _, ok := errors.AsType[benchbuild.AnswerError](err); ok {
			return cleanup, fmt.Errorf("%s cannot be timed: %w", id, err)
		} else if err != nil {
			return cleanup, err
		}
		programs = append(programs, e)
		b.ExternalPlayers[id] = e.NewPlayer(ctx, answerCPULimit)
		b.AlgorithmNames = append(b.AlgorithmNames, id)
	}
	return cleanup, nil
}
