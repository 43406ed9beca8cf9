package site

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/lab/eval/bindgen"
)

// An Evaluator is the WebAssembly program that executes live cells in a browser.
type Evaluator struct {
	CompressedWasm []byte // gzip; the page decompresses it, so the server needs no Content-Encoding configuration
	RuntimeScript  []byte // Go's wasm_exec.js
}

// importableLibraries lists the standard packages that a live cell can import, in addition to
// reference/, figures/ and the stubs.
var importableLibraries = []string{
	"bytes", "cmp", "container/...", "errors", "fmt", "iter", "maps", "math", "math/bits", "math/rand/...",
	"reflect", "runtime", "slices", "sort", "strconv", "strings", "sync/...", "time", "unicode/...",
}

const evaluatorMainTemplate = `package main

import (
	_ "%[1]s/.cache/site/bindings"
	"%[1]s/internal/site/worker"
)

func main() { worker.Serve() }
`

// BuildEvaluator compiles the evaluator in the course's cache. The binary contains no exercise files.
func BuildEvaluator(ctx context.Context, c course.Course) (Evaluator, error) {
	unlock, err := course.AcquireFileLock(ctx, c.CachePath("site", "lock"))
	if err != nil {
		return Evaluator{}, err
	}
	defer unlock()
	wasm, program := []string{"GOOS=js", "GOARCH=wasm"}, c.CachePath("site", "evaluator.wasm")
	if err := errors.Join(
		bindgen.Write(ctx, c, ".cache/site/bindings", bindgen.Options{Directories: []string{"reference", "figures"}, Libraries: importableLibraries, Env: wasm, BuildFlags: []string{"-trimpath"}}),
		course.WriteFile(c.CachePath("site", "main", "main.go"), fmt.Appendf(nil, evaluatorMainTemplate, course.ModulePath)),
	); err != nil {
		return Evaluator{}, err
	}
	if _, err := c.RunGoWithEnv(ctx, wasm, "build", "-trimpath", "-ldflags=-s -w", "-o", program, "./.cache/site/main"); err != nil {
		return Evaluator{}, fmt.Errorf("the evaluator could not be built:\n%w", err)
	}
	goRoot, err := c.RunGo(ctx, "env", "GOROOT")
	if err != nil {
		return Evaluator{}, err
	}
	var e Evaluator
	if e.RuntimeScript, err = os.ReadFile(filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js")); err != nil {
		return Evaluator{}, err
	}
	e.CompressedWasm, err = compressFile(program)
	return e, err
}

// compressFile returns the gzip encoding of file. Compression takes seconds, so the result is
// cached in file + ".gz", with the input's digest in the gzip header.
func compressFile(file string) ([]byte, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	if cached, err := os.ReadFile(file + ".gz"); err == nil {
		if r, err := gzip.NewReader(bytes.NewReader(cached)); err == nil && r.Comment == computeDigest(data) {
			return cached, nil
		}
	}
	var compressed bytes.Buffer
	w := gzip.NewWriter(&compressed)
	w.Comment = computeDigest(data)
	if _, err := w.Write(data); err != nil {
		return nil, err
	}
	if err := w.Close(); err != nil {
		return nil, err
	}
	return compressed.Bytes(), course.WriteFile(file+".gz", compressed.Bytes())
}

func computeDigest(data []byte) string { return fmt.Sprintf("%.6x", sha256.Sum256(data)) }
