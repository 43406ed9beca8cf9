package toolchain

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/broadphase/internal/course/goversion"
	"example.com/broadphase/internal/harness/runner"
)

// The resource limits of the compiler and the linker, against pathological source. A typical answer
// uses less than 5% of the CPU limit.
const (
	maxToolCPU         = 10 * time.Second
	maxToolMemoryBytes = 512 << 20
	maxToolFileBytes   = 128 << 20
	toolTimeout        = 5 * time.Minute
)

// A BuildError is a tool's diagnostic about the source. Any other error is a system failure.
type BuildError string

func (r BuildError) Error() string { return string(r) }

// A Package is a set of source files to compile in its own scratch directory.
type Package struct {
	ImportPath string
	Dir        string            // the scratch directory
	DisplayDir string            // replaces Dir in messages and tracebacks
	Files      map[string][]byte // the source files, by file name
}

func (p Package) getArchivePath() string { return filepath.Join(p.Dir, "package.a") }

func (p Package) writeFiles() error {
	if err := os.MkdirAll(p.Dir, 0o755); err != nil {
		return err
	}
	for name, source := range p.Files {
		if err := os.WriteFile(filepath.Join(p.Dir, name), source, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// Compile compiles p, which may import the loaded packages and dependencies.
func (t *Toolchain) Compile(ctx context.Context, p Package, dependencies ...Package) error {
	if err := errors.Join(p.writeFiles(), t.writeImportConfig(p.Dir, dependencies)); err != nil {
		return err
	}
	args := []string{
		"-p", p.ImportPath, "-o", p.getArchivePath(), "-importcfg", "importcfg", "-trimpath", p.Dir + "=>" + p.DisplayDir,
		"-lang=" + goversion.Language, "-complete", "-nolocalimports", "-pack", "-dwarf=false",
	}
	_, err := t.runTool(ctx, p.Dir, "compile", append(args, slices.Sorted(maps.Keys(p.Files))...)...)
	return err
}

// Link links a compiled main package, and returns the program's path.
func (t *Toolchain) Link(ctx context.Context, main Package) (string, error) {
	program := filepath.Join(main.Dir, "cases.exe")
	_, err := t.runTool(ctx, main.Dir, "link", "-o", program, "-importcfg", "importcfg", "-buildmode=exe", "-s", "-w", main.getArchivePath())
	return program, err
}

// AddCounters returns file of p instrumented with a coverage counter in every basic block. The
// counters are the fields Count and NumStmt of the package-level variable named variable.
func (t *Toolchain) AddCounters(ctx context.Context, p Package, file, variable string) ([]byte, error) {
	if err := p.writeFiles(); err != nil {
		return nil, err
	}
	return t.runTool(ctx, p.Dir, "cover", "-mode=count", "-var="+variable, filepath.Join(p.Dir, file))
}

func (t *Toolchain) runTool(ctx context.Context, dir, tool string, args ...string) (out []byte, err error) {
	err = runner.RetryOnSystemFailure(ctx, func() (err error) {
		out, err = t.runToolOnce(ctx, dir, tool, args)
		return err
	})
	return out, err
}

func (t *Toolchain) runToolOnce(parent context.Context, dir, tool string, args []string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(parent, toolTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, filepath.Join(t.env["GOTOOLDIR"], tool), args...)
	cmd.Dir = dir
	// A tool is short-lived, so garbage collection is off until it reaches GOMEMLIMIT.
	cmd.Env = []string{"PWD=" + dir, "TMPDIR=" + dir, "TMP=" + dir, "GOMAXPROCS=2", "GOGC=off", "GOMEMLIMIT=256MiB"}
	for name, value := range t.env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	out := &limitedWriter{}
	cmd.Stdout, cmd.Stderr = out, out
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	setResourceLimits(cmd.Process.Pid)
	err := cmd.Wait()
	switch state := cmd.ProcessState; {
	case parent.Err() != nil:
		return nil, parent.Err()
	case state.UserTime()+state.SystemTime() > maxToolCPU:
		return nil, BuildError(fmt.Sprintf("the %s step needs more than %v of CPU time: is a type or a constant enormous?", tool, maxToolCPU))
	case err == nil:
		return out.text, nil
	case runner.IsSystemFailure(state, out.text):
		return nil, fmt.Errorf("the %s step: %w (%v)", tool, runner.ErrSystemFailure, state)
	case runner.IsOutOfMemory(out.text), bytes.HasPrefix(out.text, []byte("SIGSEGV")): // the garbage collector can crash with SIGSEGV when an allocation fails
		return nil, BuildError(fmt.Sprintf("the %s step needs more than %d MB of memory: is an array enormous?", tool, maxToolMemoryBytes>>20))
	case bytes.HasSuffix(out.text, []byte(": file too large\n")):
		return nil, BuildError(fmt.Sprintf("the %s step writes more than %d MB: is an array enormous?", tool, maxToolFileBytes>>20))
	}
	return nil, BuildError(fmt.Sprintf("%.4000s", strings.TrimSpace(string(out.text))))
}

// limitedWriter stores the first 8 MB of a tool's output and discards the rest. That is enough for the
// largest instrumented answer.
type limitedWriter struct{ text []byte }

func (c *limitedWriter) Write(p []byte) (int, error) {
	c.text = append(c.text, p[:min(len(p), 8<<20-len(c.text))]...)
	return len(p), nil
}
