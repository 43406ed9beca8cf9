// Package similarity implements plagiarism detection: it finds answers that are the same or nearly the same
// after normalization, and renders them side by side. It also exports the sources for JPlag, Dolos and MOSS.
package similarity

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"example.com/broadphase/internal/course/exercise"
)

// A Submission identifies the author of some answers: a student or a team.
type Submission struct {
	ID   string // unique in the class
	Name string // the display name on the comparison page
}

// A Group is a set of two or more submissions whose answers to some exercises match.
type Group struct {
	Submissions []Submission // sorted by ID
	ExerciseIDs []string     // exercise ids, in course order

	answers [][]*indexedAnswer // answers[i][j] is the answer to ExerciseIDs[i] in Submissions[j]
}

// An indexedAnswer is a fingerprint, and the byte range of its source in the spool file.
type indexedAnswer struct {
	fingerprint
	submission            Submission
	byteOffset, byteCount int64
}

// An Index collects the answers of a class. The Index stores a fingerprint of at most 1 KB for each answer in
// memory, and the sources in a temporary file.
type Index struct {
	exercises exercise.Set
	baseline  *baseline

	mutex      sync.Mutex
	answers    map[string][]*indexedAnswer // keyed by exercise id
	spoolFile  *os.File
	spoolBytes int64
}

// NewIndex returns an empty index for answers to exercises. The caller must call Close.
func NewIndex(exercises exercise.Set) (*Index, error) {
	base, err := loadBaseline(exercises)
	if err != nil {
		return nil, err
	}
	spool, err := os.CreateTemp("", "broadphase-similarity-")
	if err != nil {
		return nil, err
	}
	return &Index{exercises: exercises, baseline: base, answers: map[string][]*indexedAnswer{}, spoolFile: spool}, nil
}

// Close deletes the temporary file. WritePage fails afterwards.
func (x *Index) Close() error { return errors.Join(x.spoolFile.Close(), os.Remove(x.spoolFile.Name())) }

// AddAnswer records one answer, and is safe for concurrent use. A submission may add several
// versions for one exerciseID. AddAnswer skips a source that is not Go, or is mostly the course's code.
func (x *Index) AddAnswer(exerciseID string, submission Submission, source []byte) error {
	computed, ok := x.baseline.computeFingerprint(source)
	if !ok {
		return nil
	}
	x.mutex.Lock()
	defer x.mutex.Unlock()
	if _, err := x.spoolFile.WriteAt(source, x.spoolBytes); err != nil {
		return fmt.Errorf("store the answer of %s to %s for comparison: %w", submission.Name, exerciseID, err)
	}
	x.answers[exerciseID] = append(x.answers[exerciseID], &indexedAnswer{computed, submission, x.spoolBytes, int64(len(source))})
	x.spoolBytes += int64(len(source))
	return nil
}

// FindGroups returns the groups sorted by descending exercise count, then by ascending size. The
// result does not depend on the order of the calls to AddAnswer.
func (x *Index) FindGroups() []Group {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	groups := map[string]Group{}
	for _, e := range x.exercises {
		for _, component := range findComponents(x.answers[e.ID]) {
			var submissions []Submission
			for _, member := range component {
				submissions = append(submissions, member.submission)
			}
			key := fmt.Sprintf("%q", submissions)
			group := groups[key]
			if !slices.Contains(group.ExerciseIDs, e.ID) { // two versions may match separately
				groups[key] = Group{submissions, append(group.ExerciseIDs, e.ID), append(group.answers, component)}
			}
		}
	}
	var sorted []Group
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		sorted = append(sorted, groups[key])
	}
	slices.SortStableFunc(sorted, func(a, b Group) int {
		return cmp.Or(cmp.Compare(len(b.ExerciseIDs), len(a.ExerciseIDs)), cmp.Compare(len(a.Submissions), len(b.Submissions)))
	})
	return sorted
}

// findComponents returns the connected components of the graph of matching answers that span two
// or more submissions, with one answer per submission. It makes O(n²) comparisons in O(n) memory.
func findComponents(answers []*indexedAnswer) (components [][]*indexedAnswer) {
	unvisited := slices.SortedFunc(slices.Values(answers), compareAnswers)
	for len(unvisited) > 0 {
		component := []*indexedAnswer{unvisited[0]}
		unvisited = unvisited[1:]
		for i := 0; i < len(component); i++ {
			unvisited = slices.DeleteFunc(unvisited, func(other *indexedAnswer) bool {
				if other.submission.ID == component[i].submission.ID || !isMatch(component[i].fingerprint, other.fingerprint) {
					return false
				}
				component = append(component, other)
				return true
			})
		}
		slices.SortFunc(component, compareAnswers)
		component = slices.CompactFunc(component, func(a, b *indexedAnswer) bool { return a.submission.ID == b.submission.ID })
		if len(component) > 1 {
			components = append(components, component)
		}
	}
	return components
}

func compareAnswers(a, b *indexedAnswer) int {
	return cmp.Or(strings.Compare(a.submission.ID, b.submission.ID), slices.Compare(a.features, b.features), cmp.Compare(a.byteCount, b.byteCount))
}

func (x *Index) readSource(a *indexedAnswer) ([]byte, error) {
	source := make([]byte, a.byteCount)
	_, err := x.spoolFile.ReadAt(source, a.byteOffset)
	return source, err
}
