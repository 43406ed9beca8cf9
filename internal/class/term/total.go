package term

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

func validateDropCount(assignments []Assignment, dropCount int) error {
	droppableCount := 0
	for _, assignment := range assignments {
		if !assignment.IsNeverDropped {
			droppableCount++
		}
	}
	if limit := min(droppableCount, len(assignments)-1); dropCount < 0 || dropCount > limit {
		return fmt.Errorf("--drop must be from 0 to %d for these assignments, got %d", limit, dropCount)
	}
	return nil
}

// computeTotal returns the weighted mean of the scores that are neither excused nor dropped, and sets IsDropped.
// It returns nil if a score needs review or all are excused.
//
// With unequal weights, dropping the lowest percentage does not always maximize the mean. Dinkelbach's method
// finds the best set: it drops the scores with the lowest weight × (percent − mean), recomputes the mean, and
// repeats while the mean rises.
func computeTotal(scores []Score, assignments []Assignment, dropCount int) *float64 {
	var counted, droppable []int
	for i, score := range scores {
		if score.Status == NeedsReview {
			return nil
		}
		if score.Status == Excused {
			continue
		}
		counted = append(counted, i)
		if !assignments[i].IsNeverDropped {
			droppable = append(droppable, i)
		}
	}
	if len(counted) == 0 {
		return nil
	}
	dropCount = min(dropCount, len(droppable), len(counted)-1)

	// A score above the mean is never dropped, so dropping cannot lower the total.
	var dropped []int
	bestMean := computeMean(scores, assignments, counted, nil)
	for {
		computeGain := func(i int) float64 { return assignments[i].Weight * (scores[i].Percent - bestMean) }
		candidates := slices.DeleteFunc(slices.Clone(droppable), func(i int) bool { return computeGain(i) >= 0 })
		slices.SortStableFunc(candidates, func(a, b int) int { return cmp.Compare(computeGain(a), computeGain(b)) })
		candidates = candidates[:min(dropCount, len(candidates))]
		mean := computeMean(scores, assignments, counted, candidates)
		if mean <= bestMean+epsilon {
			break
		}
		bestMean, dropped = mean, candidates
	}
	for _, i := range dropped {
		scores[i].IsDropped = true
	}
	return new(roundPercent(bestMean))
}

// epsilon is the largest difference between two percentages that counts as rounding error.
const epsilon = 1e-9

// computeMean returns the weighted mean of the scores whose indices are in counted and not in dropped.
func computeMean(scores []Score, assignments []Assignment, counted, dropped []int) float64 {
	var weightedSum, weightSum float64
	for _, i := range counted {
		if !slices.Contains(dropped, i) {
			weightedSum += assignments[i].Weight * scores[i].Percent
			weightSum += assignments[i].Weight
		}
	}
	return weightedSum / weightSum
}

// roundPercent rounds percent half up to two decimal places, with a tolerance for float64 representation error.
func roundPercent(percent float64) float64 { return math.Round((percent+epsilon)*100) / 100 }
