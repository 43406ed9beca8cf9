package harness

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"sync"
)

// The environment variables that configure a worker. An answer may not import os, so it can neither
// read them nor write the result.
const (
	EnvScratch       = "BROADPHASE_SCRATCH" // the directory of ResultFile and CrashFile, or InheritedDescriptors
	EnvTable         = "BROADPHASE_TABLE"   // the table index
	EnvCase          = "BROADPHASE_CASE"    // the case index; −1 lists the case names
	EnvSeed          = "BROADPHASE_SEED"
	EnvSkipShrinking = "BROADPHASE_SKIP_SHRINKING" // if set, failing inputs are not minimized
)

// The files that a worker writes.
const (
	ResultFile = "result" // a gob of Result
	CrashFile  = "crash"  // a RowMarker for each finished row, then the runtime's traceback if the process dies
)

// RowMarker is the byte in CrashFile that marks one finished row.
const RowMarker = "\x00"

// InheritedDescriptors is the value of EnvScratch if ResultFile and CrashFile are already open, as
// file descriptors 3 and 4.
const InheritedDescriptors = "inherited"

// DefaultSeed is the seed of the public cases.
const DefaultSeed = 1

// A Result is the output of a worker. A case has passed only if Passed is true.
type Result struct {
	CaseNames []string
	Passed    bool
	Failure   Failure
	Reply     []byte // the argument of [T.SetReply], if the case passed

	UsedSeed      bool // the case read the seed, so the result may differ under another seed
	NeedsCounters bool // the case needs a build that counts statements
	WasAborted    bool // the case exceeded a limit, or was deadlocked
}

// ExitSystemError is the exit code of a worker after a system error that the answer did not cause.
const ExitSystemError = 97

// IsWorker reports whether this process was started to run one case.
func IsWorker() bool { return os.Getenv(EnvScratch) != "" }

// currentCase is the one case of this process.
var currentCase = &T{}

// These files are opened at start-up, because a sandboxed worker cannot open files.
var resultFile, crashFile *os.File

// The grader makes an answer's package import this one, so the limits apply before any code of the
// answer runs, including its init functions.
func init() {
	if !IsWorker() {
		return
	}
	currentCase.seed = uint64(getIntEnv(EnvSeed))
	currentCase.skipShrinking = os.Getenv(EnvSkipShrinking) != ""
	resultFile = openScratchFile(ResultFile, 3)
	crashFile = openScratchFile(CrashFile, 4)
	mustSucceed(debug.SetCrashOutput(crashFile, debug.CrashOptions{}))
	enforceLimits()
}

// Serve runs the case that EnvTable and EnvCase select from tables, and exits.
func Serve(tables ...func() []Case) {
	table := tables[getIntEnv(EnvTable)]()
	index := getIntEnv(EnvCase)
	if index < 0 {
		var list Result
		for _, c := range table {
			list.CaseNames = append(list.CaseNames, c.Name)
		}
		writeResultAndExit(list)
	}
	c := table[index]
	if c.CPU != 0 {
		cpuLimit.Store(int64(c.CPU))
	}
	failure := RunInProcess(c, currentCase)
	if failure == nil && getPeakMemory() > MaxMemoryBytes {
		failure = currentCase.recordFailure(memoryLimitMessage, "")
	}
	if failure != nil {
		writeResultAndExit(Result{Failure: *failure})
	}
	writeResultAndExit(Result{Passed: true, Reply: currentCase.reply})
}

// recordFinishedRow appends a RowMarker to CrashFile, which identifies the current row if the process
// dies without a result. It first checks the memory limit, so that no later row fails for this one.
func recordFinishedRow() {
	if getPeakMemory() > MaxMemoryBytes {
		currentCase.Failf("%s", memoryLimitMessage)
	}
	_, err := crashFile.WriteString(RowMarker)
	mustSucceed(err)
}

// NewT returns the state for one case, whose random inputs use seed.
func NewT(seed uint64) *T { return &T{seed: seed} }

// RunInProcess runs c in this process, and returns its failure or nil.
func RunInProcess(c Case, t *T) *Failure {
	return t.selectSmallestFailure(t.captureFailure(func() { c.Run(t) }))
}

// selectSmallestFailure returns the minimized failure from Shrink if there is one, and otherwise last.
func (t *T) selectSmallestFailure(last *Failure) *Failure {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.smallestFailure != nil {
		return t.smallestFailure
	}
	return last
}

// resultMutex is never unlocked, so that either the case or the watchdog writes the result, not both.
var resultMutex sync.Mutex

// maxResultBytes is the encoded size above which a result's picture is dropped.
const maxResultBytes = 256 << 10

func writeResultAndExit(r Result) {
	resultMutex.Lock()
	r = observer.ReplaceResult(r)
	r.Failure.Stack = r.Failure.Stack[:min(len(r.Failure.Stack), maxResultBytes/2)]
	r.UsedSeed, r.NeedsCounters = currentCase.usedSeed.Load(), currentCase.needsCounters.Load()
	var encoded bytes.Buffer
	mustSucceed(gob.NewEncoder(&encoded).Encode(r.omitFailureFields()))
	if encoded.Len() > maxResultBytes {
		r.Failure.Picture = Picture{}
		encoded.Reset()
		mustSucceed(gob.NewEncoder(&encoded).Encode(r))
	}
	_, err := encoded.WriteTo(resultFile)
	mustSucceed(err)
	mustSucceed(resultFile.Close())
	os.Exit(0)
}

// omitFailureFields returns a passing r without its Failure field. Encoding the gob type descriptors
// of that field takes longer than most cases. The value still decodes as a Result.
func (r Result) omitFailureFields() any {
	if !r.Passed {
		return r
	}
	return struct {
		Passed, UsedSeed, NeedsCounters bool
		Reply                           []byte
	}{r.Passed, r.UsedSeed, r.NeedsCounters, r.Reply}
}

func openScratchFile(name string, descriptor uintptr) *os.File {
	if os.Getenv(EnvScratch) == InheritedDescriptors {
		return os.NewFile(descriptor, name)
	}
	file, err := os.Create(filepath.Join(os.Getenv(EnvScratch), name))
	mustSucceed(err)
	return file
}

func getIntEnv(name string) int64 {
	n, err := strconv.ParseInt(os.Getenv(name), 10, 64)
	mustSucceed(err)
	return n
}

func mustSucceed(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "harness:", err)
		os.Exit(ExitSystemError)
	}
}
