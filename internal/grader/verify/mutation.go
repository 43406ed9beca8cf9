package verify

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/grader/check"
	"example.com/broadphase/internal/grader/verify/mutant"
)

// runMutationTests grades every mutant of solution. It reports the surviving mutants that are not
// recorded as equivalent, and the stale records.
func runMutationTests(ctx context.Context, g *check.Grader, e exercise.Exercise, solution string) (problems []string, answerCount int, err error) {
	mutants, batches, err := generateMutants(g, e, solution)
	if err != nil {
		return nil, 0, err
	}
	survives, err := g.FindSurvivors(ctx, e, batches)
	if err != nil {
		return nil, 0, err
	}
	records, problems, err := readEquivalentMutants(e, solution)
	if err != nil {
		return nil, 0, err
	}
	var unexplained []mutant.Mutant
	for i, m := range mutants {
		code := normalizeSource(m.DisplaySource)
		if survives[1+i] && !slices.ContainsFunc(records, func(r equivalentMutant) bool { return r.tokens == code }) {
			unexplained = append(unexplained, m)
		}
	}
	for _, r := range records {
		switch i := slices.IndexFunc(mutants, func(m mutant.Mutant) bool { return normalizeSource(m.DisplaySource) == r.tokens }); {
		case i < 0:
			problems = append(problems, r.name+" is stale: `verify` does not make this change, so remove it:"+indentLines(r.diffLines))
		case !survives[1+i]:
			problems = append(problems, r.name+" is stale: this change now loses points. Remove it or, if the answer is right, fix the case:"+indentLines(r.diffLines))
		}
	}
	if len(unexplained) > 0 {
		problems = append(problems, formatSurvivors(e, solution, unexplained))
	}
	return problems, len(mutants), nil
}

// generateMutants returns the distinct mutants that compile and satisfy the rules, and batches that
// contain solution followed by those mutants.
func generateMutants(g *check.Grader, e exercise.Exercise, solution string) (mutants []mutant.Mutant, batches []check.MutantBatch, err error) {
	imports := g.NewImporter()
	all, err := mutant.GenerateAll(solution, imports)
	if err != nil {
		return nil, nil, err
	}
	maxBatchBytes := exercise.MaxSourceBytes
	versions, seen := []string{solution}, map[string]bool{normalizeSource(solution): true}
	for _, m := range all {
		info, err := g.CheckRules(e, []byte(m.Source))
		if code := normalizeSource(m.DisplaySource); err == nil && !seen[code] {
			mutants, versions, seen[code] = append(mutants, m), append(versions, m.Source), true
			if !info.HasTrivialInit {
				maxBatchBytes = 0 // its initialization could crash the other mutants
			}
		}
	}
	batches, err = mutant.PackBatches(versions, maxBatchBytes, imports)
	return mutants, batches, err
}

// formatSurvivors formats survivors as hunks that can be copied to equivalent.txt.
func formatSurvivors(e exercise.Exercise, solution string, survivors []mutant.Mutant) string {
	var text strings.Builder
	fmt.Fprintf(&text, "the solution still gets full marks after each small change below (%d in all), so a student who makes that mistake would too.\n", len(survivors))
	fmt.Fprintf(&text, "  If a change makes the answer wrong, add an input that shows it to %s/cases.\n", e.Dir())
	fmt.Fprintf(&text, "  If the answer is still right, copy the change to %s, and say why under its heading.\n", getEquivalentFile(e))
	text.WriteString("  Grading works as before in the meantime. See \"Mutants\" in docs/exercises.md.")
	line := 0
	for _, m := range survivors {
		text.WriteString("\n\n")
		if m.Line != line {
			line = m.Line
			fmt.Fprintf(&text, "-- line %d --\n", line)
		}
		text.WriteString(strings.Join(computeHunk(solution, m.DisplaySource).formatDiff(), "\n"))
	}
	return text.String() + "\n"
}
