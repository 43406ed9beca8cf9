package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/go-rod/rod"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/lab/jupyter"
)

// The viewport size in which notebooks are opened, in pixels.
const (
	ViewportWidth  = 1000
	ViewportHeight = 1800
)

// LabOptions selects the notebook that [OpenLab] opens, and its display settings.
type LabOptions struct {
	NotebookPath string // a slash-separated path, relative to the course root
	UseDarkTheme bool
	IsTrusted    bool // allows scripts in stored outputs to run
}

// A Lab is a JupyterLab server and a browser page with one notebook open. The page exposes
// JupyterLab's application object as window.jupyterapp.
type Lab struct {
	Page         *rod.Page
	cleanupFuncs []func()
}

// Close terminates the browser and the server, and removes the temporary Jupyter directories.
func (l *Lab) Close() {
	for i := len(l.cleanupFuncs) - 1; i >= 0; i-- {
		l.cleanupFuncs[i]()
	}
}

// OpenLab serves c with isolated Jupyter settings, and returns when every cell of the notebook is
// rendered. JupyterLab saves the notebooks that it runs, so c should be a copy.
func OpenLab(ctx context.Context, installation jupyter.Installation, c course.Course, options LabOptions) (_ *Lab, err error) {
	l := &Lab{}
	defer func() {
		if err != nil {
			l.Close()
		}
	}()
	jupyterHome, err := os.MkdirTemp("", "broadphase-lab-")
	if err != nil {
		return nil, err
	}
	l.cleanupFuncs = append(l.cleanupFuncs, func() { _ = os.RemoveAll(jupyterHome) })
	if err := writeSettings(jupyter.GetIsolatedDir(jupyterHome, jupyter.EnvSettingsDir), options.UseDarkTheme); err != nil {
		return nil, err
	}
	if options.IsTrusted {
		trust := installation.NewCommand(ctx, jupyter.Trust, c.Path(options.NotebookPath))
		jupyter.IsolateCommand(trust, jupyterHome)
		if err := jupyter.RunCommand(trust); err != nil {
			return nil, err
		}
	}
	serverContext, stop := context.WithCancel(ctx)
	server := installation.NewLabCommand(serverContext, c.Root, options.NotebookPath, "--no-browser", "--port=0", "--expose-app-in-browser")
	jupyter.IsolateCommand(server, jupyterHome)
	serverExit := l.startServer(server, stop)

	page, closeBrowser, err := Open(ctx, ViewportWidth, ViewportHeight)
	if err != nil {
		return nil, err
	}
	l.Page, l.cleanupFuncs = page, append(l.cleanupFuncs, closeBrowser)
	url, token, err := waitForServerURL(jupyter.GetIsolatedDir(jupyterHome, jupyter.EnvRuntimeDir), serverExit)
	if err != nil {
		return nil, err
	}
	if err := page.Navigate(url + "lab/tree/" + options.NotebookPath + "?token=" + token); err != nil {
		return nil, err
	}
	if err := page.Wait(rod.Eval(`() => !!window.jupyterapp?.shell.currentWidget?.context?.isReady && !document.querySelector('#jupyterlab-splash')`)); err != nil {
		return nil, fmt.Errorf("JupyterLab did not open %s: %w", options.NotebookPath, err)
	}
	_, err = page.Eval(`async () => { await jupyterapp.restored; jupyterapp.shell.collapseLeft() }`)
	return l, err
}

// startServer runs server in a goroutine. The returned channel receives its exit error.
func (l *Lab) startServer(server *exec.Cmd, stop func()) <-chan error {
	serverExit := make(chan error, 1)
	go func() {
		defer close(serverExit)
		serverExit <- errors.Join(errors.New("JupyterLab stopped"), jupyter.RunCommand(server))
	}()
	l.cleanupFuncs = append(l.cleanupFuncs, func() {
		stop()
		<-serverExit
	})
	return serverExit
}

// waitForServerURL polls runtimeDir until a server has written its URL there and accepts connections.
func waitForServerURL(runtimeDir string, serverExit <-chan error) (url, token string, err error) {
	for {
		entries, _ := os.ReadDir(runtimeDir)
		for _, e := range entries {
			var server struct {
				URL, Token string
				Port       int
			}
			data, _ := os.ReadFile(filepath.Join(runtimeDir, e.Name()))
			if json.Unmarshal(data, &server) == nil && server.Port != 0 && isListening(server.Port) {
				return server.URL, server.Token, nil
			}
		}
		select {
		case err := <-serverExit:
			return "", "", err
		case <-time.After(50 * time.Millisecond):
		}
	}
}

func isListening(port int) bool {
	conn, err := net.Dial("tcp", fmt.Sprint("127.0.0.1:", port))
	return err == nil && conn.Close() == nil
}

// writeSettings writes JupyterLab settings to dir that disable windowed rendering and the start-up prompts.
func writeSettings(dir string, useDarkTheme bool) error {
	theme := "JupyterLab Light"
	if useDarkTheme {
		theme = "JupyterLab Dark"
	}
	for plugin, settings := range map[string]string{
		"apputils-extension/themes":       `{"theme": "` + theme + `"}`,
		"apputils-extension/notification": `{"fetchNews": "false", "checkForUpdates": false}`,
		"completer-extension/manager":     `{"providerTimeout": 60000}`,
		"notebook-extension/tracker":      `{"windowingMode": "none", "scrollPastEnd": false}`,
	} {
		file := filepath.Join(dir, "@jupyterlab", plugin+".jupyterlab-settings")
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(file, []byte(settings), 0o644); err != nil {
			return err
		}
	}
	return nil
}
