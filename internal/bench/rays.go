package bench

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"runtime"
	"slices"
	"strings"
	"time"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/algorithms"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/timing"
)

// The ray workload casts rayCount rays in each of rayRunCount runs, and reports the median run.
const (
	rayCount    = 20_000
	rayRunCount = 5
)

// A RayTiming is one algorithm's result on the ray workload.
type RayTiming struct {
	Algorithm   string  `json:"algorithm"`
	RayNS       float64 `json:"ray_ns"`
	MeanHitTime float64 `json:"mean_time"`          // mean time of impact, as a fraction of the ray's length; a miss counts as 1
	BatchNS     float64 `json:"batch_ns,omitempty"` // nanoseconds per batched ray; 0 unless the algorithm is a batchCaster
	SceneName   string  `json:"scene,omitempty"`
	BoxCount    int     `json:"boxes,omitempty"`
}

// A batchCaster runs many closest-hit queries in one call.
type batchCaster interface {
	FirstHits(casts []broad.Cast, dst []broad.Hit) ([]broad.Hit, error)
}

// ListRayCasters returns the names of the algorithms that can cast rays.
func ListRayCasters() []string {
	return slices.DeleteFunc(algorithms.Names(), func(name string) bool {
		p, _ := algorithms.New(name, 1)
		_, ok := p.(broad.Caster)
		return !ok
	})
}

// ValidateRayCasters returns an error if one of b.AlgorithmNames does not support ray casts.
func (b Benchmark) ValidateRayCasters() error {
	for _, name := range b.AlgorithmNames {
		if !slices.Contains(ListRayCasters(), name) {
			return fmt.Errorf("%s casts no rays: choose from %s", name, strings.Join(ListRayCasters(), ", "))
		}
	}
	return nil
}

// RunRays runs s through each algorithm, and measures the ray workload on the last frame. It returns
// an error if two algorithms report different hits.
func (b Benchmark) RunRays(s scene.Scene) ([]RayTiming, error) {
	if s.Len() == 0 {
		return nil, fmt.Errorf("scene %q has 0 boxes, and the ray workload needs at least 1", s.Name)
	}
	var timings []RayTiming
	for _, name := range b.AlgorithmNames {
		if b.OnStart != nil {
			b.OnStart(name, s)
		}
		t, err := b.measureRays(name, s)
		if err != nil {
			return nil, fmt.Errorf("%s on %s: %w", name, s.Name, err)
		}
		timings = append(timings, t)
		if first := timings[0]; t.MeanHitTime != first.MeanHitTime {
			return nil, fmt.Errorf("%s and %s find different hits in %s: one of them has a bug, which `go test ./reference/...` may show",
				first.Algorithm, name, s.Name)
		}
	}
	return timings, nil
}

func (b Benchmark) measureRays(name string, s scene.Scene) (RayTiming, error) {
	t := RayTiming{Algorithm: name, SceneName: s.Name, BoxCount: s.Len()}
	p, err := algorithms.New(name, b.ThreadCount)
	if err != nil {
		return t, err
	}
	last := len(s.Frames) - 1
	if _, err := s.Play(p, last); err != nil {
		return t, err
	}
	rays, caster := generateRays(s.Frames[last]), p.(broad.Caster)
	runtime.GC() // prevents a garbage collection during the measurement
	t.RayNS, err = measureNanosecondsPerRay(func() error {
		sum := 0.0
		for i := range rays {
			hit, err := caster.FirstHit(rays[i])
			if err != nil {
				return fmt.Errorf("ray %d: %w", i, err)
			}
			sum += min(hit.Time, 1)
		}
		t.MeanHitTime = math.Round(sum/rayCount*1e6) / 1e6
		return nil
	})
	if batch, ok := p.(batchCaster); ok && err == nil {
		hits := make([]broad.Hit, 0, rayCount)
		t.BatchNS, err = measureNanosecondsPerRay(func() error {
			_, err := batch.FirstHits(rays, hits)
			return err
		})
	}
	return t, err
}

// generateRays returns the workload of line-of-sight queries. Each ray starts at time 0 at the centre
// of one box, which it excludes, and reaches the centre of another box at time 1.
func generateRays(boxes []geom.AABB) []broad.Cast {
	rays, sourceIDs := make([]broad.Cast, rayCount), make([]int, rayCount)
	n := int64(len(boxes))
	for k := range int64(rayCount) {
		sourceIDs[k] = int(k * 7919 % n)
		from, to := boxes[sourceIDs[k]].Centre(), boxes[(k*104729+1)%n].Centre()
		rays[k] = broad.Ray(from, to.Sub(from), 1)
		rays[k].Skip = sourceIDs[k : k+1]
	}
	return rays
}

func measureNanosecondsPerRay(castRays func() error) (float64, error) {
	var times []float64
	for range rayRunCount {
		start := time.Now()
		if err := castRays(); err != nil {
			return 0, err
		}
		times = append(times, timing.Since(start))
	}
	return math.Round(timing.ComputeMedian(times)*1e7/rayCount) / 10, nil
}

// WriteRaysJSON writes one JSON line for each timing, with the scene's name and box count if
// includeScene is true.
func WriteRaysJSON(w io.Writer, timings []RayTiming, includeScene bool) error {
	for _, t := range timings {
		if !includeScene {
			t.SceneName, t.BoxCount = "", 0
		}
		if err := json.NewEncoder(w).Encode(t); err != nil {
			return err
		}
	}
	return nil
}

// WriteRaysTable writes a text table with one row for each timing.
func WriteRaysTable(w io.Writer, timings []RayTiming) error {
	rows := [][]string{{"scene", "boxes", "algorithm", "one at a time", "in a batch", "mean time of a hit"}}
	for _, t := range timings {
		batch := ""
		if t.BatchNS > 0 {
			batch = formatTime(t.BatchNS)
		}
		rows = append(rows, []string{t.SceneName, figures.Commas(t.BoxCount), t.Algorithm, formatTime(t.RayNS), batch, fmt.Sprintf("%.6f", t.MeanHitTime)})
	}
	return writeTable(w, "Nanoseconds a ray", rows)
}
