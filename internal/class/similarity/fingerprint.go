package similarity

import (
	"maps"
	"slices"
)

const (
	// minOriginalTokens is the minimum originalTokenCount of at least one answer in a match, because shorter answers
	// can be equal by chance. The other answer needs minOriginalTokens/2, so that a shortened copy is still
	// detected.
	minOriginalTokens = 50

	minSimilarity = 0.8 // the minimum Dice coefficient of a match
	maxFeatures   = 256 // the sketch size k of a fingerprint
)

// A fingerprint is a bottom-k sketch of the features of an answer that the course's public code lacks.
type fingerprint struct {
	features           []feature // the smallest maxFeatures hashes, sorted
	originalTokenCount int
}

// computeFingerprint returns the fingerprint of source. It returns false if source is not Go, or has too few
// original tokens to match anything.
func (b *baseline) computeFingerprint(source []byte) (fingerprint, bool) {
	tokenCount := b.countOriginalTokens(source)
	if tokenCount < minOriginalTokens/2 {
		return fingerprint{}, false
	}
	features := slices.DeleteFunc(slices.Sorted(maps.Keys(extractFeatures(source))), func(f feature) bool { return b.publicFeatures[f] })
	return fingerprint{slices.Clone(features[:min(len(features), maxFeatures)]), tokenCount}, len(features) > 0
}

func isMatch(a, b fingerprint) bool {
	return max(a.originalTokenCount, b.originalTokenCount) >= minOriginalTokens && computeSimilarity(a, b) >= minSimilarity
}

// computeSimilarity returns the Dice coefficient of the feature sets a and b, from 0 to 1. If a sketch is
// truncated, the coefficient is estimated from the hash range that both sketches cover.
func computeSimilarity(a, b fingerprint) float64 {
	i, j, sharedCount := 0, 0, 0
	for i < len(a.features) && j < len(b.features) {
		switch {
		case a.features[i] < b.features[j]:
			i++
		case a.features[i] > b.features[j]:
			j++
		default:
			i, j, sharedCount = i+1, j+1, sharedCount+1
		}
	}
	if i < maxFeatures && j < maxFeatures {
		i, j = len(a.features), len(b.features)
	}
	return 2 * float64(sharedCount) / float64(i+j)
}
