package enginefig

import (
	"fmt"

	"example.com/broadphase/figures"
	"example.com/broadphase/figures/racefig"
	"example.com/broadphase/reference/engines"
	"example.com/broadphase/reference/scene"
)

// A Runner benchmarks a new broad phase on a recorded scene.
type Runner func(*racefig.Track) racefig.Lap

// Course returns a Runner for the algorithm called name, from the earlier chapters.
func Course(name string) Runner {
	return func(t *racefig.Track) racefig.Lap { return t.Run(name) }
}

// Fat returns a Runner for an [engines.FatTree], a BVH whose fat AABBs extend each box by margin.
func Fat(margin float32) Runner {
	return func(t *racefig.Track) racefig.Lap {
		return t.Enter(fmt.Sprint("fat ", margin), engines.NewFatTree(margin))
	}
}

// Hash returns a Runner for an [engines.Hash], a spatial hash with the given cellSize.
func Hash(cellSize float64) Runner {
	return func(t *racefig.Track) racefig.Lap {
		return t.Enter(fmt.Sprint("hash ", cellSize), engines.NewHash(cellSize))
	}
}

// Morton returns a Runner for a linear BVH (LBVH), [engines.MortonTree].
func Morton(bits int) Runner {
	return func(t *racefig.Track) racefig.Lap {
		return t.Enter(fmt.Sprint("Morton ", bits), engines.NewMortonTree(bits))
	}
}

// Results stores a benchmark's per-frame means, indexed by scene and then by runner.
type Results struct {
	sceneNames, runnerNames []string
	workPerBox, frameTimes  [][]float64
}

// benchmarkFrameCount is large enough for a moving box to cross a small margin several times.
const benchmarkFrameCount = 12

// Race benchmarks each of runners on one scene of n boxes for each of kinds, and checks the pairs
// against the oracle.
func Race(n int, kinds []scene.Kind, runners ...Runner) *Results {
	r := &Results{runnerNames: make([]string, len(runners))}
	for _, kind := range kinds {
		track := racefig.Make(kind, n, benchmarkFrameCount)
		work, time := make([]float64, len(runners)), make([]float64, len(runners))
		for i, run := range runners {
			result := run(track)
			r.runnerNames[i] = result.Name
			work[i] = float64(result.Work().Total()) / float64(n)
			for _, t := range result.FrameTimes { // the mean, because the median would exclude rebuild frames
				time[i] += t / benchmarkFrameCount
			}
		}
		r.sceneNames = append(r.sceneNames, string(kind))
		r.workPerBox = append(r.workPerBox, work)
		r.frameTimes = append(r.frameTimes, time)
	}
	return r
}

// WorkMap draws a heat map of the operation count per box.
func (r *Results) WorkMap() *figures.Heat {
	return figures.HeatMap(r.sceneNames, r.runnerNames, r.workPerBox).Log().Title("Counted work per box, in a mean frame")
}

// TimeMap draws a heat map of the mean frame time.
func (r *Results) TimeMap() *figures.Heat {
	return figures.HeatMap(r.sceneNames, r.runnerNames, r.frameTimes).Log().Title("Milliseconds, in a mean frame")
}
