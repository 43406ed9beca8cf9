package course

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"sync"

	"example.com/broadphase/internal/course/goversion"
)

// A GoToolchain records the installed Go version, and the version selected for the course's builds.
type GoToolchain struct{ Installed, Selected string }

// toolchainCache maps the values of PATH and GOTOOLCHAIN to a GoToolchain.
var toolchainCache sync.Map

// SelectToolchain applies [goversion.Select] to the installed Go. The go command
// downloads any other toolchain on first use.
func (c Course) SelectToolchain(ctx context.Context) (GoToolchain, error) {
	key := [2]string{os.Getenv("PATH"), os.Getenv("GOTOOLCHAIN")}
	if cached, ok := toolchainCache.Load(key); ok {
		return cached.(GoToolchain), nil
	}
	installed, err := c.runGo(ctx, nil, "env", "GOVERSION")
	if err != nil {
		return GoToolchain{}, err
	}
	toolchain := GoToolchain{Installed: installed, Selected: goversion.Select(installed, runtime.Version())}
	if toolchain.Selected != installed {
		if _, err := c.runGo(ctx, toolchain.Env(), "env", "GOVERSION"); err != nil {
			return GoToolchain{}, fmt.Errorf("the installed Go is %s, but the go command could not download that toolchain: %w", toolchain, err)
		}
	}
	toolchainCache.Store(key, toolchain)
	return toolchain, nil
}

// Env returns the environment variables that make the go command switch to t.Selected.
func (t GoToolchain) Env() []string {
	if t.Selected == t.Installed {
		return nil
	}
	return []string{"GOTOOLCHAIN=" + t.Selected}
}

func (t GoToolchain) String() string {
	if t.Selected == t.Installed {
		return t.Installed
	}
	return fmt.Sprintf("%s, and this program builds with %s, the newest release that it supports", t.Installed, t.Selected)
}
