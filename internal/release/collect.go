package release

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/course/ipynb"
)

//go:embed handout
var handoutFiles embed.FS

// handoutPaths maps the files that exist only in a student copy to their paths in handoutFiles.
var handoutPaths = map[string]string{
	"README.md":                   "handout/README.md",
	".github/workflows/check.yml": "handout/check.yml",
}

// The allowlists of files and source extensions in a release, and the test directories that it
// excludes.
var (
	individualFiles = []string{
		"go.mod", "go.sum", "main.go", "LICENSE", ".gitignore", ".gitattributes",
		".binder/environment.yml", ".binder/postBuild", ".devcontainer/devcontainer.json", ".devcontainer/jupyter_server_config.py",
		"docs/students.md", "docs/setup.md", "docs/scenes.md", "docs/performance.md", "docs/errata.md", "docs/glossary.md",
	}
	testDirectories  = []string{"testdata", "coursetest", "jupytertest"}
	sourceExtensions = []string{".go", ".s", ".cpp", ".h", ".html", ".js", ".css", ".svg", ".md", ".yml", ".sh", ".tmpl"}
)

// addProgram adds the command, the reference with its tests, the students' manual, and any further pages.
func (f fileSet) addProgram(c course.Course, pages []string) (err error) {
	for _, name := range slices.Concat(individualFiles, pages) {
		if f[name], err = os.ReadFile(c.Path(name)); err != nil {
			return err
		}
	}
	for name, source := range handoutPaths {
		if f[name], err = handoutFiles.ReadFile(source); err != nil {
			return err
		}
	}
	if f["go.mod"], err = dropIgnoreDirective(f["go.mod"]); err != nil {
		return err
	}
	for _, dir := range []string{"reference", "figures", "internal", "scenefile"} {
		if err := f.addSources(c, dir, dir == "reference"); err != nil {
			return err
		}
	}
	return nil
}

// dropIgnoreDirective removes `ignore ./exercises` from goMod, so that `go test ./...` tests the
// exercises.
func dropIgnoreDirective(goMod []byte) ([]byte, error) {
	mod, err := modfile.Parse("go.mod", goMod, nil)
	if err != nil {
		return nil, err
	}
	if err := mod.DropIgnore("./exercises"); err != nil {
		return nil, err
	}
	mod.Cleanup()
	return mod.Format()
}

// addSources adds the source files below dir, if dir exists. Tests are included only if withTests is
// set.
func (f fileSet) addSources(c course.Course, dir string, withTests bool) error {
	return fs.WalkDir(os.DirFS(c.Root), dir, func(name string, entry fs.DirEntry, err error) error {
		if errors.Is(err, fs.ErrNotExist) && name == dir {
			return nil
		} else if err != nil {
			return err
		}
		isTest := slices.Contains(testDirectories, entry.Name()) || strings.HasSuffix(name, "_test.go")
		isIncluded := entry.Name()[0] != '.' && (withTests || !isTest)
		switch {
		case entry.IsDir() && !isIncluded:
			return fs.SkipDir
		case entry.Type().IsRegular() && isIncluded && slices.Contains(sourceExtensions, path.Ext(name)):
			f[name], err = os.ReadFile(c.Path(name))
		}
		return err
	})
}

var pointsLinePattern = regexp.MustCompile(`(?m)^points:[^\r\n]*`)

// addExercise adds the files of e, with the stub as the answer and with the assignment's points and
// hints.
func (f fileSet) addExercise(e exercise.Exercise) (err error) {
	readme := path.Join(e.Dir(), "README.md")
	for _, name := range []string{readme, e.StubFile(), getGoFile(e)} {
		if f[name], err = os.ReadFile(e.Course.Path(name)); err != nil {
			return err
		}
	}
	f[e.File()] = f[e.StubFile()]
	f[readme] = []byte(exercise.TruncateHints(string(f[readme]), len(e.Hints)))
	span := pointsLinePattern.FindIndex(f[readme])
	if span == nil {
		return fmt.Errorf("%s: `points:` must start a line of its own", readme)
	}
	f[readme] = slices.Replace(f[readme], span[0], span[1], formatPointsSettings(e, f[readme])...)
	return errors.Join(
		f.addSources(e.Course, path.Join(e.Dir(), "cases"), false),
		f.addSources(e.Course, path.Join(e.Dir(), "racer"), false),
		f.addSources(e.Course, path.Join(e.Dir(), "given"), false))
}

// addNotebooks adds the notebooks in names, with only the selected exercises.
func (f fileSet) addNotebooks(c course.Course, names []string, all, selected exercise.Set, rerun RerunFunc) error {
	for _, name := range names {
		f[course.GetNotebookPath(name)] = nil // the entry prevents links to this notebook from being disabled
	}
	for _, name := range names {
		nb, err := prepareNotebook(c, name, all, selected, rerun)
		if err != nil {
			return fmt.Errorf("notebook %s: %w", name, err)
		}
		for i, cell := range nb.Cells {
			if cell.Type == ipynb.Markdown {
				nb.Cells[i].Source = ipynb.Text(disableBrokenLinks(string(cell.Source), course.GetNotebookPath(name), f.containsPath))
			}
		}
		nb.RecordSourceChecksum()
		if f[course.GetNotebookPath(name)], err = nb.Bytes(); err != nil {
			return err
		}
	}
	return nil
}

// disableBrokenPageLinks applies disableBrokenLinks to the manual and the exercise statements.
func (f fileSet) disableBrokenPageLinks() {
	for name, content := range f {
		if isPage(name) {
			f[name] = []byte(disableBrokenLinks(string(content), name, f.containsPath))
		}
	}
}

// containsPath reports whether name is a file in f, or an ancestor directory of one.
func (f fileSet) containsPath(name string) bool {
	for file := range f {
		if file == name || name == "." || strings.HasPrefix(file, name+"/") {
			return true
		}
	}
	return false
}
