package main

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"example.com/broadphase/internal/bench"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

const (
	driverSourceDirectory = "internal/bench/compare/drivers"
	debianPackages        = "g++ libbullet-dev libcgal-dev libfcl-dev libembree-dev"
	comparisonFrameCount  = 20
)

// A libraryDriver is a C++ program that measures third-party libraries on a scene, and prints the format of
// `bench --json`.
type libraryDriver struct{ directory string }

// buildDriver compiles source into a temporary directory, which the caller must remove.
func buildDriver(source string, flags ...string) (libraryDriver, error) {
	source = filepath.Join(driverSourceDirectory, source)
	if _, err := os.Stat(source); err != nil {
		return libraryDriver{}, fmt.Errorf("the working directory must be the project's root: %w", err)
	}
	dir, err := os.MkdirTemp("", "compare")
	if err != nil {
		return libraryDriver{}, err
	}
	args := []string{"-std=c++17", "-O3", "-march=native", "-DNDEBUG", "-w", source, "-o", filepath.Join(dir, "driver")}
	if out, err := exec.Command("g++", append(args, flags...)...).CombinedOutput(); err != nil {
		return libraryDriver{dir}, fmt.Errorf("%s%s does not compile (%w). It needs: apt-get install %s", out, source, err, debianPackages)
	}
	return libraryDriver{dir}, nil
}

// run executes the driver on s with args, and decodes the driver's JSON output into result.
func (d libraryDriver) run(s scene.Scene, result any, args ...string) error {
	file := filepath.Join(d.directory, "scene.aabbs")
	if err := writeAABBs(file, s); err != nil {
		return err
	}
	cmd := exec.Command(filepath.Join(d.directory, "driver"), append([]string{file}, args...)...)
	cmd.Stderr = os.Stderr
	line, err := cmd.Output()
	if err != nil {
		return fmt.Errorf("the driver failed on %s: %w", s.Name, err)
	}
	return json.Unmarshal(line, result)
}

// writeAABBs writes s to path in the .aabbs format of docs/scenes.md.
func writeAABBs(path string, s scene.Scene) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	w := bufio.NewWriter(file) // Flush returns the first write error
	var names [256]byte
	_, _ = w.Write(names[:])
	_ = binary.Write(w, binary.LittleEndian, []int32{int32(s.Len()), int32(len(s.Frames) - 1), 0, 0})
	world := []geom.AABB{geom.Bounds(s.Frames[0])}
	for _, boxes := range append([][]geom.AABB{world}, s.Frames...) {
		numbers := make([]float32, 0, 8*len(boxes))
		for _, b := range boxes {
			numbers = append(numbers, b.Min[0], b.Min[1], b.Min[2], 0, b.Max[0], b.Max[1], b.Max[2], 0)
		}
		_ = binary.Write(w, binary.LittleEndian, numbers)
	}
	return errors.Join(w.Flush(), file.Close())
}

var fastBenchmark = bench.Benchmark{AlgorithmNames: []string{"fast"}, ThreadCount: 1}

func printPairsTable() error {
	d, err := buildDriver("pairs.cpp", "-I/usr/include/eigen3", "-I/usr/include/bullet", "-lBulletCollision", "-lLinearMath", "-lfcl")
	defer os.RemoveAll(d.directory)
	if err != nil {
		return err
	}
	printHeader("Scene", "Boxes", "Bullet", "FCL", "CGAL", "`fast`", "Best peer / `fast`")
	for _, kind := range scene.Kinds() {
		for _, n := range boxCounts {
			if err := printPairsRow(d, generateScene(kind, n, comparisonFrameCount)); err != nil {
				return err
			}
		}
	}
	for _, kind := range scene.AwkwardKinds() {
		if err := printPairsRow(d, generateScene(kind, 10_000, comparisonFrameCount)); err != nil {
			return err
		}
	}
	return nil
}

func printPairsRow(d libraryDriver, s scene.Scene) error {
	libraries := []string{"bullet", "fcl", "cgal"}
	var cells []string
	if s.Len() > 10_000 { // Bullet would dominate the total run time
		libraries, cells = libraries[1:], []string{"–"}
	}
	times, err := measureBestOfThree(func() ([]float64, error) { return d.measurePairs(s, libraries) })
	if err != nil {
		return err
	}
	for _, time := range times {
		cells = append(cells, formatNumber(time))
	}
	printSceneRow(s, append(cells, formatRatio(slices.Min(times[:len(libraries)]), times[len(libraries)]))...)
	return nil
}

// measurePairs returns the median frame time of each of libraries, followed by that of fast.
func (d libraryDriver) measurePairs(s scene.Scene, libraries []string) (times []float64, err error) {
	result, err := fastBenchmark.Run(s)
	if err != nil {
		return nil, err
	}
	fastTiming := result.Results[0].Timing
	for _, library := range libraries {
		var libraryTiming bench.Timing
		if err := d.run(s, &libraryTiming, library); err != nil {
			return nil, err
		}
		if libraryTiming.PairCount != fastTiming.PairCount || libraryTiming.Checksum != fastTiming.Checksum {
			return nil, fmt.Errorf("%s and fast find different pairs in %s (%d and %d)", library, s.Name, libraryTiming.PairCount, fastTiming.PairCount)
		}
		times = append(times, libraryTiming.MedianMS)
	}
	return append(times, fastTiming.MedianMS), nil
}

func printRaysTable() error {
	d, err := buildDriver("rays.cpp", "-lembree3")
	defer os.RemoveAll(d.directory)
	if err != nil {
		return err
	}
	printHeader("Scene", "Boxes", "Embree", "`fast`", "Embree / `fast`", "`fast`, batch", "Embree / batch")
	for _, kind := range scene.Kinds() {
		for _, n := range boxCounts {
			s := generateScene(kind, n, comparisonFrameCount)
			times, err := measureBestOfThree(func() ([]float64, error) { return d.measureRays(s) })
			if err != nil {
				return err
			}
			embree, single, batch := times[0], times[1], times[2]
			printSceneRow(s, formatNumber(embree), formatNumber(single), formatRatio(embree, single), formatNumber(batch), formatRatio(embree, batch))
		}
	}
	return nil
}

// measureRays returns the nanoseconds per ray of Embree, of fast, and of fast's batch API.
func (d libraryDriver) measureRays(s scene.Scene) ([]float64, error) {
	timings, err := fastBenchmark.RunRays(s)
	if err != nil {
		return nil, err
	}
	fastTiming, libraryTiming := timings[0], bench.RayTiming{}
	if err := d.run(s, &libraryTiming); err != nil {
		return nil, err
	}
	if math.Abs(libraryTiming.MeanHitTime-fastTiming.MeanHitTime) > 1e-4 { // Embree's driver rounds to float32
		return nil, fmt.Errorf("the mean time of a hit in %s is %g by Embree and %g by fast", s.Name, libraryTiming.MeanHitTime, fastTiming.MeanHitTime)
	}
	return []float64{libraryTiming.RayNS, fastTiming.RayNS, fastTiming.BatchNS}, nil
}
