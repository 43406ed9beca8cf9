package bench

import (
	"fmt"
	"time"

	"example.com/broadphase/reference/algorithms"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/timing"
)

// A Benchmark is a set of algorithms to measure on the same scenes.
type Benchmark struct {
	AlgorithmNames []string
	ThreadCount    int
	// ExternalPlayers stores the timing.Player of each name in AlgorithmNames that package algorithms does not register.
	ExternalPlayers map[string]timing.Player
	// TimeLimit is the maximum estimated duration of one algorithm on one scene. An algorithm that exceeds TimeLimit
	// is skipped, except for the default algorithm, so that there is always a result. A zero TimeLimit disables the
	// limit.
	TimeLimit time.Duration
	// OnStart, if not nil, is called before each algorithm runs.
	OnStart func(algorithm string, s scene.Scene)
}

// A SceneResult stores the results of a [Benchmark] on one scene.
type SceneResult struct {
	SceneName string
	BoxCount  int
	Results   []AlgorithmResult // one result per algorithm, in the order of Benchmark.AlgorithmNames
}

// An AlgorithmResult stores a [Timing], or the estimated duration of a skipped algorithm.
type AlgorithmResult struct {
	Timing
	IsSkipped         bool
	EstimatedDuration time.Duration // the forecast run time; zero unless IsSkipped
}

// Validate returns an error if AlgorithmNames is empty, or if an algorithm cannot be constructed from its
// name and Threads.
func (b Benchmark) Validate() error {
	if len(b.AlgorithmNames) == 0 {
		_, err := algorithms.New("", b.ThreadCount)
		return err
	}
	for _, name := range b.AlgorithmNames {
		if _, err := algorithms.New(name, b.ThreadCount); err != nil && b.ExternalPlayers[name] == nil {
			return err
		}
	}
	return nil
}

// Run measures each algorithm on s. It returns an error if two algorithms report different pairs.
func (b Benchmark) Run(s scene.Scene) (SceneResult, error) {
	sceneResult := SceneResult{SceneName: s.Name, BoxCount: s.Len()}
	for _, name := range b.AlgorithmNames {
		if b.OnStart != nil {
			b.OnStart(name, s)
		}
		result, err := b.measureOrSkip(name, s)
		if err != nil {
			return sceneResult, fmt.Errorf("%s on %s: %w", name, s.Name, err)
		}
		sceneResult.Results = append(sceneResult.Results, result)
	}
	return sceneResult, sceneResult.checkAgreement()
}

func (b Benchmark) measureOrSkip(name string, s scene.Scene) (AlgorithmResult, error) {
	play := b.ExternalPlayers[name]
	if play == nil {
		play = timing.Maker(func() (broad.Phase, error) { return algorithms.New(name, b.ThreadCount) }).PlayWithGC
	}
	if b.TimeLimit > 0 && name != algorithms.GetDefaultName() {
		if estimate, err := play.Forecast(s, b.TimeLimit); err != nil || estimate > b.TimeLimit {
			return AlgorithmResult{Timing{Algorithm: name}, true, estimate}, err
		}
	}
	t, err := MeasureScene(name, play, s)
	return AlgorithmResult{Timing: t}, err
}

// CollectTimings returns the timings of the algorithms that were not skipped.
func (r SceneResult) CollectTimings() (timings []Timing) {
	for _, result := range r.Results {
		if !result.IsSkipped {
			timings = append(timings, result.Timing)
		}
	}
	return timings
}

func (r SceneResult) checkAgreement() error {
	timings := r.CollectTimings()
	for _, t := range timings {
		if first := timings[0]; t.PairCount != first.PairCount || t.Checksum != first.Checksum {
			return fmt.Errorf("%s and %s find different pairs in %s (%d and %d): one of them has a bug, which `go test ./reference/...` may show",
				first.Algorithm, t.Algorithm, r.SceneName, first.PairCount, t.PairCount)
		}
	}
	return nil
}
