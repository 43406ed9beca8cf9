package runner

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"

	"example.com/broadphase/internal/harness"
)

// scratchFiles contains the files that one worker writes.
type scratchFiles struct {
	output, result, crash *os.File
	directory             string // "" if the files are in memory
}

// newScratchFiles creates the files in memory (memfd) if the system supports that, and otherwise in a
// new subdirectory of dir. Creating and removing files on disk takes as long as a typical case.
func newScratchFiles(dir string) (*scratchFiles, error) {
	s := &scratchFiles{}
	if s.create(createMemoryFile) == nil {
		return s, nil
	}
	return createDiskFile(dir)
}

func createDiskFile(parent string) (*scratchFiles, error) {
	directory, err := os.MkdirTemp(parent, "broadphase-case-")
	if err != nil {
		return nil, err
	}
	s := &scratchFiles{directory: directory}
	return s, s.create(func(name string) (*os.File, error) { return os.Create(filepath.Join(directory, name)) })
}

func (s *scratchFiles) create(createFile func(name string) (*os.File, error)) error {
	var errs [3]error
	s.output, errs[0] = createFile("printed")
	s.result, errs[1] = createFile(harness.ResultFile)
	s.crash, errs[2] = createFile(harness.CrashFile)
	err := errors.Join(errs[:]...)
	if err != nil {
		s.remove()
	}
	return err
}

// attachToCommand passes the files to cmd.
//
// The output goes to a file, not a pipe. A pipe can fill under load, and Go's built-in print then
// drops text, which would make the output limit nondeterministic.
func (s *scratchFiles) attachToCommand(cmd *exec.Cmd) {
	cmd.Stdout, cmd.Stderr = s.output, s.output
	location := s.directory
	if location == "" {
		location, cmd.ExtraFiles = harness.InheritedDescriptors, []*os.File{s.result, s.crash}
	}
	cmd.Env = append(cmd.Env, harness.EnvScratch+"="+location)
}

func (s *scratchFiles) remove() {
	for _, file := range []*os.File{s.output, s.result, s.crash} {
		_ = file.Close() // file may be nil
	}
	_ = os.RemoveAll(s.directory)
}

// newRewoundReader returns a reader of file from offset 0, independent of the shared file offset.
func newRewoundReader(file *os.File) io.Reader { return io.NewSectionReader(file, 0, 1<<62) }
