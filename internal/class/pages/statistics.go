package pages

import (
	"cmp"
	"slices"

	"example.com/broadphase/internal/class/scoring"
	"example.com/broadphase/internal/course/exercise"
)

// CountsByExercise maps the id of each code exercise to the aggregated result counts of that exercise.
type CountsByExercise map[string]*ExerciseCounts

// ExerciseCounts stores the number of submissions with each outcome in one exercise.
type ExerciseCounts struct {
	AttemptedCount, SolvedCount, NotRunnableCount int
	percentSum                                    float64
	failuresByCase                                map[string]int
}

// AddScore counts the best version of each answer in score, and skips exercises that need review.
func (s CountsByExercise) AddScore(score scoring.Score) {
	for _, e := range score.Exercises {
		if len(e.Versions) == 0 || e.Exercise.IsWritten() || e.Score == nil {
			continue
		}
		if s[e.Exercise.ID] == nil {
			s[e.Exercise.ID] = &ExerciseCounts{failuresByCase: map[string]int{}}
		}
		s[e.Exercise.ID].addVersion(e.GetBestVersion())
	}
}

func (c *ExerciseCounts) addVersion(v scoring.GradedVersion) {
	c.AttemptedCount++
	if v.Problem != "" {
		c.NotRunnableCount++
		return
	}
	if v.IsSolved() {
		c.SolvedCount++
	}
	c.percentSum += exercise.RoundScore(100 * float64(v.CountPasses()) / float64(v.CountCases()))
	for _, outcome := range slices.Concat(v.Cases, v.ListHiddenOutcomes()) {
		if !outcome.Passed {
			c.failuresByCase[outcome.Name]++
		}
	}
}

// An ExerciseRow is one exercise's statistics.
type ExerciseRow struct {
	exercise.Exercise
	ExerciseCounts
	MeanPercent float64 // mean score of the submissions that attempted the exercise
}

// RankExercises returns the code exercises by ascending mean, with the unattempted ones last.
func (r *ClassReport) RankExercises() (rows []ExerciseRow) {
	for _, e := range r.Set.FilterCode() {
		counts := *cmp.Or(r.CountsByExercise[e.ID], &ExerciseCounts{})
		rows = append(rows, ExerciseRow{e, counts, exercise.RoundScore(counts.percentSum / float64(max(counts.AttemptedCount, 1)))})
	}
	slices.SortStableFunc(rows, func(a, b ExerciseRow) int {
		return cmp.Or(cmp.Compare(min(b.AttemptedCount, 1), min(a.AttemptedCount, 1)), cmp.Compare(a.MeanPercent, b.MeanPercent))
	})
	return rows
}

// A CaseRow is one test case's statistics.
type CaseRow struct {
	ExerciseID, Name       string
	FailureCount, RunCount int
}

// RankCases returns the cases that failed most often.
func (r *ClassReport) RankCases() (rows []CaseRow) {
	const maxRows = 15
	for id, counts := range r.CountsByExercise {
		for name, failureCount := range counts.failuresByCase {
			rows = append(rows, CaseRow{id, name, failureCount, counts.AttemptedCount - counts.NotRunnableCount})
		}
	}
	slices.SortFunc(rows, func(a, b CaseRow) int {
		return cmp.Or(cmp.Compare(b.FailureCount, a.FailureCount), cmp.Compare(a.ExerciseID, b.ExerciseID), cmp.Compare(a.Name, b.Name))
	})
	return rows[:min(maxRows, len(rows))]
}

// A ScoreDistribution is the summary statistics and histogram of the totals that need no review.
type ScoreDistribution struct {
	StudentCount                               int
	MeanScore, MedianScore, MinScore, MaxScore float64
	Bins                                       [10]HistogramBin
}

// A HistogramBin is one bar of the histogram. The last bin includes totals above the maximum.
type HistogramBin struct {
	FromPercent, ToPercent int
	StudentCount           int
	HeightPercent          int // StudentCount as a percentage of the largest bin's StudentCount
}

// ComputeDistribution returns the distribution of the totals.
func (r *ClassReport) ComputeDistribution() (d ScoreDistribution) {
	var totals []float64
	largestCount, maxPoints := 1, r.Set.GetMaxPoints()
	for _, row := range r.StudentRows {
		if !row.NeedsReview {
			totals, d.MeanScore = append(totals, row.TotalScore), d.MeanScore+row.TotalScore
			percent := exercise.RoundScore(100 * row.TotalScore / max(maxPoints, 0.01))
			bin := &d.Bins[min(int(percent)/10, len(d.Bins)-1)]
			bin.StudentCount++
			largestCount = max(largestCount, bin.StudentCount)
		}
	}
	for i := range d.Bins {
		d.Bins[i].FromPercent, d.Bins[i].ToPercent, d.Bins[i].HeightPercent = 10*i, 10*i+10, 100*d.Bins[i].StudentCount/largestCount
	}
	if n := len(totals); n > 0 {
		slices.Sort(totals)
		d.MeanScore, d.MedianScore = exercise.RoundScore(d.MeanScore/float64(n)), exercise.RoundScore((totals[(n-1)/2]+totals[n/2])/2)
		d.StudentCount, d.MinScore, d.MaxScore = n, totals[0], totals[n-1]
	}
	return d
}
