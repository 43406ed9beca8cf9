package cli

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/broadphase/reference/algorithms"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/scenefile"
)

// maxPairs is the approximate limit on pairs per frame. Each pair occupies 16 bytes.
const maxPairs = 100_000_000

func newPairsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "pairs FILE [--algorithm NAME]",
		Short:   "Print the overlapping pairs of a .csv, .obj or .aabbs scene",
		Long:    "Print one line `i j` for each overlapping pair: zero-based in file order, i < j, sorted.",
		GroupID: sceneGroupID,
		Args:    requireArgs("FILE"),
	}
	algorithm := cmd.Flags().String("algorithm", algorithms.GetDefaultName(), "one of "+strings.Join(algorithms.Names(), ", "))
	frame := cmd.Flags().Int("frame", 0, "print the pairs of this frame of a recording, counted from 0 (default: the last)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		p, err := algorithms.New(*algorithm, runtime.GOMAXPROCS(0))
		if err != nil {
			return err
		}
		s, err := readScene(args[0])
		if err != nil {
			return err
		}
		if last := len(s.Frames) - 1; !cmd.Flags().Changed("frame") {
			*frame = last
		} else if *frame < 0 || *frame > last {
			return fmt.Errorf("%s has no frame %d: its frames are 0 to %d", args[0], *frame, last)
		}
		pairs, err := s.Play(preallocatingPhase{p, int(1.1 * estimatePairCount(s.Frames[*frame]))}, *frame)
		if err != nil {
			return err
		}
		return printPairs(cmd.OutOrStdout(), pairs, s.Len())
	}
	return cmd
}

// preallocatingPhase reserves capacity for expectedPairCount pairs before each query. Growing the
// slice by append would allocate four times its size as garbage, which can exhaust memory in a dense
// scene.
type preallocatingPhase struct {
	broad.Phase
	expectedPairCount int
}

func (r preallocatingPhase) Pairs(dst []geom.Pair) []geom.Pair {
	return r.Phase.Pairs(slices.Grow(dst, r.expectedPairCount))
}

func (r preallocatingPhase) Move(frame []geom.AABB, ids []int) error {
	return broad.Move(r.Phase, frame, ids)
}

// printPairs prints pairs, whose box ids are below n, to w in sorted order.
func printPairs(w io.Writer, pairs []geom.Pair, n int) error {
	out := bufio.NewWriterSize(w, 1<<16)
	var first []byte
	for a, partners := range groupPairsByFirstID(pairs, n) {
		first = append(strconv.AppendInt(first[:0], int64(a), 10), ' ')
		for _, b := range partners {
			line := strconv.AppendInt(append(out.AvailableBuffer(), first...), int64(b), 10)
			if _, err := out.Write(append(line, '\n')); err != nil {
				return err
			}
		}
	}
	return out.Flush()
}

// groupPairsByFirstID yields each box id below n with the sorted ids of the later boxes that it overlaps. A
// comparison sort of all pairs would be slower than the pair query, so groupPairsByFirstID uses a counting sort
// by A, which leaves only short runs to sort by comparison.
func groupPairsByFirstID(pairs []geom.Pair, n int) iter.Seq2[int, []int32] {
	start := make([]int, n+1)
	for _, p := range pairs {
		start[p.A]++
	}
	for a := range n {
		start[a+1] += start[a] // prefix sum: the end index of each run
	}
	partners := make([]int32, len(pairs))
	for _, p := range pairs {
		start[p.A]--
		partners[start[p.A]] = int32(p.B)
	}
	return func(yield func(int, []int32) bool) {
		for a := range n {
			run := partners[start[a]:start[a+1]]
			if slices.Sort(run); len(run) > 0 && !yield(a, run) {
				return
			}
		}
	}
}

// readScene reads the scene at path, and rejects it if the estimated pair count of a frame exceeds
// maxPairs.
func readScene(path string) (scene.Scene, error) {
	s, err := scenefile.Read(path)
	for f, boxes := range s.Frames {
		if estimate := estimatePairCount(boxes); estimate > maxPairs {
			return s, fmt.Errorf("%s: frame %d has about %.2g overlapping pairs, and the limit is %d: are the boxes in the units that you meant?",
				path, f, estimate, maxPairs)
		}
	}
	return s, err
}

// estimatePairCount estimates the number of overlapping pairs by Monte Carlo sampling, with enough
// samples for 100 hits in a scene at maxPairs. It returns 0 if the count is negligible, or too small
// to estimate.
func estimatePairCount(boxes []geom.AABB) float64 {
	n := len(boxes)
	all := float64(n) * float64(n-1) / 2
	if all <= maxPairs/100 {
		return 0
	}
	r := rand.New(rand.NewPCG(1, 1))
	samples, hits := max(1000, int(100*all/maxPairs)), 0
	for range samples {
		if i, j := r.IntN(n), r.IntN(n); i != j && geom.Overlap(boxes[i], boxes[j]) {
			hits++
		}
	}
	if hits < 30 {
		return 0
	}
	return all * float64(hits) / float64(samples)
}
