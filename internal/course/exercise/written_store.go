package exercise

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/ipynb"
)

// A WrittenAnswer is a student's saved text for a written question: one part for each notebook or file that
// contains a distinct text. A Markdown cell is never sent to the kernel, so the saved notebook is read directly.
// No part is copied to another file, and therefore none can overwrite another.
type WrittenAnswer []AnswerPart

// An AnswerPart is the answer text in one file.
type AnswerPart struct {
	Path string // the source file's slash-separated path, relative to the course root
	Text string
}

// Bytes returns the answer as it is submitted. If there are several parts, each part has a heading.
func (a WrittenAnswer) Bytes() []byte {
	if len(a) == 1 {
		return []byte(a[0].Text + "\n")
	}
	var sections [][]byte
	for _, part := range a {
		sections = append(sections, fmt.Appendf(nil, "## From %s\n\n%s\n", part.Path, part.Text))
	}
	return bytes.Join(sections, []byte("\n"))
}

// ReadWrittenAnswer returns the answer to the written question e from the saved
// notebooks and from e.File(). It is empty if the question is unanswered.
func (e Exercise) ReadWrittenAnswer() (WrittenAnswer, error) {
	notebooks, err := e.readNotebooks()
	if err != nil {
		return nil, err
	}
	var answer WrittenAnswer
	addPart := func(name string, source []byte) {
		text := e.stripPlaceholder(string(source))
		if text != "" && !slices.ContainsFunc(answer, func(p AnswerPart) bool { return p.Text == text }) {
			answer = append(answer, AnswerPart{name, text})
		}
	}
	for _, n := range notebooks {
		addPart(n.path, e.ExtractAnswer(n.Cells))
	}
	source, err := os.ReadFile(e.Course.Path(e.File()))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	source, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), source)
	addPart(e.File(), source)
	return answer, err
}

type savedNotebook struct {
	ipynb.Draft
	path string
}

// readNotebooks returns the notebooks that mention e, including a student's renamed or moved copies.
func (e Exercise) readNotebooks() (notebooks []savedNotebook, err error) {
	for _, pattern := range []string{"notebooks/*.ipynb", "notebooks/*/*.ipynb", "*.ipynb"} {
		names, _ := fs.Glob(os.DirFS(e.Course.Root), pattern) // the pattern is valid
		for _, name := range slices.DeleteFunc(names, isNotebookBackup) {
			data, err := os.ReadFile(e.Course.Path(name))
			if err != nil {
				return nil, err
			}
			if !bytes.Contains(data, []byte(e.ID)) {
				continue
			}
			draft, err := ipynb.ParseDraft(data)
			if err != nil {
				return nil, fmt.Errorf("%s may hold your answer to %s, but it is not a valid notebook (%w): "+
					"repair it, or move it out of the course and write the answer in %s", name, e.ID, err, e.File())
			}
			notebooks = append(notebooks, savedNotebook{draft, name})
		}
	}
	return notebooks, nil
}

// isNotebookBackup reports whether name is hidden, like Jupyter's checkpoints, or is a version that `notebooks refresh` replaced.
func isNotebookBackup(name string) bool {
	return strings.Contains("/"+name, "/.") || path.Dir(name) == "notebooks/edited"
}

// resetNotebooks restores the cells of the written question e in each notebook that contains an answer.
func (e Exercise) resetNotebooks() error {
	notebooks, err := e.readNotebooks()
	if err != nil {
		return err
	}
	stub, err := e.FormatStubCell()
	if err != nil {
		return err
	}
	for _, n := range notebooks {
		if e.ExtractAnswer(n.Cells) == nil {
			continue
		}
		if bytes.Contains(e.ExtractAnswer(n.Cells), []byte(attachmentLinkPrefix)) { // the text backup cannot store an image attachment
			if err := e.backUpNotebook(n); err != nil {
				return err
			}
		}
		for _, i := range slices.Backward(ipynb.FindQuestionCells(n.Cells, e.ID)) {
			switch c := n.Cells[i]; {
			case isStatement(c):
				n.Cells[i].Source = e.FormatStatementCell()
			case c.GetAnswerID() == e.ID:
				n.Cells[i].Source = stub
			default:
				n.Cells = slices.Delete(n.Cells, i, i+1)
			}
		}
		data, err := n.Bytes()
		if err != nil {
			return err
		}
		if err := course.WriteFile(e.Course.Path(n.path), data); err != nil {
			return err
		}
	}
	return nil
}

// attachmentLinkPrefix starts the target of an image that was pasted into a Markdown cell.
const attachmentLinkPrefix = "](attachment:"

// HasAttachment reports whether the answer shows a pasted image, which its text does not contain.
func (a WrittenAnswer) HasAttachment() bool {
	return bytes.Contains(a.Bytes(), []byte(attachmentLinkPrefix))
}

// backUpNotebook stores the whole notebook n among the backups of e's answer.
func (e Exercise) backUpNotebook(n savedNotebook) error {
	data, err := n.Bytes()
	if err == nil {
		_, err = e.WriteBackup(data)
	}
	return err
}
