package course

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
)

// ErrNoGo indicates that the go command is not on PATH.
var ErrNoGo = errors.New("the go command is not on PATH: install Go from https://go.dev/dl/")

// BuildGoEnv returns the environment variables that isolate the course's builds from the user's Go
// settings. The go command replaces an empty variable with the value from `go env -w`, so each is
// non-empty. Proxy and cache settings are inherited.
func BuildGoEnv() []string {
	flags := "-mod=readonly -buildvcs=false"
	if strings.Contains(os.Getenv("GOFLAGS"), "-modcacherw") { // affects only the user's module cache, not the build
		flags += " -modcacherw"
	}
	return []string{"GOFLAGS=" + flags, "GO111MODULE=on", "GOWORK=off", "GOOS=" + runtime.GOOS, "GOARCH=" + runtime.GOARCH}
}

// SelectTrimpathFlag returns the -trimpath flag that maximizes build cache hits in c.
//
// Packages built with and without -trimpath have separate cache entries. If this program was built in
// c without the flag, as by `go run .`, most of the course's packages are already cached in that form.
// Any other copy of the course shares cache entries only if paths are trimmed.
func (c Course) SelectTrimpathFlag() string {
	_, source, _, _ := runtime.Caller(0)
	return c.selectTrimpathFlagForSource(source)
}

// selectTrimpathFlagForSource implements [Course.SelectTrimpathFlag]. source is the compile-time path of
// this file.
func (c Course) selectTrimpathFlagForSource(source string) string {
	compiled, errCompiled := os.Stat(source)
	local, errLocal := os.Stat(c.Path("internal/course/gocommand.go"))
	if errCompiled == nil && errLocal == nil && os.SameFile(compiled, local) {
		return "-trimpath=false"
	}
	return "-trimpath"
}

// RunGo runs the go command in the course and returns its output. It builds for this
// machine, without cgo, and with the toolchain of [Course.SelectToolchain]. The
// error includes the command's standard error.
func (c Course) RunGo(ctx context.Context, args ...string) (string, error) {
	return c.RunGoWithEnv(ctx, nil, args...)
}

// RunGoWithEnv is [Course.RunGo] with more environment variables.
func (c Course) RunGoWithEnv(ctx context.Context, env []string, args ...string) (string, error) {
	toolchain, err := c.SelectToolchain(ctx)
	if err != nil {
		return "", err
	}
	return c.runGo(ctx, slices.Concat(toolchain.Env(), env), args...)
}

func (c Course) runGo(ctx context.Context, env []string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = c.Root
	cmd.Env = slices.Concat(cmd.Environ(), BuildGoEnv(), []string{"GOROOT=", "CGO_ENABLED=0"}, env)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return "", ErrNoGo
	case err != nil && stderr.Len() > 0:
		return "", errors.New(strings.TrimSuffix(strings.TrimSpace(stderr.String()), "\nexit status 1"))
	}
	return strings.TrimSpace(string(out)), err
}
