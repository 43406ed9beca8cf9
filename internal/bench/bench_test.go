package bench

import (
	"bytes"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/timing"
)

func TestMeasureSceneReportsLastFramePairs(t *testing.T) {
	s := scene.Generate(scene.Uniform, 203, 3, 1)
	actual, err := MeasureScene("brute", timing.Maker(func() (broad.Phase, error) { return brute.New(), nil }).PlayWithGC, s)
	require.NoError(t, err)
	expected := brute.Pairs(s.Frames[3])
	assert.Equal(t, len(expected), actual.PairCount)
	assert.Equal(t, computeChecksum(expected, 203), actual.Checksum)
	assert.LessOrEqual(t, actual.MedianMS, actual.WorstMS)
}

func TestCheckAgreementRejectsDifferentChecksums(t *testing.T) {
	one, other := AlgorithmResult{Timing: Timing{Algorithm: "one", Checksum: 1}}, AlgorithmResult{Timing: Timing{Algorithm: "other", Checksum: 2}}
	assert.NoError(t, SceneResult{Results: []AlgorithmResult{{IsSkipped: true}, one, one}}.checkAgreement())
	assert.ErrorContains(t, SceneResult{Results: []AlgorithmResult{one, other}}.checkAgreement(), "one and other find different pairs")
}

func TestReportWritersHandleSkippedAlgorithms(t *testing.T) {
	newResult := func(name string, boxes int, ms float64) SceneResult {
		return SceneResult{name, boxes, []AlgorithmResult{
			{Timing{Algorithm: "brute"}, true, 12_345 * time.Millisecond},
			{Timing: Timing{Algorithm: "fast", MedianMS: ms, PairCount: 3, Checksum: 9}},
		}}
	}
	results := []SceneResult{newResult("level", 1000, 0.01234), newResult("level", 10_000, 123.4), newResult("heap", 1000, 0)}
	var out bytes.Buffer
	require.NoError(t, WriteSummary(&out, results))
	require.NoError(t, results[1].WriteJSON(&out, true))
	assert.Equal(t, `Milliseconds a frame (median)

  scene   boxes    brute    fast
  level   1,000  skipped  0.0123
  level  10,000  skipped     123
   heap   1,000  skipped  0.0000
{"algorithm":"fast","median_ms":123.4,"pairs":3,"checksum":"9","scene":"level","boxes":10000}
`, out.String())
	assert.Equal(t, []string{"skipped brute on heap, 1,000 boxes: it would take about 12s"}, results[2].DescribeSkipped())
	assert.Contains(t, PlotResults(results).SVG(), "heap")
	assert.Contains(t, PlotResults(results[2:]).SVG(), "fast")
}

func TestCreatePlotFilePreservesExistingFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("bench.svg", []byte("mine"), 0o644))
	for _, expected := range []string{"bench-2.svg", "bench-3.svg"} {
		name, err := CreatePlotFile()
		require.NoError(t, err)
		assert.Equal(t, expected, name)
	}
	content, err := os.ReadFile("bench.svg")
	require.NoError(t, err)
	assert.Equal(t, "mine", string(content))
}
