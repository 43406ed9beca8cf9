package gradescope

import (
	"archive/zip"
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/natefinch/atomic"
	"go.yaml.in/yaml/v3"

	"example.com/broadphase/internal/class"
	"example.com/broadphase/internal/course/assignment"
	"example.com/broadphase/internal/grader/check"
)

var (
	//go:embed setup.sh
	setupScript string
	//go:embed run_autograder.sh
	runScript string
)

// zipComment identifies an archive that WriteAutograder wrote, and so may overwrite.
const zipComment = "broadphase autograder"

// WriteAutograder writes the autograder's zip archive to outputPath. The archive contains the private cases and the seed, but no
// solutions.
func WriteAutograder(ctx context.Context, g *class.Grader, outputPath string) error {
	if err := checkOverwrite(outputPath); err != nil {
		return err
	}
	if err := g.BuildCases(ctx); err != nil { // report a compile error here, not on Gradescope
		return err
	}
	a := g.Assignment.ExpandExerciseIDs(g.Set)
	a.FormatVersion = assignment.FormatVersion
	settings, err := yaml.Marshal(a)
	if err != nil {
		return err
	}
	names, err := listCourseFiles(g)
	if err != nil {
		return err
	}
	toolchain, err := g.Set[0].Course.SelectToolchain(ctx)
	if err != nil {
		return err
	}

	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	addEntry := func(name string, mode fs.FileMode, content []byte) error {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		header.SetMode(mode)
		w, err := archive.CreateHeader(header)
		if err == nil {
			_, err = w.Write(content)
		}
		return err
	}
	version, _, _ := strings.Cut(strings.Fields(toolchain.Selected)[0], "-")
	scriptReplacer := strings.NewReplacer("@GO@", version, "\r\n", "\n")
	if err := errors.Join(
		addEntry("setup.sh", 0o755, []byte(scriptReplacer.Replace(setupScript))),
		addEntry("run_autograder", 0o755, []byte(scriptReplacer.Replace(runScript))),
		addEntry("assignment.yaml", 0o644, settings),
		archive.SetComment(zipComment),
	); err != nil {
		return err
	}
	for _, name := range names {
		content, err := os.ReadFile(g.Set[0].Course.Path(name))
		if err := errors.Join(err, addEntry("course/"+name, 0o644, content)); err != nil {
			return err
		}
	}
	if err := archive.Close(); err != nil {
		return err
	}
	return atomic.WriteFile(outputPath, &buffer)
}

func checkOverwrite(outputPath string) error {
	if _, err := os.Lstat(outputPath); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if existing, err := zip.OpenReader(outputPath); err == nil {
		defer existing.Close()
		if existing.Comment == zipComment {
			return nil
		}
	}
	return fmt.Errorf("%s exists, and is not an autograder: choose another --out, such as autograder.zip", outputPath)
}

// listCourseFiles returns the files that grading needs. They include every
// exercise's stub, so that answers to other assignments are recognised.
func listCourseFiles(g *class.Grader) ([]string, error) {
	names := []string{"go.mod", "go.sum"}
	for _, e := range g.Catalog.Set {
		names = append(names, e.StubFile(), path.Join(e.Dir(), "README.md"))
	}
	dirs := []string{"reference", "figures", "internal", "scenefile"}
	for _, e := range g.Catalog.Set {
		dirs = append(dirs, path.Join(e.Dir(), "cases"), path.Join(e.Dir(), "given"))
	}
	for _, e := range g.Set {
		dirs = append(dirs, check.PrivateDir(e))
	}
	for _, dir := range dirs {
		err := fs.WalkDir(os.DirFS(g.Set[0].Course.Root), dir, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && entry.Name()[0] != '.' && !strings.HasSuffix(name, "_test.go") && !slices.Contains(strings.Split(name, "/"), "testdata") {
				names = append(names, name)
			}
			return err
		})
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return names, nil
}
