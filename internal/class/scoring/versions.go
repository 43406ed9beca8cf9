package scoring

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/broadphase/internal/class/submissions"
	"example.com/broadphase/internal/course/exercise"
)

// locationSegmentPattern matches one directory, file or cell of a version's location.
var locationSegmentPattern = regexp.MustCompile(`[^/]+?(/|, |$)`)

// getUniquePrefixes returns the shortest prefix of each version's location that no other version has.
func getUniquePrefixes(versions []GradedVersion) (prefixes []string) {
	for i, v := range versions {
		others, prefix := slices.Delete(slices.Clone(versions), i, i+1), ""
		for _, segment := range locationSegmentPattern.FindAllString(v.Location, -1) {
			prefix += segment
			if !slices.ContainsFunc(others, func(other GradedVersion) bool { return strings.HasPrefix(other.Location, prefix) }) {
				break
			}
		}
		prefixes = append(prefixes, strings.TrimRight(prefix, "/, "))
	}
	return prefixes
}

// addVersionNotes adds one note for each group of exercises whose versions are in the same locations.
func (s *Score) addVersionNotes() {
	type versionGroup struct {
		locations, exerciseIDs []string
		scores                 []float64
		level                  submissions.Severity
	}
	var groups []*versionGroup
	for _, e := range s.Exercises {
		if len(e.Versions) < 2 || e.Exercise.IsWritten() {
			continue
		}
		locations := getUniquePrefixes(e.Versions)
		i := slices.IndexFunc(groups, func(g *versionGroup) bool { return slices.Equal(g.locations, locations) })
		if i < 0 {
			i, groups = len(groups), append(groups, &versionGroup{locations: locations, scores: make([]float64, len(locations)), level: submissions.Info})
		}
		group := groups[i]
		group.exerciseIDs = append(group.exerciseIDs, e.Exercise.ID)
		if e.Score == nil && e.hasDifferentScores() {
			group.level = submissions.NeedsReview
		}
		for k, v := range e.Versions {
			group.scores[k] += v.GetScore()
		}
	}
	for _, group := range groups {
		var scores []string
		for k, location := range group.locations {
			scores = append(scores, fmt.Sprintf("%s scores %g", location, exercise.RoundScore(group.scores[k])))
		}
		s.addNote(group.level, "There is more than one version of %s. On that work, %s.", joinNames(group.exerciseIDs), joinNames(scores))
	}
}
