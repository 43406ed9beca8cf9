package cli

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/testkit/coursetest"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/scene"
)

func TestBenchRunsStandardScenesWithoutFile(t *testing.T) {
	t.Chdir(t.TempDir())
	sizes := standardSizes
	standardSizes = []int{20, 60}
	t.Cleanup(func() { standardSizes = sizes })

	out := runCLI(t, 0, "bench")
	assert.Regexp(t, `scene +boxes +brute .* fast\n +uniform +20 `, out)
	assert.Contains(t, out, "The plot is in bench.svg")
	assert.Contains(t, runCLI(t, 0, "bench", "--algorithm", "fast"), "The plot is in bench-2.svg")
	assert.Equal(t, 10, strings.Count(runCLI(t, 0, "bench", "--json", "--algorithm", "fast"), `"scene":`))
	assert.NoFileExists(t, "bench-3.svg")
}

func TestBenchRunsFileAndRejectsInvalidFlags(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("few.csv", []byte("minx,miny,minz,maxx,maxy,maxz\n"+strings.Repeat("0,0,0,1,1,1\n", 400)), 0o644))
	out := runCLI(t, 0, "bench", "few.csv", "--limit", "1ns", "--plot", "few.png")
	assert.Regexp(t, `fast .* 79,800\n`, out)
	assert.FileExists(t, "few.png")
	assert.NoFileExists(t, "bench.svg")
	for flags, expected := range map[string]string{
		"--algorithm magic":      "choose from brute",
		"--algorithm=":           "choose from brute",
		"--threads 0":            "must be at least 1",
		"--limit -1s":            "is negative",
		"--plot few.csv":         "end the name in .svg or .png",
		"--plot nowhere/few.svg": "there is no directory nowhere",
		"more.csv":               "one argument too many",
	} {
		assert.Contains(t, runCLI(t, 1, append([]string{"bench", "few.csv"}, strings.Fields(flags)...)...), expected)
	}
}

func TestBenchCastsRays(t *testing.T) {
	t.Chdir(t.TempDir())
	// Half of the rays start in each box, and hit the other box at t = 3/4 or t = 7/8.
	require.NoError(t, os.WriteFile("two.csv", []byte("minx,miny,minz,maxx,maxy,maxz\n-1,0,0,1,1,1\n6,0,0,10,1,1\n"), 0o644))
	assert.Regexp(t, `^{"algorithm":"fast","ray_ns":[0-9.]+,"mean_time":0.8125,"batch_ns":[0-9.]+}\n$`,
		runCLI(t, 0, "bench", "two.csv", "--rays", "--json", "--algorithm", "fast"))
	assert.Regexp(t, `aabbtree .* 0.812500\n(.*\n)*.* fast .* 0.812500\n`, runCLI(t, 0, "bench", "two.csv", "--rays"))
	assert.Contains(t, runCLI(t, 1, "bench", "two.csv", "--rays", "--algorithm", "grid"), "grid casts no rays: choose from brute")
	assert.Contains(t, runCLI(t, 1, "bench", "two.csv", "--rays", "--plot", "a.svg"), "[plot rays]")
}

func TestPrintPairsSortsByID(t *testing.T) {
	pairs := brute.Pairs(scene.Boxes(scene.Clustered, 500, 1))
	var expected, actual strings.Builder
	for _, p := range pairs {
		fmt.Fprintln(&expected, p.A, p.B)
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
	require.NoError(t, printPairs(&actual, pairs, 500))
	assert.Equal(t, expected.String(), actual.String())
}

func TestBenchTimesAnAnswer(t *testing.T) {
	c := coursetest.CopyCourse(t)
	t.Chdir(c.Root)
	require.NoError(t, os.WriteFile("few.csv", []byte("minx,miny,minz,maxx,maxy,maxz\n"+strings.Repeat("0,0,0,1,1,1\n", 40)), 0o644))
	assert.Contains(t, runCLI(t, 1, "bench", "few.csv", "--answer", "own-tree"), "own-tree cannot be timed: it is not started")
	e := coursetest.LoadExercise(t, c, "own-tree")
	require.NoError(t, e.WriteAnswer([]byte(coursetest.ReadFile(t, c, e.SolutionFile()))))
	assert.Regexp(t, `grid .* 780\n +fast .* 780\n +own-tree .* 780\n`, runCLI(t, 0, "bench", "few.csv", "--answer", "own-tree"))
}
