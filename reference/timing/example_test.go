package timing_test

import (
	"fmt"
	"runtime"

	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/timing"
)

func ExamplePlay() {
	run, err := timing.Play(brute.New(), scene.Generate(scene.Uniform, 100, 3, 1), runtime.GC)
	if err != nil {
		panic(err)
	}
	fmt.Println(len(run.FrameTimes), "frames timed, with", run.FrameWork[0].Tests, "tests in the first")
	// Output: 3 frames timed, with 4950 tests in the first
}
