package main

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/mod/module"
	modzip "golang.org/x/mod/zip"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/ipynb"
	"example.com/broadphase/internal/lab/jupyter"
	"example.com/broadphase/internal/lab/notebook"
	"example.com/broadphase/internal/testkit/coursetest"
	"example.com/broadphase/internal/testkit/jupytertest"
)

const version = "v0.1.0"

// runProgram runs argv in dir, requires exit status 0, and returns the combined output.
func runProgram(t *testing.T, dir string, argv ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), argv[0], argv[1:]...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, "%v:\n%s", argv, out)
	return string(out)
}

func writeFile(t *testing.T, path, text string) {
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
}

func formatFileURL(dir string) string {
	return "file:///" + strings.TrimPrefix(filepath.ToSlash(dir), "/")
}

// setUpUserEnvironment simulates a user with Jupyter installed. It returns the home directory, and the
// path at which `go install` writes the command.
func setUpUserEnvironment(t *testing.T) (home, broadphase string) {
	_, in := jupytertest.SetUp(t)
	if runtime.GOOS == "windows" {
		t.Skip("this test stops JupyterLab with a signal")
	}
	home = filepath.Join(t.TempDir(), "Zoë's Übungen 課程")
	require.NoError(t, os.Mkdir(home, 0o755))
	t.Setenv("PATH", filepath.Dir(in.NewCommand(t.Context(), jupyter.Lab).Path)+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("GOBIN", filepath.Join(home, "bin"))
	t.Setenv("GOFLAGS", "-trimpath -modcacherw") // the first shares compiled packages with the kernel
	t.Setenv("CGO_ENABLED", "0")
	return home, filepath.Join(home, "bin", "broadphase")
}

func TestInitWorksAfterInstallFromGit(t *testing.T) {
	home, broadphase := setUpUserEnvironment(t)
	origin := coursetest.CopyCourse(t).Root
	runProgram(t, origin, "git", "init", "-q")
	runProgram(t, origin, "git", "add", ".")
	runProgram(t, origin, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false", "commit", "-qm", "The course")
	runProgram(t, home, "git", "clone", "-q", formatFileURL(origin), "checkout")
	runProgram(t, filepath.Join(home, "checkout"), "go", "install", ".")
	require.NoError(t, os.RemoveAll(filepath.Join(home, "checkout")))

	runProgram(t, home, broadphase, "init", "my course", "--from", formatFileURL(origin))
	whole := course.Course{Root: filepath.Join(home, "my course")}
	checkStudentWorkflow(t, broadphase, whole)

	t.Run("and released", func(t *testing.T) {
		writeFile(t, filepath.Join(home, "week.yaml"), "format: 1\nexercises: [overlap]\n")
		runProgram(t, whole.Root, broadphase, "release", "--assignment", "../week.yaml", "--out", "../week 1")
		week := course.Course{Root: filepath.Join(home, "week 1")}
		checkStudentWorkflow(t, broadphase, week)
		assert.Contains(t, runProgram(t, week.Root, "go", "test", "-vet=off", "./exercises/..."), "ok ")
		runProgram(t, week.Root, "go", "list", "-test", "-deps", "./...") // no test lacks a package
		assert.Contains(t, runProgram(t, week.Root, "go", "run", ".", "submit"), "Packed 1 of 1")
	})
}

func TestInitWorksAfterInstallByVersion(t *testing.T) {
	home, broadphase := setUpUserEnvironment(t)
	publishModule(t, coursetest.CopyCourse(t))
	runProgram(t, home, "go", "install", course.ModulePath+"@"+version)
	runProgram(t, home, broadphase, "init", "my course")
	checkStudentWorkflow(t, broadphase, course.Course{Root: filepath.Join(home, "my course")})

	t.Run("and imported", func(t *testing.T) {
		game := filepath.Join(home, "game")
		writeFile(t, filepath.Join(game, "go.mod"), "module game\ngo 1.26.0\nrequire "+course.ModulePath+" "+version+"\n")
		writeFile(t, filepath.Join(game, "main.go"), `package main
			import ("fmt"; "example.com/broadphase/reference/fast"; "example.com/broadphase/reference/geom")
			func main() { w := fast.New(1); w.Insert(3, geom.AABB{}); w.Insert(8, geom.AABB{}); fmt.Println(w.Pairs(nil)) }`)
		assert.Contains(t, runProgram(t, game, "go", "run", "-mod=mod", "."), "[(3,8)]")
		for path := range strings.FieldsSeq(runProgram(t, game, "go", "list", "-deps", "-f", "{{if not .Standard}}{{.ImportPath}}{{end}}")) {
			assert.Regexp(t, `^(game|example.com/broadphase/reference/.*|golang.org/x/sys/cpu)$`, path)
		}
	})
}

// publishModule serves c as a module version from a file-based GOPROXY, and then deletes c. The test
// uses a separate module cache, populated from the user's.
func publishModule(t *testing.T, c course.Course) {
	proxy := t.TempDir()
	versions := filepath.Join(proxy, course.ModulePath, "@v")
	writeFile(t, filepath.Join(versions, "list"), version+"\n")
	writeFile(t, filepath.Join(versions, version+".info"), `{"Version":"`+version+`"}`)
	writeFile(t, filepath.Join(versions, version+".mod"), coursetest.ReadFile(t, c, "go.mod"))
	archive, err := os.Create(filepath.Join(versions, version+".zip"))
	require.NoError(t, err)
	require.NoError(t, modzip.CreateFromDir(archive, module.Version{Path: course.ModulePath, Version: version}, c.Root))
	require.NoError(t, archive.Close())

	env := strings.Split(runProgram(t, c.Root, "go", "env", "GOMODCACHE", "GOPROXY"), "\n")
	t.Setenv("GOPROXY", formatFileURL(proxy)+","+formatFileURL(filepath.Join(env[0], "cache", "download"))+","+env[1])
	t.Setenv("GOSUMDB", "off") // this version exists nowhere else
	t.Setenv("GOMODCACHE", t.TempDir())
	require.NoError(t, os.RemoveAll(c.Root))
}

// checkStudentWorkflow runs pairs, lab, an exercise cell and check in c.
func checkStudentWorkflow(t *testing.T, broadphase string, c course.Course) {
	writeFile(t, c.Path("two boxes.csv"), "minx,miny,minz,maxx,maxy,maxz\n0,0,0,1,1,1\n1,1,1,2,2,2\n")
	assert.Equal(t, "0 1\n", runProgram(t, c.Root, broadphase, "pairs", "two boxes.csv"))
	assert.Contains(t, fetchLabKernelSpecs(t, broadphase, c), "Go (broadphase)")

	source := coursetest.FindCourse(t)
	solution := coursetest.ReadFile(t, source, coursetest.LoadExercise(t, source, "overlap").SolutionFile())
	in, found := jupyter.Find(c, jupyter.AuthorTools)
	require.True(t, found)
	_, err := notebook.Execute(t.Context(), in, c, ipynb.New(ipynb.Cell{Type: ipynb.Code, Source: ipynb.Text("%%exercise overlap\n" + solution)}))
	require.NoError(t, err)
	assert.Contains(t, runProgram(t, c.Path("notebooks"), broadphase, "check", "overlap"), "solved")
}

// fetchLabKernelSpecs starts `lab`, and returns the server's list of kernels.
func fetchLabKernelSpecs(t *testing.T, broadphase string, c course.Course) (list string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	address := listener.Addr().(*net.TCPAddr)
	require.NoError(t, listener.Close())

	lab := exec.Command(broadphase, "lab", "--", "--no-browser", fmt.Sprint("--port=", address.Port), "--port-retries=0")
	lab.Dir, lab.Stderr, lab.Env = c.Root, t.Output(), append(os.Environ(), "JUPYTER_TOKEN=test")
	jupyter.IsolateCommand(lab, t.TempDir())
	require.NoError(t, lab.Start())
	exited := make(chan error, 1)
	go func() { exited <- lab.Wait() }()
	defer func() { _ = lab.Process.Kill() }() // in case it has not ended by then
	for {
		select {
		case err := <-exited:
			require.NoError(t, err)
			return list
		case <-time.After(100 * time.Millisecond):
		}
		if response, err := http.Get(fmt.Sprintf("http://%s/api/kernelspecs?token=test", address)); err == nil && list == "" {
			body, err := io.ReadAll(response.Body)
			require.NoError(t, errors.Join(err, response.Body.Close(), lab.Process.Signal(os.Interrupt)))
			list = string(body)
		}
	}
}
