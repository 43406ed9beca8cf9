package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"example.com/broadphase/internal/bench"
	"example.com/broadphase/reference/algorithms"
	"example.com/broadphase/reference/scene"
)

// The box counts and the frame count of the standard scenes, which include every kind in scene.Kinds. The frame
// count excludes the first frame.
var standardSizes = []int{1000, 10_000, 100_000}

const standardFrameCount = 10

// A benchRun stores the flags and results of one invocation of the bench command.
type benchRun struct {
	bench.Benchmark
	printsJSON, castsRays bool
	plotPath              string
	answerIDs             []string
	stdout, stderr        io.Writer
	results               []bench.SceneResult
}

func newBenchCommand() *cobra.Command {
	var b benchRun
	cmd := &cobra.Command{
		Use:   "bench [FILE]",
		Short: "Time the algorithms on a scene, or on the standard scenes",
		Long: "Time the algorithms on a .csv, .obj or .aabbs scene or, with no FILE, on the standard scenes.\n" +
			"A frame's time covers updating the boxes that moved and finding all pairs. The first frame builds\n" +
			"the structure, and is left out of the median unless it is the only one. See docs/performance.md.",
		GroupID: sceneGroupID,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			return requireArgs("FILE")(cmd, args)
		},
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&b.AlgorithmNames, "algorithm", algorithms.Names(), "the algorithms to time")
	flags.IntVar(&b.ThreadCount, "threads", 1, "threads for the algorithms that can use several")
	flags.DurationVar(&b.TimeLimit, "limit", 3*time.Second, "skip an algorithm that would take longer than this on a scene; 0 skips none, and is assumed if you give both FILE and --algorithm")
	flags.BoolVar(&b.printsJSON, "json", false, "print a line of JSON for each timing")
	flags.StringVar(&b.plotPath, "plot", "", "write a plot to this .svg or .png `file`, replacing it (default with no FILE and no --json: a new bench.svg)")
	flags.BoolVar(&b.castsRays, "rays", false, "time rays between the boxes of the last frame, instead of the frames")
	flags.StringSliceVar(&b.answerIDs, "answer", nil, "also time your answer to the exercise with this `ID`, such as own-grid; without --algorithm, against grid and fast")
	cmd.MarkFlagsMutuallyExclusive("rays", "answer")
	cmd.MarkFlagsMutuallyExclusive("rays", "plot")
	cmd.MarkFlagsMutuallyExclusive("rays", "limit")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		b.stdout, b.stderr = cmd.OutOrStdout(), cmd.ErrOrStderr()
		if err := b.validateFlags(); err != nil {
			return err
		}
		if b.castsRays {
			if !flags.Changed("algorithm") { // brute force would run for minutes
				b.AlgorithmNames = slices.DeleteFunc(bench.ListRayCasters(), func(name string) bool { return name == "brute" })
			}
			return b.castRays(args)
		}
		if len(args) > 0 && flags.Changed("algorithm") && !flags.Changed("limit") {
			b.TimeLimit = 0
		}
		if len(b.answerIDs) > 0 && !flags.Changed("algorithm") {
			b.AlgorithmNames = []string{"grid", "fast"}
		}
		cleanup, err := b.compileAnswers(cmd.Context())
		defer cleanup()
		if err != nil {
			return err
		}
		if len(args) == 0 {
			return b.runStandardScenes()
		}
		return b.runSceneFile(args[0])
	}
	return cmd
}

// validateFlags normalizes the algorithm names, and rejects invalid flags before the benchmark starts.
func (b *benchRun) validateFlags() error {
	for i, name := range b.AlgorithmNames {
		b.AlgorithmNames[i] = strings.ToLower(strings.TrimSpace(name))
	}
	if b.TimeLimit < 0 {
		return fmt.Errorf("--limit %v is negative: give a time such as 30s, or 0 for none", b.TimeLimit)
	}
	if b.plotPath != "" {
		if !slices.Contains([]string{".svg", ".png"}, strings.ToLower(filepath.Ext(b.plotPath))) {
			return fmt.Errorf("--plot %s: end the name in .svg or .png", b.plotPath)
		}
		if info, err := os.Stat(filepath.Dir(b.plotPath)); err != nil || !info.IsDir() {
			return fmt.Errorf("--plot %s: there is no directory %s", b.plotPath, filepath.Dir(b.plotPath))
		}
	}
	return b.Validate()
}

