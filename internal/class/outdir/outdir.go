// Package outdir replaces the generated files in an output directory. It writes
// them to a staging directory first, and replaces only files that an earlier run
// wrote and that have not been modified.
package outdir

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"

	"example.com/broadphase/internal/class/adjust"
	"example.com/broadphase/internal/class/results"
)

// The generated files and directories, besides [results.FileName].
const (
	GradesFile    = "grades.csv"
	GradebookFile = "gradebook.csv"
	ReportFile    = "report.html"
	QuestionsFile = "questions.html"
	FeedbackZip   = "feedback.zip"
	ChangesZip    = "feedback-changes.zip"
	FeedbackDir   = "feedback"
	StaffDir      = "staff"
	SimilarityDir = "similarity"
)

const (
	manifestFile  = ".graded" // the checksum and name of each generated file
	lockFile      = ".lock"
	stagingPrefix = ".draft-"
)

var (
	generatedDirectories = []string{FeedbackDir, StaffDir, SimilarityDir}
	generatedFiles       = []string{GradesFile, GradebookFile, ReportFile, QuestionsFile, results.FileName, FeedbackZip, ChangesZip}
)

// A Directory is a locked output directory. Staged files with other names than the generated ones are temporary.
type Directory struct {
	path, stagingPath string
	lock              *flock.Flock
}

// OpenDirectory creates and locks the directory at path. The caller must call [Directory.Close].
func OpenDirectory(path string) (*Directory, error) {
	d := &Directory{path: path}
	if err := os.MkdirAll(path, 0o755); err != nil {
		return nil, fmt.Errorf("--out must be a directory: %w", err)
	}
	if _, err := d.verifyOutputs(); err != nil {
		return nil, err
	}
	d.lock = flock.New(filepath.Join(path, lockFile))
	if isLocked, err := d.lock.TryLock(); !isLocked {
		return nil, cmp.Or(err, fmt.Errorf("another `grade` is writing to %s: wait for it to end", path))
	}
	entries, err := os.ReadDir(path)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), stagingPrefix) { // a killed run left this staging directory
			err = errors.Join(err, os.RemoveAll(filepath.Join(path, entry.Name())))
		}
	}
	if err == nil {
		d.stagingPath, err = os.MkdirTemp(path, stagingPrefix)
	}
	if err != nil {
		d.Close()
	}
	return d, err
}

// Close deletes the staging directory, and releases the lock.
func (d *Directory) Close() {
	_ = os.RemoveAll(d.stagingPath)
	_ = d.lock.Unlock()
}

// HasPreviousFile reports whether the previous run's file called name exists.
func (d *Directory) HasPreviousFile(name string) bool {
	_, err := os.Stat(filepath.Join(d.path, name))
	return err == nil
}

// StagePreviousFile copies the previous run's file called name to the staging directory.
func (d *Directory) StagePreviousFile(name string) error {
	content, err := os.ReadFile(filepath.Join(d.path, name))
	if err != nil {
		return err
	}
	return d.StageBytes(name, content)
}

// StageFile creates the file name in the staging directory, and calls write to produce the content.
func (d *Directory) StageFile(name string, write func(io.Writer) error) error {
	path := filepath.Join(d.stagingPath, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(file)
	return errors.Join(write(buffered), buffered.Flush(), file.Close())
}

// StageBytes writes content to the file name in the staging directory.
func (d *Directory) StageBytes(name string, content []byte) error {
	return d.StageFile(name, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

// ReadStagedFile returns a staged file's content.
func (d *Directory) ReadStagedFile(name string) ([]byte, error) {
	return os.ReadFile(filepath.Join(d.stagingPath, name))
}

// An outputFile is a file whose path is, or is below, one of the generated names.
type outputFile struct{ relativePath, manifestLine string }

func listOutputs(root string) (outputs []outputFile, err error) {
	for _, top := range slices.Concat(generatedFiles, generatedDirectories) {
		err := filepath.WalkDir(filepath.Join(root, top), func(path string, entry fs.DirEntry, err error) error {
			if err != nil || strings.HasPrefix(entry.Name(), ".") || entry.IsDir() && slices.Contains(generatedDirectories, entry.Name()) {
				return err
			}
			name, _ := filepath.Rel(root, path) // path starts with root
			hash := sha256.New()
			if entry.Type().IsRegular() {
				file, err := os.Open(path)
				if err != nil {
					return err
				}
				defer file.Close()
				if _, err := io.Copy(hash, file); err != nil {
					return err
				}
			}
			outputs = append(outputs, outputFile{name, fmt.Sprintf("%x  %s\n", hash.Sum(nil), filepath.ToSlash(name))})
			return nil
		})
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return outputs, nil
}

// verifyOutputs returns the previous run's files, or an error if one does not match the manifest.
func (d *Directory) verifyOutputs() ([]outputFile, error) {
	manifest, _ := os.ReadFile(filepath.Join(d.path, manifestFile)) // if the manifest is missing, no file matches
	lines := slices.Sorted(strings.Lines(string(manifest)))
	outputs, err := listOutputs(d.path)
	for _, o := range outputs {
		switch _, found := slices.BinarySearch(lines, o.manifestLine); {
		case found:
		case o.relativePath == results.FileName:
			return nil, fmt.Errorf("%s was not written by `grade`, or was modified: restore it, or grade all the submissions into another --out", filepath.Join(d.path, o.relativePath))
		default:
			return nil, fmt.Errorf("%s was not written by `grade`, or was modified, and would be lost: move it, or choose another --out. "+
				"Changes to marks belong in %s", filepath.Join(d.path, o.relativePath), adjust.FileName)
		}
	}
	return outputs, err
}

// Commit replaces the previous run's files with the staged ones.
func (d *Directory) Commit() error {
	previous, err := d.verifyOutputs()
	if err != nil {
		return err
	}
	staged, err := listOutputs(d.stagingPath)
	if err != nil {
		return err
	}
	if err := d.writeManifest(append(previous, staged...)); err != nil { // listing both sets allows an interrupted commit to be retried
		return err
	}
	for _, o := range previous {
		if o.relativePath == results.FileName { // results.json is the only persistent state, so it is replaced and never removed
			continue
		}
		if err := os.Remove(filepath.Join(d.path, o.relativePath)); err != nil {
			return err
		}
	}
	for _, o := range staged {
		path := filepath.Join(d.path, o.relativePath)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.Rename(filepath.Join(d.stagingPath, o.relativePath), path)); err != nil {
			return err
		}
	}
	return d.writeManifest(staged)
}

func (d *Directory) writeManifest(outputs []outputFile) error {
	var manifest strings.Builder
	for _, o := range outputs {
		manifest.WriteString(o.manifestLine)
	}
	return atomic.WriteFile(filepath.Join(d.path, manifestFile), strings.NewReader(manifest.String()))
}
