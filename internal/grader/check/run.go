package check

import (
	"context"
	"fmt"
	"slices"

	"example.com/broadphase/internal/harness/runner"
)

// newPrivateWorker returns the worker for the job's private table.
func (j *gradingJob) newPrivateWorker() runner.Worker {
	w := j.worker
	w.TableIndex++
	return w
}

// listCases fills j.Cases and j.Private with the case names.
func (g *Grader) listCases(ctx context.Context, j *gradingJob) (err error) {
	j.Cases, err = g.listTable(ctx, j, j.worker, j.Exercise.GetImportPath("cases"))
	if private := g.privatePackages[j.Exercise.ID]; private != "" && err == nil && j.Problem == "" {
		j.Private, err = g.listTable(ctx, j, j.newPrivateWorker(), private)
	}
	if j.Problem != "" {
		j.Cases = nil
	}
	return err
}

// listTable returns an outcome with only a name for each case of table. It runs w to get the names,
// unless they are cached and the answer's initialization cannot fail.
func (g *Grader) listTable(ctx context.Context, j *gradingJob, w runner.Worker, table string) ([]runner.Outcome, error) {
	cached, _ := g.caseNames.Load(table)
	names, _ := cached.([]string)
	if names == nil || !j.answerInfo.HasTrivialInit {
		var outcome runner.Outcome
		var err error
		switch names, outcome, err = w.ListCases(ctx); {
		case err != nil:
			return nil, err
		case len(names) == 0 && (j.answerInfo.HasTrivialInit || outcome.Message == ""):
			return nil, fmt.Errorf("%s gives no cases. %s", table, outcome.Message)
		case len(names) == 0:
			j.Problem = "Before any case, while its package-level variables and init functions ran, the answer " + outcome.FormatFailure(j.Exercise.ID)
		case j.answerInfo.HasTrivialInit:
			g.caseNames.Store(table, names)
		}
	}
	var cases []runner.Outcome
	for _, name := range names {
		cases = append(cases, runner.Outcome{Name: name})
	}
	return cases, nil
}

// A caseRun is the execution of one case of one job.
type caseRun struct {
	job             *gradingJob
	worker          runner.Worker
	caseIndex       int
	outcome         *runner.Outcome
	isPrivate       bool
	reseededFailure *runner.Outcome // a public case's failure under another seed
}

// listRuns returns the job's cases, the public ones first.
func (j *gradingJob) listRuns() (runs []*caseRun) {
	for i := range j.Cases {
		runs = append(runs, &caseRun{job: j, worker: j.worker, caseIndex: i, outcome: &j.Cases[i]})
	}
	for i := range j.Private {
		runs = append(runs, &caseRun{job: j, worker: j.newPrivateWorker(), caseIndex: i, outcome: &j.Private[i], isPrivate: true})
	}
	return runs
}

func (g *Grader) runCases(ctx context.Context, jobs []*gradingJob) error {
	var all []*caseRun
	var chains [][]*caseRun // each chain runs sequentially until its first failure
	for _, j := range jobs {
		runs := j.listRuns()
		if all = append(all, runs...); j.FailFast {
			chains = append(chains, runs)
		} else {
			chains = slices.AppendSeq(chains, slices.Chunk(runs, 1))
		}
	}
	slices.Reverse(chains) // the slowest cases are last in a table; starting them first balances the load
	err := runParallel(ctx, g, chains, func(ctx context.Context, chain []*caseRun) error {
		for _, r := range chain {
			if err := r.runWithSeeds(ctx); err != nil || !r.outcome.Passed {
				return err
			}
		}
		return nil
	})
	for _, r := range all {
		if r.reseededFailure != nil {
			r.job.Reseeded = append(r.job.Reseeded, *r.reseededFailure)
		}
	}
	return err
}

// runWithSeeds runs the case under the public seed. If the case passes and reads the seed, it runs
// under each of the job's Seeds until one fails.
func (r *caseRun) runWithSeeds(ctx context.Context) (err error) {
	name := r.outcome.Name
	if *r.outcome, err = r.worker.RunCase(ctx, r.caseIndex, name); err != nil || !r.outcome.Passed || !r.outcome.UsedSeed {
		return err
	}
	for _, r.worker.Seed = range r.job.Seeds {
		outcome, err := r.worker.RunCase(ctx, r.caseIndex, name)
		if err != nil {
			return err
		}
		if outcome.Passed {
			continue
		}
		outcome.Message = fmt.Sprintf("under seed %d: %s", r.worker.Seed, outcome.Message)
		if r.isPrivate {
			*r.outcome = outcome
		} else {
			r.reseededFailure = &outcome
		}
		break
	}
	return nil
}
