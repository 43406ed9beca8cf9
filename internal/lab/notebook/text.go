// Package notebook converts the notebooks' Markdown text to executed .ipynb files, and checks that
// the stored files are up to date.
package notebook

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/course/ipynb"
	"example.com/broadphase/internal/lab/jupyter"
)

// convertText converts the Markdown text of the notebook name with jupytext, and expands its exercise cells.
func convertText(ctx context.Context, installation jupyter.Installation, c course.Course, name string) (ipynb.File, error) {
	text, err := os.ReadFile(c.Path(course.GetNotebookTextPath(name)))
	if err != nil {
		return ipynb.File{}, err
	}
	if !utf8.Valid(text) {
		return ipynb.File{}, fmt.Errorf("%s is not UTF-8: save it again with that encoding", course.GetNotebookTextPath(name))
	}
	input := ipynb.NormalizeText(text)
	if !bytes.HasPrefix(input, []byte("---\n")) {
		input = append([]byte(jupytextHeader), input...)
	}
	scratchDir, err := os.MkdirTemp("", "broadphase-jupytext-")
	if err != nil {
		return ipynb.File{}, err
	}
	defer os.RemoveAll(scratchDir)
	converted := filepath.Join(scratchDir, name+".ipynb")
	cmd := installation.NewCommand(ctx, jupyter.Jupytext, "--from", "md", "--to", "ipynb", "--output", converted)
	cmd.Stdin = bytes.NewReader(input)
	cmd.Env = append(cmd.Env, "PYTHONUTF8=1")
	if err := jupyter.RunCommand(cmd); err != nil {
		return ipynb.File{}, fmt.Errorf("jupytext cannot parse %s: %w", course.GetNotebookTextPath(name), err)
	}
	f, err := ipynb.Read(converted)
	if err != nil {
		return ipynb.File{}, err
	}
	for i, cell := range f.Cells {
		if cell.Type == ipynb.Markdown { // without a bottom margin, a closed <details> looks like the next paragraph's heading
			f.Cells[i].Source = ipynb.Text(strings.ReplaceAll(string(cell.Source), "<details><summary>", `<details style="margin-bottom:1em"><summary>`))
		}
		// jupytext converts a block in another language to a code cell that starts with %%LANGUAGE.
		// Convert it back to Markdown.
		if listing, ok := strings.CutPrefix(string(cell.Source), "%%"); ok && cell.Type == ipynb.Code && !ipynb.IsExercise(string(cell.Source)) {
			f.Cells[i] = ipynb.Cell{Type: ipynb.Markdown, Source: ipynb.Text("```" + listing + "\n```")}
		}
	}
	cells, err := expandExercises(c, f.Cells)
	f = ipynb.New(cells...)
	f.RecordText(text)
	return f, err
}

// jupytextHeader is the YAML front matter that makes jupytext convert ```go blocks to code cells.
const jupytextHeader = "---\njupyter:\n  kernelspec: {display_name: Go, language: go, name: " + ipynb.KernelName + "}\n---\n\n"

// expandExercises replaces each `%%exercise ID` cell in cells with the exercise's statement cell and
// answer cell.
func expandExercises(c course.Course, cells []ipynb.Cell) ([]ipynb.Cell, error) {
	var out []ipynb.Cell
	for _, cell := range cells {
		if cell.Type != ipynb.Code || !ipynb.IsExercise(string(cell.Source)) {
			out = append(out, cell)
			continue
		}
		fields := strings.Fields(string(cell.Source))
		if len(fields) != 2 {
			return nil, fmt.Errorf("an exercise cell must contain only `%%%%exercise ID`, because the stub is inserted automatically:\n%s", indentText(string(cell.Source)))
		}
		set, err := exercise.Load(c)
		if err != nil {
			return nil, err
		}
		e, err := set.Find(fields[1])
		if err != nil {
			return nil, err
		}
		statement, answer, err := e.BuildCells()
		if err != nil {
			return nil, err
		}
		answer.Metadata.ViewState = cell.Metadata.ViewState
		answer.Metadata.Tags = append(answer.Metadata.Tags, cell.Metadata.Tags...)
		out = append(out, statement, answer)
	}
	return out, nil
}

func indentText(text string) string { return "    " + strings.ReplaceAll(text, "\n", "\n    ") }
