package session

import (
	"context"
	"errors"
	"time"

	"example.com/broadphase/figures/racefig"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/grader/benchbuild"
	"example.com/broadphase/reference/timing"
)

// benchmarkCPULimit is the maximum CPU time of an answer on one benchmark scene.
const benchmarkCPULimit = 10 * time.Second

// compileAnswer implements [racefig.CompileAnswer] for the exercise id. Interrupting the cell terminates
// the answer's process.
func (s *Session) compileAnswer(id string) (timing.Player, func(), error) {
	ctx := context.Background()
	if running := s.runningContext.Load(); running != nil {
		ctx = *running
	}
	exercises, err := exercise.Load(s.config.Course)
	if err != nil {
		return nil, nil, err
	}
	e, err := benchbuild.CompileStudentAnswer(ctx, exercises, id)
	if errors.Is(err, benchbuild.ErrNotStarted) {
		return nil, nil, racefig.ErrNotStarted
	} else if err != nil {
		return nil, nil, err
	}
	return e.NewPlayer(ctx, benchmarkCPULimit), e.Close, nil
}
