package verify

import (
	"errors"
	"fmt"
	"go/scanner"
	"go/token"
	"slices"
	"strings"
)

// A hunk replaces consecutive lines of the model solution.
type hunk struct{ oldLines, newLines []string }

// parseEdit parses text, one section of an edit file: a description, then diff hunks separated by empty
// lines.
func parseEdit(text, descriptionPrompt string) ([]hunk, error) {
	var edit []hunk
	hasDescription, isInHunk := false, false
	for line := range strings.SplitSeq(text, "\n") {
		if line == "" {
			isInHunk = false
			continue
		}
		if strings.HasPrefix(line, "--") {
			return nil, fmt.Errorf("`%s` is no heading: write it like `-- strict --`, with the spaces", line)
		}
		prefix, code := line[0], line[1:]
		if !strings.ContainsRune("-+ \t", rune(prefix)) {
			if len(edit) > 0 {
				return nil, fmt.Errorf("`%s` must start with - (old), + (new) or a space (unchanged)", line)
			}
			hasDescription = true
			continue
		}
		if !isInHunk {
			edit, isInHunk = append(edit, hunk{}), true
		}
		r := &edit[len(edit)-1]
		if prefix != '+' {
			r.oldLines = append(r.oldLines, code)
		}
		if prefix != '-' {
			r.newLines = append(r.newLines, code)
		}
	}
	switch {
	case !hasDescription:
		return nil, errors.New("it must start with a sentence, not indented, that says " + descriptionPrompt)
	case len(edit) == 0:
		return nil, errors.New("it changes nothing: add lines that start with - (old) and + (new)")
	}
	return edit, nil
}

// applyEdit applies the hunks of edit to solution. Each hunk is matched against the original solution,
// so their order does not matter.
func applyEdit(solution string, edit []hunk) (string, error) {
	lines := strings.Split(solution, "\n")
	edited, isReplaced := slices.Clone(lines), make([]bool, len(lines))
	for _, r := range edit {
		first, last, err := r.findLineRange(lines)
		if err != nil {
			return "", err
		}
		for i := first; i <= last; i++ {
			if isReplaced[i] {
				return "", fmt.Errorf("two replacements cover line %d of the solution: join them", i+1)
			}
			edited[i], isReplaced[i] = "", true
		}
		edited[first] = strings.Join(r.newLines, "\n")
	}
	return strings.Join(edited, "\n"), nil
}

// findLineRange returns the unique range of lines that matches r.oldLines, ignoring whitespace and
// comments.
func (r hunk) findLineRange(lines []string) (first, last int, err error) {
	solutionCode, lineIndices := tokenizeLines(lines)
	old, _ := tokenizeLines(r.oldLines)
	if len(old) == 0 {
		return 0, 0, fmt.Errorf("nothing says where this goes: add the line before it, starting with a space:%s", indentLines(r.newLines))
	}
	if changed, _ := tokenizeLines(r.newLines); slices.Equal(old, changed) {
		return 0, 0, fmt.Errorf("this replacement changes nothing, since spacing and comments do not count:%s", indentLines(r.oldLines))
	}
	var matches []string
	for i := range len(solutionCode) - len(old) + 1 {
		if slices.Equal(solutionCode[i:i+len(old)], old) {
			first, last = lineIndices[i], lineIndices[i+len(old)-1]
			matches = append(matches, fmt.Sprint(first+1))
		}
	}
	switch len(matches) {
	case 0:
		return 0, 0, fmt.Errorf("the old text is not in the solution: copy whole lines, with none left out between them:%s", indentLines(r.oldLines))
	case 1:
		return first, last, nil
	}
	return 0, 0, fmt.Errorf("the old text is at lines %s of the solution: add a neighbouring line, starting with a space, to say which:%s",
		strings.Join(matches, " and "), indentLines(r.oldLines))
}

// tokenizeLines returns the tokens of each of lines that contains code, without comments, and the
// index of each such line.
func tokenizeLines(lines []string) (code []string, lineIndices []int) {
	for i, line := range lines {
		var s scanner.Scanner
		s.Init(token.NewFileSet().AddFile("", -1, len(line)), []byte(line), nil, 0)
		var tokens strings.Builder
		for _, kind, text := s.Scan(); kind != token.EOF; _, kind, text = s.Scan() {
			fmt.Fprintln(&tokens, kind, text)
		}
		if tokens.Len() > 0 {
			code, lineIndices = append(code, tokens.String()), append(lineIndices, i)
		}
	}
	return code, lineIndices
}

// indentLines formats lines as an indented block to append to a message.
func indentLines(lines []string) string {
	const indent = "\n    "
	return indent + strings.Join(lines, indent)
}
