package racefig

import (
	"runtime"
	"time"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/scene"
)

// A heapMeter measures a structure's memory as the growth of the live heap. It retains every
// structure, because an unreachable one may take several garbage collections to be freed.
type heapMeter struct {
	retainedPhases []broad.Phase
	liveBytes      float64
}

func newHeapMeter() *heapMeter {
	for range 3 { // frees the structures of earlier benchmarks
		runtime.GC()
		time.Sleep(time.Millisecond)
	}
	return &heapMeter{liveBytes: readLiveHeapBytes()}
}

// measureStructure returns the heap bytes that the structure called name retains after the first two
// frames of s.
func (meter *heapMeter) measureStructure(name string, s scene.Scene) float64 {
	p, before := newPhaseByName(name), meter.liveBytes
	_, err := s.Play(p, 1)
	panicOnError(err)
	meter.retainedPhases = append(meter.retainedPhases, p)
	meter.liveBytes = readLiveHeapBytes()
	runtime.KeepAlive(meter)
	runtime.KeepAlive(s)
	return meter.liveBytes - before
}

func readLiveHeapBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
