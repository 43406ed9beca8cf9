package server

import (
	"regexp"
	"slices"
	"strings"

	"example.com/broadphase/internal/lab/completion"
)

// A cursorRequest is the content of a complete, inspect or is_complete request.
type cursorRequest struct {
	Code           string
	CursorPosition int `json:"cursor_pos"`
}

func (s *Server) handleComplete(r Request) (Object, error) {
	var request cursorRequest
	if err := r.decodeContent(&request); err != nil {
		return nil, err
	}
	result := s.notebook.Complete(request.Code, request.CursorPosition)
	texts, details := []string{}, []Object{}
	for _, m := range result.Matches {
		texts = append(texts, m.Text)
		details = append(details, Object{"start": result.Start, "end": result.End, "text": m.Text, "type": m.Kind, "signature": m.Type})
	}
	return Object{
		"matches": texts, "cursor_start": result.Start, "cursor_end": result.End,
		"metadata": Object{"_jupyter_types_experimental": details},
	}, nil
}

func (s *Server) handleInspect(r Request) (Object, error) {
	var request cursorRequest
	if err := r.decodeContent(&request); err != nil {
		return nil, err
	}
	bundle := Object{}
	if text := s.notebook.Inspect(request.Code, request.CursorPosition); text != "" {
		bundle["text/plain"] = text
	}
	return Object{"found": len(bundle) > 0, "data": bundle, "metadata": Object{}}, nil
}

func handleIsComplete(r Request) (Object, error) {
	var request cursorRequest
	if err := r.decodeContent(&request); err != nil {
		return nil, err
	}
	if completion.IsIncomplete(request.Code) {
		return Object{"status": "incomplete", "indent": "\t"}, nil
	}
	return Object{"status": "complete"}, nil
}

// handleHistory serves the history_request r. The history contains only the current session's inputs, and
// no outputs.
func (s *Server) handleHistory(r Request) (Object, error) {
	var request struct {
		AccessType     string `json:"hist_access_type"`
		Output, Unique bool
		Start, Stop, N int
		Pattern        string
	}
	if err := r.decodeContent(&request); err != nil {
		return nil, err
	}
	glob := strings.NewReplacer(`\*`, `.*`, `\?`, `.`).Replace(regexp.QuoteMeta(request.Pattern))
	pattern := regexp.MustCompile(`(?s)^` + glob + `$`)
	rows := [][]any{}
	for i, code := range s.inputHistory {
		switch line := i + 1; {
		case request.AccessType == "range" && (line < request.Start || request.Stop > 0 && line >= request.Stop):
		case request.AccessType == "search" && request.Pattern != "" && !pattern.MatchString(code):
		case request.Unique && slices.Contains(s.inputHistory[line:], code):
		case request.Output:
			rows = append(rows, []any{1, line, []any{code, nil}})
		default:
			rows = append(rows, []any{1, line, code})
		}
	}
	if request.AccessType != "range" && request.N > 0 {
		rows = rows[max(0, len(rows)-request.N):]
	}
	return Object{"history": rows}, nil
}
