package class

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"

	"example.com/broadphase/internal/class/attempts"
	"example.com/broadphase/internal/class/scoring"
	"example.com/broadphase/internal/grader/check"
	"example.com/broadphase/internal/harness/runner"
)

const cacheDirectory = ".verdicts"

// A resultCache memoizes grading results on disk, keyed by the answer and the test cases. Each
// submission has one cache file, and a missing file only causes regrading.
type resultCache struct {
	directory    string
	answerGrader *check.Grader
	keyPrefixes  map[string]string // the cache key without the answer, keyed by exercise id
}

type cachedResult struct {
	Problem                                           string
	PublicOutcomes, PrivateOutcomes, ReseededOutcomes []runner.Outcome
}

// hashExecutable returns the SHA-256 hash of this executable, which contains the rules for
// answers and so is part of the cache key.
var hashExecutable = sync.OnceValues(func() ([]byte, error) {
	path, err := os.Executable()
	if err != nil {
		return nil, err
	}
	executable, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer executable.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, executable)
	return hash.Sum(nil), err
})

func (g *Grader) openCache(directory string) (*resultCache, error) {
	executableHash, err := hashExecutable()
	c := &resultCache{directory, g.answerGrader, map[string]string{}}
	for _, e := range g.Set.FilterCode() {
		c.keyPrefixes[e.ID] = fmt.Sprintf("%s %x %s", e.ID, executableHash, g.answerGrader.ComputeCacheKey(e))
	}
	return c, errors.Join(err, os.MkdirAll(directory, 0o755))
}

func (c *resultCache) computeKey(a check.Answer) string {
	return attempts.ComputeChecksum(fmt.Appendf(nil, "%s %v %s", c.keyPrefixes[a.Exercise.ID], a.Seeds, a.Source))
}

// gradeAnswers returns a result for each element of answers. runCount is the number of cache misses.
func (c *resultCache) gradeAnswers(ctx context.Context, submissionID int, answers []check.Answer) (results []check.Result, runCount int, err error) {
	path := filepath.Join(c.directory, fmt.Sprint(submissionID))
	cached := map[string]cachedResult{}
	if content, err := os.ReadFile(path); err != nil || gob.NewDecoder(bytes.NewReader(content)).Decode(&cached) != nil {
		clear(cached)
	}
	var misses []check.Answer
	for _, a := range answers {
		if _, ok := cached[c.computeKey(a)]; !ok {
			misses = append(misses, a)
		}
	}
	if len(misses) > 0 {
		graded, err := c.answerGrader.Grade(ctx, misses)
		if err != nil {
			return nil, len(misses), err
		}
		for _, r := range graded {
			cached[c.computeKey(r.Answer)] = cachedResult{r.Problem, r.Cases, r.Private, r.Reseeded}
		}
	}
	retained := map[string]cachedResult{}
	for _, a := range answers {
		key := c.computeKey(a)
		entry := cached[key]
		result := check.Result{Answer: a, Problem: entry.Problem, Cases: entry.PublicOutcomes, Private: entry.PrivateOutcomes, Reseeded: entry.ReseededOutcomes}
		if results = append(results, result); !scoring.HasWallClockTimeout(result) {
			retained[key] = entry
		}
	}
	if len(misses) > 0 {
		var content bytes.Buffer
		err = errors.Join(gob.NewEncoder(&content).Encode(retained), os.WriteFile(path, content.Bytes(), 0o644))
	}
	return results, len(misses), err
}