func (b *benchRun) runSceneFile(path string) error {
	s, err := readScene(path)
	if err != nil {
		return err
	}
	if err := b.benchmarkScenes(1, func(int) scene.Scene { return s }); err != nil {
		return err
	}
	if !b.printsJSON {
		err = b.results[0].WriteTable(b.stdout)
	}
	return errors.Join(err, b.reportSkipsAndPlot())
}

func (b *benchRun) runStandardScenes() error {
	err := b.benchmarkScenes(newStandardSceneLoader())
	if err != nil {
		return err
	}
	if !b.printsJSON {
		err = bench.WriteSummary(b.stdout, b.results)
	}
	if !b.printsJSON && b.plotPath == "" && err == nil {
		b.plotPath, err = bench.CreatePlotFile()
	}
	return errors.Join(err, b.reportSkipsAndPlot())
}

func newStandardSceneLoader() (count int, load func(i int) scene.Scene) {
	kinds, sizes := scene.Kinds(), len(standardSizes)
	return len(kinds) * sizes, func(i int) scene.Scene {
		return scene.Generate(kinds[i/sizes], standardSizes[i%sizes], standardFrameCount, 1)
	}
}

// benchmarkScenes benchmarks sceneCount scenes from load. JSON output is streamed after each scene.
func (b *benchRun) benchmarkScenes(sceneCount int, load func(i int) scene.Scene) error {
	return b.runScenesWithProgress(sceneCount, func(i int, out io.Writer) error {
		result, err := b.Run(load(i))
		b.results = append(b.results, result)
		if err != nil || !b.printsJSON {
			return err
		}
		return result.WriteJSON(out, sceneCount > 1)
	})
}

// castRays runs the ray workload on a scene file or, if no file is named, on the standard scenes.
func (b *benchRun) castRays(files []string) error {
	if err := b.ValidateRayCasters(); err != nil {
		return err
	}
	sceneCount, load := newStandardSceneLoader()
	if len(files) > 0 {
		s, err := readScene(files[0])
		if err != nil {
			return err
		}
		sceneCount, load = 1, func(int) scene.Scene { return s }
	}
	var all []bench.RayTiming
	err := b.runScenesWithProgress(sceneCount, func(i int, out io.Writer) error {
		timings, err := b.RunRays(load(i))
		all = append(all, timings...)
		if err != nil || !b.printsJSON {
			return err
		}
		return bench.WriteRaysJSON(out, timings, sceneCount > 1)
	})
	if err != nil || b.printsJSON {
		return err
	}
	return bench.WriteRaysTable(b.stdout, all)
}

// runScenesWithProgress calls run for each scene index, with a progress bar on a terminal. It clears the bar
// before printing run's output.
func (b *benchRun) runScenesWithProgress(sceneCount int, run func(i int, out io.Writer) error) error {
	bar := progressbar.NewOptions(sceneCount*len(b.AlgorithmNames)+1, progressbar.OptionSetWriter(b.stderr),
		progressbar.OptionSetVisibility(isTerminal(b.stderr)),
		progressbar.OptionSetWidth(20), progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false))
	defer bar.Clear() //nolint:errcheck // a failure affects only the progress bar
	b.OnStart = func(algorithm string, s scene.Scene) {
		bar.Describe(fmt.Sprintf("%-13s %-16.16s %8d boxes", algorithm, s.Name, s.Len()))
		_ = bar.Add(1)
	}
	for i := range sceneCount {
		var lines bytes.Buffer
		if err := run(i, &lines); err != nil {
			return err
		}
		if lines.Len() > 0 {
			_ = bar.Clear()
		}
		if _, err := lines.WriteTo(b.stdout); err != nil {
			return err
		}
	}
	return nil
}

// reportSkipsAndPlot prints the skipped algorithms, and saves the plot if plotPath is set.
func (b *benchRun) reportSkipsAndPlot() error {
	var skips []string
	timingCount := 0
	for _, r := range b.results {
		skips, timingCount = append(skips, r.DescribeSkipped()...), timingCount+len(r.CollectTimings())
	}
	if len(skips) > 0 {
		fmt.Fprintf(b.stderr, "\n%s\nThe limit is %v: raise it with --limit.\n", strings.Join(skips, "\n"), b.TimeLimit)
	}
	if b.plotPath == "" || timingCount == 0 {
		return nil
	}
	if err := bench.PlotResults(b.results).Save(b.plotPath); err != nil {
		return err
	}
	fmt.Fprintln(b.stderr, "\nThe plot is in", b.plotPath)
	return nil
}
