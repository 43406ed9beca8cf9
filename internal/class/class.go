// Package class grades a whole class. It runs its sub-packages in this order,
// and none of them imports it:
//
//   - submissions divides a download into uploads, and extracts their answers;
//   - adjust and gradebook read the staff's spreadsheets;
//   - roster matches uploads to submissions, and submissions to students and teams;
//   - attempts records each upload with its lateness and the decisions about it;
//   - scoring computes each student's score;
//   - pages, feedback and results produce the files that outdir commits.
package class

import (
	"cmp"
	"context"
	"fmt"

	"example.com/broadphase/internal/class/attempts"
	"example.com/broadphase/internal/class/scoring"
	"example.com/broadphase/internal/class/submissions"
	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/assignment"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/grader/check"
)

// A Grader grades submissions to one assignment.
type Grader struct {
	Assignment assignment.Assignment
	Set        exercise.Set // the assignment's exercises
	Catalog    *submissions.Catalog

	answerGrader *check.Grader
}

// NewGrader loads the exercises of assignment a in course c.
func NewGrader(c course.Course, a assignment.Assignment) (*Grader, error) {
	all, err := exercise.Load(c)
	if err != nil {
		return nil, err
	}
	set, err := a.Apply(all)
	if err != nil {
		return nil, err
	}
	if len(set) == 0 {
		return nil, fmt.Errorf("%s has no exercises", c.Root)
	}
	return &Grader{Assignment: a, Set: set, Catalog: submissions.NewCatalog(all)}, nil
}

// BuildCases compiles the test cases, unless an earlier call has compiled them.
func (g *Grader) BuildCases(ctx context.Context) (err error) {
	if g.answerGrader == nil {
		g.answerGrader, err = check.NewGrader(ctx, g.Set[0].Course, g.Set.FilterCode())
	}
	return err
}

func (g *Grader) getTitle() string {
	return cmp.Or(g.Assignment.Title, "Broad-phase collision detection")
}

func (g *Grader) getPolicy() scoring.Policy {
	policy := scoring.Policy{Set: g.Set, LatePolicy: g.Assignment.Late}
	if seed := g.Assignment.Seed; seed != nil {
		policy.PrivateSeeds = []uint64{*seed}
	}
	return policy
}

// GradeUpload grades upload without lateness, adjustments or scores for written answers. The
// caller must call [Grader.BuildCases] first. An error is returned in the score's GradingError.
func (g *Grader) GradeUpload(ctx context.Context, upload submissions.Upload) scoring.Score {
	policy := g.getPolicy()
	policy.ShouldOmitManualScores = true
	return policy.ComputeScore(policy.EvaluateAnswers(ctx, upload.ReadContent(g.Catalog), g.answerGrader.Grade), scoring.ScoreInputs{Lateness: attempts.OnTime})
}
